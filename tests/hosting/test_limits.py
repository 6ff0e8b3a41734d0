"""Each limit of docs/limits.md, just past it."""

import json
import re
import sys
import threading
import time
from contextlib import suppress
from html import unescape
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from armybuilder.hosting.screening import MB
from armybuilder.lists import writer
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe import archives
from catalog.formats.battlescribe.roster_reader import LARGEST_ROSTER
from catalog.formats.list_files import LARGEST_LIST_FILE
from catalog.formats.packs.files import LARGEST_PACK, write_pack
from catalog.games import importing, own_games, owners
from catalog.games.drafts import draft_as_pack
from catalog.rules import Army, Force, Pick, bounds
from tests.accounts.conftest import signed_in
from tests.battlescribe_xml import files
from tests.factories import ArmyListFactory, GameFactory, PlayerFactory
from tests.games import packs
from tests.hosting.conftest import sqlite_only
from tests.hosting.remote import RemoteGuest
from tests.hosting.sites import children_of
from tests.hosting.test_responses import assert_is_error_page

LISTS, PACKS, COMMUNITY = "/lists/import/", "/editor/import/", "/import/"
MOST_MEMORY = 300 * MB
FORCE = {"faction": "red-army", "type": "infantry"}


def list_file(*picks, **fields):
    return json.dumps({"format": 1, "game": "ae-wwii", "forces": [{**FORCE, "picks": picks}], **fields})


def pick(**fields):
    return {"entry": "trap", **fields}


def nested(depth, **fields):
    return pick(**fields, picks=[nested(depth - 1, **fields)] if depth > 1 else [])


def zipped(sizes, filler=b" "):
    """Files of one character, which take almost no room until they are unpacked."""
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, size in sizes.items():
            archive.writestr(name, filler * size)
    return stream.getvalue()


