"""What commit 38f35db stored opens whole. 38f35db/make.py made the files, and recorded what the site said."""

import gzip
import json
from pathlib import Path

import psycopg
import pytest
from lxml import html

from armybuilder.accounts.visitors import COOKIE
from catalog.formats.packs.files import read_pack
from tests.hosting.remote import RemoteGuest
from tests.hosting.sites import ON_POSTGRES
from tests.sheets.pdf_pages import pages_of
from tests.sheets.reading import page_text, squeezed, visible_text

FILES = Path(__file__).parent / "38f35db"
RECORD = json.loads((FILES / "record.json").read_text("utf-8"))
LISTS, GAMES = RECORD["lists"], RECORD["games"]
SECRETS = {"troop": "In the barn", "sappers": "The ruined mill", "gnomes": "The tall pear tree"}


class Visitor(RemoteGuest):
    def __init__(self, port, session=""):
        super().__init__()
        self.port, self.session = port, session

    def request(self, path, form=None):
        cookies = f"{COOKIE}={self.cookie}; csrftoken={self.csrf}; sessionid={self.session}"
        return self.ask(self.port, path, form, {"Cookie": cookies})

    def get(self, path):
        response = self.request(path)
        assert response.status == 200, path
        return response.data

    def post(self, path, **form):
        response = self.request(path, form)
        assert response.status in (302, 303), (path, response.data)
        return response

    def says(self, path):
        return squeezed(visible_text(self.get(path).decode()))

    def file(self, path):
        return json.loads(self.get(f"{path}list.json"))

    def sign_in(self):
        response = self.post("/accounts/sign-in/", username="Marta", password=RECORD["password"])
        cookies = dict(each.split(";")[0].split("=", 1) for each in response.headers.get_all("Set-Cookie"))
        self.session = cookies["sessionid"]


def assert_holds(now, released, place="the list"):
    """A later release may write more fields, but no fewer."""
    if isinstance(released, dict):
        assert released.keys() <= now.keys(), place
        for key in released:
            assert_holds(now[key], released[key], f"{place}, {key}")
    elif isinstance(released, list):
        assert len(now) == len(released), place
        for number, pair in enumerate(zip(now, released, strict=True), 1):
            assert_holds(*pair, f"{place} {number}")
    else:
        assert now == released, place


def assert_shows(text, version, place):
    for words in (version["file"]["name"], *version["total"].split(" · "), version["verdict"]):
        assert squeezed(words) in text, (place, words)


def assert_opens(owner, saved):
    path, newest = saved["path"], saved["versions"][-1]
    assert_holds(owner.file(path), newest["file"])
    for page in ("/lists/", path, f"{path}sheet/"):
        assert_shows(owner.says(page), newest, page)
    assert_shows(page_text(pages_of(owner.get(f"{path}sheet.pdf"))[0]), newest, "the PDF")
    history = owner.says(f"{path}history/")
    for number, version in enumerate(saved["versions"], 1):
        assert squeezed(f"{number}{version['summary']}") in history
        owner.get(f"{path}history/{number}/")


def assert_is_shared(stranger, saved, secret):
    assert stranger.request(saved["path"]).status == 404
    for link in saved["links"]:
        version = saved["versions"][(link["frozen_at"] or 0) - 1]
        assert_shows(stranger.says(link["path"]), version, link)
        assert not secret or secret.encode() not in stranger.get(link["path"])


def assert_can_be_edited(owner, stranger, saved):
    path, versions = saved["path"], saved["versions"]

    def edit(action, gives, **form):
        owner.post(f"{path}edit/{action}", **form)
        assert_holds(owner.file(path), gives["file"], f"after {action}")
        assert_shows(owner.says(path), gives, f"after {action}")

    # The release's own trail of undos and redos still leads where it did.
    if saved["redo_to"]:
        edit("redo", versions[saved["redo_to"] - 1])
        edit("undo", versions[-1])
    if saved["undo_to"]:
        edit("undo", versions[saved["undo_to"] - 1])
    for number, version in enumerate(versions, 1):
        edit("restore", version, version=number)

    newest = versions[-1]
    edit("settings", {**newest, "file": {**newest["file"], "name": "Renamed"}}, name="Renamed")
    for link in saved["links"]:
        assert ("Renamed" in stranger.says(link["path"])) == (link["frozen_at"] is None)
    edit("undo", newest)


