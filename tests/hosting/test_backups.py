import io
import json
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from django.db import connection

from armybuilder.accounts import belongings
from armybuilder.accounts.models import Player
from armybuilder.collection.models import Holding
from armybuilder.collection.writer import take_in
from armybuilder.events.models import Entry, Event
from armybuilder.hosting.backups import layout, saving
from armybuilder.hosting.backups.restoring import restore
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from armybuilder.lists.tags import set_tags
from catalog.formats.bad_input import BadInputError
from catalog.games import history
from catalog.games.own_games import editing
from catalog.games.publishing import freeze
from catalog.models import Game, Revision, RevisionContent
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, BookFactory, EntryFactory, EventFactory, PlayerFactory
from tests.hosting.conftest import ON_POSIX, needs_postgres
from tests.hosting.remote import RemoteGuest
from tests.shared import LISTS

pytestmark = pytest.mark.django_db(transaction=True)
MOMENT = datetime(2024, 2, 29, 23, 59, 59, 123456, UTC)
EVERY_BYTE = bytes(range(256))


@pytest.fixture
def owner(site):
    guest = new_guest()
    army_list = ArmyListFactory(owner=guest.player)
    writer.share(army_list, frozen=True)
    ArmyList.objects.update(created_at=MOMENT, name='Взвод "1"\n\u2028🎲')
    book = BookFactory(game__owner=guest.player)
    freeze(book.game, Revision.Format.BATTLESCRIBE, "0" * 64, EVERY_BYTE, [])
    return guest


def backed_up():
    stream = io.BytesIO()
    saving.write_backup(stream)
    return stream


def every_row():
    return {
        name: list(model._base_manager.order_by("pk").values())
        for name, model in layout.saved_models().items()
    }


def tables_in(file):
    with ZipFile(file) as archive:
        names = [name for name in archive.namelist() if name != layout.MANIFEST]
        return {name: [json.loads(line) for line in archive.read(name).splitlines()] for name in names}


def altered(stream, member, change):
    result = io.BytesIO()
    with ZipFile(stream) as old, ZipFile(result, "w") as new:
        for name in old.namelist():
            if (content := change(old.read(name)) if name == member else old.read(name)) is not None:
                new.writestr(name, content)
    return result


def with_manifest(stream, change):
    def rewritten(data):
        manifest = json.loads(data)
        manifest.update(change(manifest))
        return json.dumps(manifest)

    return altered(stream, layout.MANIFEST, rewritten)


def test_a_restore_brings_back_every_row_exactly(owner):
    before, backup = every_row(), backed_up()
    ArmyList.objects.all().delete()
    PlayerFactory()

    restore(backup, overwrite=True)
    assert every_row() == before
    assert ArmyList.objects.get().created_at == MOMENT
    assert bytes(RevisionContent.objects.get(revision__content_hash="0" * 64).data) == EVERY_BYTE
    assert owner.get(ArmyList.objects.get().get_absolute_url()).status_code == 200
    ArmyListFactory()  # New rows get ids of their own.


def test_events_collections_and_tags_come_back_as_they_were(owner):
    player, army_list = owner.player, ArmyList.objects.get()
    event = EventFactory(organiser=player, rules={"most_copies": 1}, deadline=MOMENT.replace(2096))
    entry = EntryFactory(event=event, player_name="Zoë")
    take_in(player.pk, army_list.revision.game, "", "", [Holding(name="Riflemen", owned=9, painted=4)])
    set_tags(army_list, ["league"])
    before, backup = every_row(), backed_up()
    belongings.remove(player)

    restore(backup, overwrite=True)
    assert every_row() == before
    assert Event.objects.get(token=event.token).rules == event.rules
    assert Entry.objects.get(player_name="Zoë").army == entry.army
    assert Holding.objects.values_list("owned", "painted").get() == (9, 4)
    assert ArmyList.objects.get().tags.get().name == "league"


def test_a_drafts_edit_can_be_undone_after_a_restore(owner):
    game = owner.player.games.get()
    with editing(game):
        game.units.update(name="Renamed")

    restore(backed_up(), overwrite=True)
    history.turn(game, game.steps.get().pk, undo=True)
    assert not game.units.filter(name="Renamed").exists()


def test_a_backup_is_of_one_moment_and_holds_up_no_edit(owner, monkeypatch):
    write_table = saving._write_table

    def add_a_list():
        ArmyListFactory()
        connection.close()

    def interrupted(archive, model):
        if model is ArmyList:
            with ThreadPoolExecutor(1) as elsewhere:
                elsewhere.submit(add_a_list).result()
        return write_table(archive, model)

    monkeypatch.setattr(saving, "_write_table", interrupted)
    assert len(tables_in(backed_up())["tables/lists_armylist.jsonl"]) == 1
    assert ArmyList.objects.count() == 2