def excesses():
    """Where each is sent, what is sent, and what the refusal says."""
    yield LISTS, "#" * (LARGEST_LIST_FILE + 1), "a list file may be at most 6 MB"
    yield LISTS, "<" * (LARGEST_ROSTER + 1), "at most 20 MB"
    yield (
        LISTS,
        b"<roster>" + b"<a/>" * (LARGEST_ROSTER // 4 - 5) + b"</roster>",
        "at most 700,000 XML tags",
    )
    yield LISTS, zipped({"a.ros": LARGEST_ROSTER + 1}), "at most 20 MB unpacked"
    yield LISTS, list_file(*["trap"] * (bounds.MOST_PICKS + 1)), "at most 3,000 picks"
    yield LISTS, list_file(*["a"] * 90_000), "at most 3,000 picks"
    yield LISTS, f"format: 1\nforces: [{'a,' * (LARGEST_LIST_FILE // 2 - 20)}]", "at most 100,000 names"
    yield LISTS, list_file(forces=[FORCE] * (bounds.MOST_FORCES + 1)), "at most 50 forces"
    yield LISTS, list_file(nested(bounds.DEEPEST)), "nested at most 16 deep"
    yield LISTS, "[" * 100_000, "nested too deeply"
    yield LISTS, "a: " + "[" * 100_000, "nested too deeply"
    repeats = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
    yield LISTS, f"a0: &a0 x\n{repeats}", "repeats itself too often"
    yield LISTS, list_file(pick(count=bounds.HIGHEST_COUNT + 1)), "1000"
    yield LISTS, list_file(nested(2, count=bounds.HIGHEST_COUNT)), "multiply to more than 100,000"
    yield LISTS, list_file(name="a" * (bounds.LONGEST_NAME + 1)), "at most 200 characters"
    yield LISTS, list_file(pick(note="a" * (bounds.LONGEST_NOTE + 1))), "at most 4,000 characters"
    notes = [pick(note="a" * bounds.LONGEST_NOTE)] * (bounds.MOST_TEXT // bounds.LONGEST_NOTE + 1)
    yield LISTS, list_file(*notes), "at most 100,000 characters"

    yield PACKS, "#" * (LARGEST_PACK + 1), "a pack may be at most 2 MB"
    yield PACKS, f"format: 1\nunits: [{'a,' * (LARGEST_PACK // 2 - 20)}]", "at most 150,000 names"

    yield COMMUNITY, bytes(archives.LARGEST_ARCHIVE + 1), "at most 100 MB"
    yield COMMUNITY, zipped({"a.cat": archives.LARGEST_FILE + 1}), "at most 50 MB unpacked"
    parts = archives.MOST_UNPACKED // archives.LARGEST_FILE + 1
    yield COMMUNITY, zipped({f"{n}.cat": archives.LARGEST_FILE for n in range(parts)}), "at most 300 MB"
    yield COMMUNITY, zipped({"a.cat": 20 * MB}, b"<"), "at most 19,660,800 XML tags"
    yield COMMUNITY, zipped({str(n): 0 for n in range(archives.MOST_MEMBERS + 1)}), "at most 20,000 files"


@sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's peak memory as Linux reports it")
@pytest.mark.slow
def test_each_upload_past_a_limit_is_refused_with_the_limit_in_little_memory(new_site):
    site, guest = new_site(), RemoteGuest()
    server = site.serve(ARMYBUILDER_RATE_FACTOR="10")
    peaks = []
    threading.Thread(target=watch_memory, args=(server, peaks), daemon=True).start()
    for path, data, cause in excesses():
        file = SimpleUploadedFile("upload", data.encode() if isinstance(data, str) else data)
        body = encode_multipart(BOUNDARY, {"files" if path == COMMUNITY else "file": file})
        started = time.monotonic()
        answer = guest.ask(server.port, path, body, {"Content-Type": MULTIPART_CONTENT})
        page = guest.outcome(server.port, answer)
        refusal = unescape(" ".join(re.findall(r'role="alert">([^<]*)', page)))
        print(f"{time.monotonic() - started:5.2f} s  {max(peaks) // MB} MB  {refusal[:150]}")
        assert cause in refusal
    assert max(peaks) < MOST_MEMORY
    assert site.run("backup", site.home / "backup").startswith("Saved 1 player, 0 lists, 3 games")


def watch_memory(server, peaks):
    """Of the server and of its workers, which come and go."""
    while server.returncode is None:
        with suppress(OSError):
            for pid in (server.pid, *children_of(server)):
                status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
                peaks += [int(size) * 1024 for size in re.findall(r"VmHWM:\s*(\d+) kB", status)]
        time.sleep(0.05)


def refusal_of(response):
    assert response.status_code in (400, 409)
    return unescape(response.text)


def test_an_edit_past_a_limit_is_refused_and_the_list_stays_as_it_was(guest):
    force = Force("red-army", "infantry", tuple(Pick("trap") for _ in range(bounds.MOST_PICKS)))
    army_list = ArmyListFactory(owner=guest.player, army=Army("ae-wwii", forces=(force,)))
    for action, form, cause in (
        ("duplicate", {"uid": force.picks[0].uid}, "at most 3,000 picks"),
        ("settings", {"name": "a" * (bounds.LONGEST_NAME + 1)}, "at most 200 characters"),
        ("settings", {"note": "a" * (bounds.LONGEST_NOTE + 1)}, "at most 4000 characters"),
    ):
        assert cause in refusal_of(guest.post(f"{army_list.get_absolute_url()}edit/{action}", form))
    assert army_list.versions.count() == 1


def test_an_owner_has_only_so_many_lists(guest, stranger, monkeypatch):
    monkeypatch.setattr(writer, "MOST_LISTS", 2)
    kept, binned = ArmyListFactory.create_batch(2, owner=guest.player)
    writer.move_to_bin(binned)
    for path, form in (
        (LISTS, {"text": list_file()}),
        ("/lists/new/ae-wwii/", {"faction": "red-army", "type": "infantry"}),
        (f"{kept.get_absolute_url()}copy/", {}),
    ):
        assert "You have 2 lists, counting the bin" in guest.post(path, form, follow=True).text
    assert guest.player.lists.count() == 2
    assert stranger.post(LISTS, {"text": list_file()}).status_code == 302


def test_an_owner_has_only_so_many_games(guest, monkeypatch):
    monkeypatch.setattr(own_games, "MOST_GAMES", 1)
    GameFactory(owner=guest.player)
    for path, form in (
        ("/editor/new/", {"name": "Another", "factions": "Reds"}),
        ("/editor/games/ae-wwii/copy/", {"name": "Another"}),
        (PACKS, {"text": write_pack(packs()["ae-wwii"])}),
    ):
        assert "may have at most 1 games" in guest.post(path, form, follow=True).text, path
    assert guest.player.games.count() == 1


def test_an_owner_imports_only_so_many_community_games_and_revisions(guest, monkeypatch):
    def upload(**system):
        data = files({"forceEntries": [{"id": "patrol", "name": "Patrol"}], **system}, {})
        importing.import_battlescribe(data, "the upload", lambda: guest.player.pk)

    monkeypatch.setattr(importing, "MOST_IMPORTED_GAMES", 1)
    monkeypatch.setattr(importing, "MOST_REVISIONS", 1)
    upload()
    with pytest.raises(BadInputError, match="you have imported 1 games, which is the most"):
        upload(id="another")
    with pytest.raises(BadInputError, match="has 1 revisions, which is the most"):
        upload(revision=2)
    assert guest.player.games.get().revisions.count() == 1


def test_an_owners_games_store_only_so_much(guest, stranger, monkeypatch):
    monkeypatch.setattr(owners, "MOST_GAME_DATA", 1024)
    assert "Your games" not in guest.post("/editor/games/ae-wwii/copy/", {"name": "One"}, follow=True).text
    refused = guest.post("/editor/games/ae-wwii/copy/", {"name": "Two"}, follow=True)
    assert "Your games and their revisions take 1 KB" in refused.text
    game = guest.player.games.get()
    guest.post(f"/editor/games/{game.handle}/add/factions/", {"name": "Blues"})
    seen = {"seen": draft_as_pack(game).content_hash()}
    for action in ("publish", "try"):
        answer = guest.post(f"/editor/games/{game.handle}/{action}/", seen, follow=True)
        assert "Your games and their revisions take 1 KB" in answer.text, action
    assert game.revisions.count() == 1
    assert stranger.post("/editor/games/ae-wwii/copy/", {"name": "Two"}).status_code == 302


def test_a_host_can_keep_community_imports_to_staff(guest, settings):
    assert guest.get(COMMUNITY).status_code == 200
    settings.STAFF_ONLY_IMPORTS = True
    for client in (guest, signed_in(PlayerFactory())):
        assert_is_error_page(client.get(COMMUNITY), 403, "only staff can")
        assert_is_error_page(
            client.post(COMMUNITY, {"files": SimpleUploadedFile("a", b"a")}), 403, "only staff"
        )
    assert signed_in(PlayerFactory(is_staff=True)).get(COMMUNITY).status_code == 200
