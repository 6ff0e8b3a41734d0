"""Made the files beside it, by using the site as it was at commit 38f35db. In a checkout of that commit:

PYTHONPATH=. .ci/with-postgres uv run python PATH/TO/make.py
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

HERE, HOME = Path(__file__).parent, Path(tempfile.mkdtemp())
POSTGRES, SECRET_KEY, PASSWORD = os.environ.pop("DATABASE_URL"), "known to all", "a long password"
os.environ.update(
    ARMYBUILDER_HOME=str(HOME), ARMYBUILDER_SECRET_KEY=SECRET_KEY, ARMYBUILDER_HOSTS="testserver"
)
os.environ.update(DJANGO_SETTINGS_MODULE="armybuilder.settings", ARMYBUILDER_LOG_LEVEL="WARNING")

from armybuilder.startup import prepare

prepare()

from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from catalog.models import Game
from catalog.publishing import publish_pack
from tests.battlescribe_xml import zipped
from tests.catalog.battlescribe.games import ROSTER, sample_files
from tests.catalog.editor.conftest import Editor
from tests.catalog.packs.orchard import orchard
from tests.lists.tabs import Tab
from tests.lists.test_write_ins import HALFTRACK
from tests.shared import LISTS

GNOMES = b"""{format: 1, game: orchard-war, name: Apple raid, year: 1904, forces: [
{faction: gnomes, type: foot, picks: [
{entry: squad, picks: [bows, drill]}, sprayer, {entry: harvest, secret_note: The tall pear tree}]}]}"""
lists = {}


class Recorded(Tab):
    """A list, and what the site says of each of its versions."""

    def __init__(self, label, owner, data):
        address = visitors[owner].post("/lists/import/", {"file": SimpleUploadedFile("list", data)}).url
        super().__init__(visitors[owner], army_list=ArmyList.objects.get(pk=address.split("/")[2]))
        self.record = lists[label] = {"owner": owner, "path": self.url, "versions": [], "links": []}
        self.note()

    def note(self):
        said = {"summary": self.newest.summary, "total": self.list.total_text}
        said |= {"verdict": self.list.verdict_text, "file": json.loads(self.text("list.json"))}
        self.record["versions"].append(said)
        self.record |= {"undo_to": self.newest.undo_to, "redo_to": self.newest.redo_to}

    def do(self, action, **fields):
        super().do(action, **fields)
        self.note()

    def share(self, frozen):
        path = writer.share(self.list, frozen).get_absolute_url()
        self.record["links"].append({"path": path, "frozen_at": self.list.version if frozen else None})


def run(*arguments, given=None, **variables):
    command = [sys.executable, "-m", "armybuilder", *map(str, arguments)]
    return subprocess.check_output(command, input=given, env=os.environ | variables)


member, guest = Client(), Client()
visitors = {"member": member, "guest": guest}
member.post("/accounts/sign-up/", {"username": "Marta", "password1": PASSWORD, "password2": PASSWORD})
guest.get("/")

troop = Recorded("troop", "member", (LISTS / "mixed-troop.yaml").read_bytes())
troop.do(
    "describe", uid=troop.uid("m12a2"), name="Взвод “Żółć” 🎲", note="One\nTwo", secret_note="In the barn"
)
troop.share(frozen=True)
troop.do("write-in", uid=troop.force, **HALFTRACK)
troop.do("house-limit", key="support", most=1)
troop.do("settings", year=1941)
troop.do("undo")
troop.share(frozen=False)

sappers = Recorded("sappers", "guest", (LISTS / "veteran-sappers.yaml").read_bytes())
sappers.do("remove", uid=sappers.uid("minefield"))
sappers.share(frozen=False)

# A player's own pack: a list on its first revision, a second revision, and work that is not published.
game = Game(slug="orchard-war", owner=troop.list.owner)
publish_pack(game, orchard())
gnomes = Recorded("gnomes", "member", GNOMES)
gnomes.do("add", holder=gnomes.force, entry="barrow")
gnomes.share(frozen=True)
dearer = orchard()
dearer.units[0].cost += 5
publish_pack(game, dearer)
Editor(member, game).save("add", "units", changes={"Name": "Unpublished mole", "Cost in points": "12.5"})

(HERE / "battlescribe.zip").write_bytes(data := zipped(sample_files()))
guest.post(reverse("catalog:import"), {"files": SimpleUploadedFile("battlescribe.zip", data)}).getvalue()
patrol = Recorded("patrol", "guest", ROSTER)
patrol.do("duplicate", uid=patrol.uid("captain"))
patrol.share(frozen=False)

binned = Recorded("binned", "guest", (LISTS / "over-the-limit.yaml").read_bytes())
guest.post(f"{binned.url}delete/")

(HERE / "troop.yaml").write_text(troop.text("list.yaml"))
(HERE / "gnomes.json").write_text(gnomes.text("list.json"))
(HERE / "patrol.rosz").write_bytes(guest.get(f"{patrol.url}list.rosz").content)
(HERE / "pack.yaml").write_bytes(member.get(f"/editor/games/{game.handle}/pack.yaml").content)
games = {
    each.slug: {"handle": each.handle, "name": each.name, "revision": each.current.content_hash}
    for each in Game.objects.exclude(owner=None)
}
cookies = {"member": member.cookies["sessionid"].value, "guest": guest.cookies["armybuilder_guest"].value}
record = {"secret_key": SECRET_KEY, "password": PASSWORD, "cookies": cookies, "games": games, "lists": lists}
(HERE / "record.json").write_text(json.dumps(record, ensure_ascii=False) + "\n")

Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))  # The files must not go stale.
connection.cursor().execute("VACUUM")
connection.close()
(HERE / "sqlite.gz").write_bytes(gzip.compress((HOME / "armybuilder.sqlite3").read_bytes()))
run("backup", "--overwrite", HERE / "site.backup")

run("restore", HERE / "site.backup", DATABASE_URL=POSTGRES)
sessions = run("manage", "dumpdata", "sessions")
run("manage", "loaddata", "--format=json", "-", given=sessions, DATABASE_URL=POSTGRES)
dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", POSTGRES])
statements = [line for line in dump.splitlines(keepends=True) if not line.startswith(b"\\")]  # psql's own.
(HERE / "postgres.sql.gz").write_bytes(gzip.compress(b"".join(statements)))