def test_a_backup_signs_nobody_in_and_a_restore_signs_everybody_out(client, site):
    client.force_login(PlayerFactory())
    backup = backed_up()
    assert client.session.session_key not in str(tables_in(backup))
    restore(backup, overwrite=True)
    assert client.get("/accounts/").status_code == 302


@pytest.mark.parametrize(
    "make", [PlayerFactory, lambda: Game.objects.create(slug="club")], ids=["player", "game"]
)
def test_only_a_site_with_nothing_but_the_bundled_games_counts_as_empty(site, make):
    backup = backed_up()
    restore(backup)
    make()
    with pytest.raises(BadInputError, match="add --overwrite"):
        restore(backup)


def test_a_bad_backup_is_refused_in_one_line_and_changes_nothing(owner):
    good, lists, players = backed_up(), "tables/lists_armylist.jsonl", "tables/accounts_player.jsonl"
    flipped = bytearray(good.getvalue())
    flipped[ZipFile(good).getinfo(lists).header_offset + 100] ^= 0xFF
    player_id = str(owner.player.pk).encode()
    causes = [
        (io.BytesIO(b""), "not an Army Builder backup"),
        (io.BytesIO(b"format: 1"), "not an Army Builder backup"),
        (io.BytesIO(good.getvalue()[:-50]), "cut short"),
        (io.BytesIO(flipped), "lists_armylist.* damaged"),
        (altered(good, layout.MANIFEST, lambda _: b"[" * 100_000), "not an Army Builder backup"),
        (with_manifest(good, lambda _: {"format": 2}), "format 2 is not known"),
        (with_manifest(good, lambda _: {"tables": {}}), "tables do not match"),
        (
            with_manifest(good, lambda old: {"migrations": [*old["migrations"], ["lists", "9"]]}),
            "newer release",
        ),
        (with_manifest(good, lambda _: {"migrations": [["lists", "0001_initial"]]}), "has a gap"),
        (altered(good, lists, lambda _: None), "lists_armylist: the backup is damaged"),
        (altered(good, lists, lambda _: b""), "has 0 of 1 rows"),
        (altered(good, lists, lambda _: b"[1]\n"), "lists_armylist, row 1"),
        (altered(good, lists, lambda data: data.replace(b"2024-02", b"2023-02")), "lists_armylist, row 1"),
        (altered(good, lists, lambda data: data * 2), "the database refused it"),
        (
            altered(good, players, lambda data: data.replace(player_id, b"987654", 1)),
            "the database refused it",
        ),
    ]
    PlayerFactory()
    before = every_row()
    for backup, cause in causes:
        with pytest.raises(BadInputError, match=cause) as refusal:
            restore(backup, overwrite=True)
        assert "\n" not in str(refusal.value)
        assert every_row() == before


@pytest.mark.slow
def test_a_backup_from_an_earlier_release_is_migrated(owner):
    """Its release is one from before the admin was installed, so it has one table fewer."""
    before = every_row()

    def earlier(manifest):
        del manifest["tables"]["django_admin_log"]
        return {"migrations": [each for each in manifest["migrations"] if each[0] != "admin"]}

    backup = with_manifest(backed_up(), earlier)
    Player.objects.all().delete()
    restore(backup, overwrite=True)
    assert every_row() == before


@pytest.mark.slow
def test_the_commands_overwrite_nothing_unless_told(new_site, tmp_path):
    site, file = new_site(), tmp_path / "site.backup"
    site.python("from armybuilder.accounts.models import Player; Player.objects.create(username='marta')")
    assert site.run("backup", file) == f"Saved 1 player, 0 lists, 3 games to {file}\n"
    if ON_POSIX:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert site.run("backup", file, status=2) == f"{file}: this file exists; add --overwrite to replace it"
    assert site.run("restore", file, status=2).startswith(f"{file}: the site has data of its own")
    assert site.run("restore", "--overwrite", file).startswith("Restored 1 player")
    assert "cannot be read" in site.run("restore", tmp_path, status=2)
    assert "cannot be written" in site.run("backup", tmp_path / "no" / "folder", status=2)


@needs_postgres
@pytest.mark.slow
def test_a_site_moves_from_sqlite_to_postgresql_and_back_unchanged(owner, new_site, tmp_path):
    first, second, third = new_site(False), new_site(True), new_site(False)
    (tmp_path / "0").write_bytes(backed_up().getvalue())
    for number, site in enumerate([first, second, third]):
        site.run("restore", tmp_path / str(number))
        site.run("backup", tmp_path / str(number + 1))
        assert tables_in(tmp_path / str(number + 1)) == tables_in(tmp_path / "0")

    port, guest = second.serve().port, RemoteGuest()
    guest.cookie = owner.cookies["armybuilder_guest"].value
    assert guest.ask(port, ArmyList.objects.get().get_absolute_url()).status == 200
    RemoteGuest().open_list(port, (LISTS / "mixed-troop.yaml").read_text(encoding="utf-8"))