def assert_games_are_whole(member, guest, stranger):
    pack, community = GAMES["orchard-war"]["handle"], GAMES["border-skirmish"]["handle"]
    exported = read_pack(member.get(f"/editor/games/{pack}/pack.yaml"))
    assert exported.frozen() == read_pack((FILES / "pack.yaml").read_bytes()).frozen()
    assert "Unpublishedmole" in member.says(f"/editor/games/{pack}/all/units/")
    assert "newerdata" in member.says(LISTS["gnomes"]["path"])
    for owner, handle, unit, stat in (
        (member, pack, "Sprayer", "Hose,long"),
        (guest, community, "Scout", "24"),
    ):
        page = html.fromstring(owner.get(f"/search/?q={unit}"))
        address = page.xpath("//main//a[contains(@href, $handle)]/@href", handle=handle)[0]
        assert stat in owner.says(address)
        assert stranger.request(address).status == 404


def assert_is_whole(site, is_signed_in):
    port = site.serve(ARMYBUILDER_SECRET_KEY=RECORD["secret_key"]).port
    member, guest, stranger = Visitor(port, RECORD["cookies"]["member"]), Visitor(port), Visitor(port)
    guest.cookie = RECORD["cookies"]["guest"]
    assert member.request(LISTS["troop"]["path"]).status == (200 if is_signed_in else 404)
    member = Visitor(port)
    member.sign_in()

    binned = LISTS["binned"]
    assert squeezed(binned["versions"][0]["file"]["name"]) in guest.says("/lists/bin/")
    guest.post(f"{binned['path']}undelete/")
    assert_games_are_whole(member, guest, stranger)
    for label, saved in LISTS.items():
        owner = member if saved["owner"] == "member" else guest
        assert_opens(owner, saved)
        assert_is_shared(stranger, saved, SECRETS.get(label))
        assert_can_be_edited(owner, stranger, saved)
    # New rows get ids of their own.
    stranger.open_list(port, (FILES / "troop.yaml").read_text("utf-8"))
    assert "ERROR" not in site.log.read_text(encoding="utf-8")


def test_a_released_database_is_migrated_and_opens_whole(new_site):
    site = new_site(is_set_up=False)
    if ON_POSTGRES:
        with psycopg.connect(site.variables["DATABASE_URL"]) as database:
            database.execute(gzip.decompress((FILES / "postgres.sql.gz").read_bytes()))
    else:
        site.home.mkdir()
        (site.home / "armybuilder.sqlite3").write_bytes(gzip.decompress((FILES / "sqlite.gz").read_bytes()))
    assert_is_whole(site, is_signed_in=True)


@pytest.mark.slow
def test_a_released_backup_is_restored_and_opens_whole(new_site):
    site = new_site()
    assert site.run("restore", FILES / "site.backup").startswith("Restored 2 players, 5 lists, 4 games")
    assert_is_whole(site, is_signed_in=False)


@pytest.mark.parametrize(
    ("file", "game"), [("pack.yaml", "orchard-war"), ("battlescribe.zip", "border-skirmish")]
)
def test_released_data_imports_as_the_same_revision(program, file, game):
    done = program("import", FILES / file)
    assert f"({game}): imported as revision {GAMES[game]['revision'][:8]}" in done.stdout


@pytest.mark.parametrize(
    ("file", "data", "total"),
    [
        ("troop.yaml", None, None),
        ("patrol.rosz", "battlescribe.zip", None),
        # The list is on the pack's first revision, and the file is of its second.
        ("gnomes.json", "pack.yaml", "205 points · 3 acorns"),
    ],
)
def test_a_released_list_file_gives_the_same_result(program, file, data, total):
    said = program("sheet", *(("--data", FILES / data) if data else ()), FILES / file).stdout
    label = Path(file).stem
    newest = LISTS[label]["versions"][-1]
    assert_shows(squeezed(said), {**newest, "total": total or newest["total"]}, file)
    assert SECRETS.get(label, "") in said
