"""Archives as they really arrive: zipped again, damaged, forged, or from an earlier release."""

import json
import unicodedata
from pathlib import Path

import pytest

from armybuilder.accounts.archive import layout
from armybuilder.lists.models import ArmyList
from catalog.games.drafts import draft_as_pack
from catalog.games.importing import import_battlescribe
from catalog.models import Game, Revision
from tests.accounts.archives import altered, download, files_in, restore, state_of
from tests.accounts.test_restore import community_list, list_on, rename
from tests.battlescribe_xml import zipped
from tests.catalog.battlescribe.games import sample_files
from tests.factories import ArmyListFactory, GameFactory, ResultFactory

RELEASED = Path(__file__).parents[1] / "released" / "38f35db"
LIST = "data/lists/1.jsonl"


def by_a_mac(files):
    yield "Mon armée/", b""
    yield "Mon armée/.DS_Store", b"\0"
    for name, data in files.items():
        folder, _, file = unicodedata.normalize("NFD", f"Mon armée/{name}").rpartition("/")
        yield f"{folder}/{file}", data
        yield f"__MACOSX/{folder}/._{file}", b"\0\5\26\7"


def by_windows(files):
    for name, data in files.items():
        if name.endswith((".json", ".jsonl")) and "revisions" not in name:
            data = b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")
        yield f"Backups/army (1)/{name}".encode().decode("cp437").replace("/", "\\"), data


@pytest.mark.parametrize("zip_again", [by_a_mac, by_windows])
@pytest.mark.slow
def test_an_archive_survives_being_unzipped_and_zipped_again(guest, stranger, zip_again):
    import_battlescribe(sample_files(), "test", lambda: guest.player.pk, game_id="épée")
    rename(community_list(guest.player, guest.player), "Élite")
    files = files_in(download(guest))
    assert {"games/épée.zip", "lists/élite.yaml"} < set(files)
    assert restore(stranger, zipped(zip_again(files)))["problems"] == []
    assert state_of(stranger.player) == state_of(guest.player)


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"format: 1", "zip its folder again"),
        (b"PK\3\4 and no more", "damaged or cut short"),
        (zipped([("photo.jpg", b"")]), "none of the files that one has"),
        (zipped([("armybuilder-backup.json", b"{}")]), "a whole site’s backup"),
        (zipped([("manifest.json", b'{"name": "An app"}')]), "not a zip from"),
        (zipped([("a/manifest.json", b"{}"), ("b/manifest.json", b"{}")]), "more than one archive"),
        (
            zipped([("manifest.json", b'{"kind": "army-builder-archive", "format": 2}')]),
            "A newer Army Builder",
        ),
        (zipped([("manifest.json", b"[" * 1000)]), "manifest.json: this is damaged"),
        (zipped([("manifest.json", b"[0" + b",0" * layout.MOST_VALUES + b"]")]), "at most 300,000 values"),
        (zipped([("manifest.json", b" " * (layout.LONGEST_LINE + 1))]), "at most 8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_archive_is_refused_with_the_reason(guest, data, error):
    assert error in restore(guest, data)["error"]


def first_pick(records, line=1):
    return records[line]["list_file"]["forces"][0]["picks"][0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda records: b"", "the file is cut short"),
        (lambda records: b"{}\n" * 2000, "at most 1,500 lines"),
        (lambda records: records[0].update(created_at="0001-01-01T00:00:00+05:00"), "line 1: created_at"),
        (lambda records: records[0]["results"][0].update(score=-1), "results[1].score"),
        (lambda records: records[1].update(number=2**40), "line 2: number"),
        (lambda records: records[1].update(game=7), "data that it was built on did not come back"),
        (lambda records: first_pick(records).update(count=10**9), "picks[1].count"),
        (lambda records: records[1].update(marks=[["<b>", ""]]), "marks[1][1]"),
    ],
)
@pytest.mark.slow
def test_a_damaged_list_is_named_and_the_others_come_back(guest, stranger, change, cause):
    ResultFactory(army_list__owner=guest.player)
    ArmyListFactory(owner=guest.player)
    said = restore(stranger, altered(download(guest), LIST, change))
    [problem] = said["problems"]
    assert problem.startswith("The list “Mixed troop”: ")
    assert cause in problem
    assert said["back"] == "1 list"


