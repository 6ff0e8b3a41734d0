"""The real program in a process of its own, for what a call in this one cannot show."""

import json

import pytest

from tests.hosting.conftest import sqlite_only
from tests.hosting.sites import Site
from tests.shared import LISTS
from tests.sheets.pdf_pages import pages_of

pytestmark = sqlite_only
TROOP = LISTS / "mixed-troop.yaml"


@pytest.fixture
def home(tmp_path):
    return Site(tmp_path / "home", is_postgres=False)


def test_the_first_run_sets_up_its_folder_and_later_ones_print_only_their_result(home):
    first = home.start("check", "--json", TROOP, LISTS / "rockets-too-early.yaml")
    reports, said = first.communicate(timeout=300)
    assert first.returncode == 1
    assert [json.loads(line)["verdict"] for line in reports.splitlines()] == ["provisional", "illegal"]
    assert said.startswith(f"Setting up the database in {home.home}")

    second = home.start("sheet", "--format", "pdf", TROOP)
    assert "Longstreet" in pages_of(second.stdout.buffer.read())[0].text
    assert (second.communicate(timeout=300)[1], second.returncode) == ("", 0)


@pytest.mark.slow
def test_what_one_run_imports_the_next_one_has(home, tmp_path):
    units, army = tmp_path / "units.csv", tmp_path / "list.yaml"
    units.write_text("Name,Faction,Type,Points\nRifle Squad,US Army,Infantry,85\n", encoding="utf-8")
    army.write_text(
        "{format: 1, game: club-war, forces: [{faction: us-army, picks: [rifle-squad]}]}", encoding="utf-8"
    )
    home.run("import", units, "--game", "club-war", "--from", "world-at-war")
    assert json.loads(home.run("check", "--json", army))["costs"] == {"points": 85}
    assert "cannot be read" in home.run("check", tmp_path / "missing.yaml", status=2)
