"""Downloads, alters and restores archives as a player's browser would."""

import io
import json
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.battlescribe_xml import zipped


def download(client):
    response = client.get("/accounts/download/")
    assert response["Content-Disposition"].startswith('attachment; filename="army-builder-')
    return response.getvalue()


def files_in(data):
    archive = ZipFile(io.BytesIO(data))
    assert len(set(archive.namelist())) == len(archive.namelist())
    return {name: archive.read(name) for name in archive.namelist()}


def altered(data, file, change):
    """`change` takes the file's records and changes them in place, or gives the file's new bytes."""
    files = files_in(data)
    is_lines = file.endswith(".jsonl")
    records = [json.loads(line) for line in files[file].splitlines()] if is_lines else json.loads(files[file])
    new = change(records)
    if not isinstance(new, bytes):
        new = ("\n".join(map(json.dumps, records)) if is_lines else json.dumps(records)).encode()
    return zipped((files | {file: new}).items())


def restore(client, data):
    """What the page says of it."""
    page = client.post("/accounts/restore/", {"file": SimpleUploadedFile("mine.zip", data)}, follow=True)
    return {
        key: page.context[key]
        for key in ("back", "here", "notes", "problems", "error")
        if key in page.context
    }


def state_of(player):
    """All of each list that a restore must keep."""
    return [
        {
            "row": (each.name, each.total_text, each.verdict_text, each.created_at, bool(each.deleted_at)),
            "tags": [tag.name for tag in each.tags.all()],
            "results": [(one.key, one.version.number, one.note) for one in each.results.all()],
            "versions": [
                (one.number, one.created_at, one.summary, one.undo_to, one.revision.content_hash, one.choices)
                for one in each.versions.all()
            ],
        }
        for each in player.lists.order_by("created_at")
    ]