@pytest.mark.slow
def test_a_damaged_version_costs_only_the_history_before_it(guest, stranger):
    army_list = ArmyListFactory(owner=guest.player)
    for name in "AB":
        rename(army_list, name)
    said = restore(
        stranger, altered(download(guest), LIST, lambda records: first_pick(records, 3).update(count=0))
    )
    assert said["problems"][0].startswith("Some of the history of “B”: version 1: ")
    assert [each.number for each in stranger.player.lists.get().versions.all()] == [3, 2]


def test_forged_data_gets_its_own_hash_and_never_touches_the_sites_game(guest, stranger):
    honest = ArmyListFactory(owner=guest.player)
    claimed, sites = honest.revision.content_hash, list(Revision.objects.values())
    data = altered(
        download(guest),
        f"data/revisions/{claimed}.json",
        lambda pack: [model.update(cost="1") for model in pack["units"][0]["models"]],
    )
    forged = {"is_own": True, "visibility": "listed", "current": claimed}
    data = altered(data, "manifest.json", lambda manifest: manifest["games"][0].update(forged))

    assert "reads “Mixed troop” differently" in restore(stranger, data)["notes"][-1]
    revision = stranger.player.lists.get().revision
    assert revision.content_hash != claimed
    assert (revision.game.owner, revision.game.visibility) == (stranger.player, "private")
    assert list(Revision.objects.exclude(pk=revision.pk).values()) == sites
    assert ArmyListFactory(revision=honest.revision).total == honest.total


def test_a_hash_alone_does_not_open_anothers_private_game(guest, stranger):
    list_on(GameFactory(owner=guest.player).current, guest.player)
    data = altered(
        download(guest), "manifest.json", lambda manifest: manifest["games"][0].update(is_own=False)
    )
    files = {name: data for name, data in files_in(data).items() if "revisions" not in name}
    assert "missing from the zip" in restore(stranger, zipped(files.items()))["problems"][0]
    assert (stranger.player.lists.count(), stranger.player.games.count()) == (0, 0)


@pytest.mark.slow
def test_what_a_restore_unpacks_is_bounded_in_all(guest, stranger, monkeypatch):
    ArmyListFactory(owner=guest.player)
    data = download(guest)
    monkeypatch.setattr(layout, "MOST_READ", len(files_in(data)["manifest.json"]))
    assert "one restore unpacks at most" in restore(stranger, data)["problems"][0]


def released(whose):
    """What commit 38f35db gave for “Download everything”, from the database beside it."""
    return (RELEASED / f"everything-of-the-{whose}.zip").read_bytes()


@pytest.mark.slow
def test_the_releases_archive_restores_as_far_as_it_can_and_says_what_it_could_not(guest):
    said = restore(guest, released("account"))
    assert (said["back"], said["problems"]) == ("2 lists and 1 game", [])
    assert (
        "“Apple raid” was built on game data that neither the archive nor this site has" in said["notes"][1]
    )
    assert dict(guest.player.lists.values_list("name", "total_text")) == {
        "Mixed troop": "495.5 / 500 points",
        "Apple raid": "205 points · 3 acorns",
    }
    assert "Unpublished mole" in [unit.name for unit in draft_as_pack(guest.player.games.get()).units]

    rename(guest.player.lists.get(name="Apple raid"), "Pear raid")
    again = restore(guest, zipped(by_a_mac(files_in(released("account")))))
    assert (again["back"], again["here"]) == ("", "2 lists and 1 game")


@pytest.mark.slow
def test_the_releases_archive_brings_back_community_data_and_the_bin(guest):
    assert restore(guest, released("guest"))["back"] == "2 lists, 1 list in the bin and 1 game"
    assert ArmyList.objects.get(name="Hill patrol").total_text == "145 / 100 pts"
    assert ArmyList.objects.exclude(deleted_at=None).get().name == "Over the limit"
    assert Game.objects.get(owner=guest.player).slug == "border-skirmish"


@pytest.mark.slow
def test_an_archive_with_no_manifest_brings_its_records_and_names_a_missing_game(guest, stranger):
    ResultFactory(army_list__owner=guest.player)
    rename(list_on(GameFactory().current, guest.player), "Lost")
    files = files_in(download(guest))
    assert json.loads(files.pop("manifest.json"))
    said = restore(stranger, zipped(files.items()))
    assert said["back"] == "1 list and 1 result"
    assert (
        "lists/lost.yaml: neither the archive nor this site has its game, “club-war”" in said["problems"][0]
    )
