"""`armybuilder import`, for packs and spreadsheets. The numbers here are made up."""

import json
from argparse import Namespace

import pytest

from armybuilder.commands import import_game
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.files import write_pack
from catalog.games.rulebooks import pack_of
from catalog.models import Game, Revision
from tests.catalog.packs.orchard import ORCHARD, orchard
from tests.catalog.spreadsheets.conftest import workbook
from tests.factories import GameFactory
from tests.games import packs

UNITS = "Name,Faction,Type,Points,In Service\nRifle Squad,US Army,Infantry,85 pts,1941\n"


@pytest.fixture
def run(site, tmp_path, monkeypatch, capsys):
    """Imports files, given by name, in this process. Returns what was printed."""
    monkeypatch.chdir(tmp_path)

    def run(files, game=None, copy_of=None):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        assert import_game.run(Namespace(sources=list(files), game=game, copy_of=copy_of)) == 0
        return capsys.readouterr().out

    return run


def published(game_id):
    return pack_of(Game.objects.listed_for(None).get(slug=game_id).current)


def test_the_program_imports_a_spreadsheet_and_checks_a_list_against_it(program, tmp_path):
    units, army = tmp_path / "units.csv", tmp_path / "list.yaml"
    units.write_text(UNITS, encoding="utf-8")
    army.write_text(
        "format: 1\ngame: club-war\nforces:\n  - {faction: us-army, picks: [rifle-squad]}\n", encoding="utf-8"
    )
    done = program("import", units, "--game", "club-war", "--from", "world-at-war")
    assert (done.returncode, done.stdout.splitlines()[1]) == (0, "1 unit added; new asset type Infantry")
    units.write_text(UNITS.replace("85 pts", "lots"), encoding="utf-8")
    refused = program("import", units, "--game", "club-war")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr == f"{units}: row 2, column D (Points): “lots” is not a number\n"
    assert json.loads(program("check", "--json", army).stdout)["costs"] == {"points": 85}


def test_a_spreadsheet_creates_a_copy_and_later_updates_it(run):
    def again(text):
        return run({"units.csv": text}, "club-war", "world-at-war")

    assert again(UNITS).startswith("Club War (club-war): imported as revision ")
    assert again(UNITS).startswith("Club War (club-war): unchanged, at revision ")
    assert again(UNITS.replace("85", "90")).endswith("\n1 unit changed\n")
    assert [(unit.id, unit.cost) for unit in published("club-war").units] == [
        ("m12-longstreet", None),
        ("rifle-squad", 90),
    ]
    assert Revision.objects.filter(game__slug="club-war").count() == 2
    assert published("world-at-war") == packs()["world-at-war"]


def test_a_spreadsheet_alone_starts_a_game(run):
    run({"units.csv": "Name;Points;Pluck\nMouse;2,5;4+\n"}, "shed")
    (unit,) = published("shed").units
    assert (str(unit.cost), unit.models[0].profiles[0].stats) == ("2.5", {"Pluck": "4+"})


@pytest.mark.parametrize("name", ["units.xlsx", "UNITS.XLSX", "download"])
def test_a_workbook_is_not_taken_for_battlescribe_data(run, name):
    run({name: workbook(Units=[["Name", "Points"], ["Jeep", 20]])}, "club-war", "world-at-war")
    assert published("club-war").units[-1].cost == 20


def test_several_spreadsheets_make_one_revision(run):
    files = {"units.txt": "Name\tWeapons\nScouts\tCarbine\n", "weapons.csv": 'Name,Range\nCarbine,"18"""\n'}
    run(files, "club-war", "world-at-war")
    assert published("club-war").weapons[-1].stats == {"Range": '18"'}
    assert Revision.objects.filter(game__slug="club-war").count() == 1


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("orchard.yaml", ORCHARD),
        ("orchard", ORCHARD.decode().encode("utf-16")),
        ("o.json", orchard().frozen()),
    ],
    ids=["YAML", "with no suffix", "JSON"],
)
def test_a_pack_is_imported_once(run, name, data):
    revision = orchard().content_hash()[:8]
    assert run({name: data}) == (
        f"Orchard War (orchard-war): imported as revision {revision}\n2 factions, 3 units, 5 weapons\n"
    )
    assert f"unchanged, at revision {revision}" in run({name: data})
    assert published("orchard-war") == orchard()


def test_a_bundled_games_export_imports_unchanged_or_under_a_new_id(run):
    files = {"war.yaml": write_pack(packs()["world-at-war"])}
    assert "unchanged" in run(files)
    run(files, "Club-War")
    assert published("club-war") == packs()["world-at-war"].model_copy(update={"id": "club-war"})


def test_a_players_private_game_is_left_alone(run):
    theirs = GameFactory()
    run({"units.csv": UNITS}, "club-war", "world-at-war")
    assert (theirs.revisions.count(), theirs.units.count()) == (1, 1)


CHANGED = write_pack(packs()["world-at-war"]).replace("cost: 110", "cost: 1")


@pytest.mark.parametrize(
    ("files", "game", "copy_of", "message"),
    [
        ({"u.csv": UNITS}, None, None, "u.csv: a spreadsheet needs --game"),
        ({"u.csv": UNITS}, "world-at-war", None, "is a bundled game, which is read-only here; use --game"),
        ({"u.csv": UNITS}, "club-war", "nothing", "--from: the game “nothing” is not installed"),
        ({"u.csv": UNITS + "Jeep,,,?!\n"}, "club-war", "world-at-war", "u.csv: row 3, column D (Points)"),
        ({"u.csv": UNITS, "v.csv": ""}, "club-war", "world-at-war", "v.csv: the file is empty"),
        ({"u.xlsx": workbook(A=[["Name"]])[:500]}, "club-war", None, "u.xlsx: this is not a readable XLSX"),
        ({"p.yaml": CHANGED}, None, None, "p.yaml: “world-at-war” is a bundled game"),
        ({"p.yaml": ORCHARD}, None, "world-at-war", "--from: only a spreadsheet"),
        ({"p.yaml": ORCHARD, "u.csv": UNITS}, "club-war", None, "p.yaml: import this pack with a command of"),
        ({"p.yaml": "format: 1\nid: x\n"}, None, None, "p.yaml: name: this is required"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_imported_says_why_and_writes_nothing(run, files, game, copy_of, message):
    with pytest.raises(BadInputError) as caught:
        run(files, game, copy_of)
    assert message in str(caught.value)
    assert (Game.objects.count(), Revision.objects.count()) == (len(packs()), len(packs()))


def test_a_game_that_started_from_nothing_does_not_pass_for_a_copy(run):
    run({"units.csv": UNITS}, "club-war")

    with pytest.raises(BadInputError, match="“club-war” is not a copy of"):
        run({"units.csv": UNITS}, "club-war", "world-at-war")
