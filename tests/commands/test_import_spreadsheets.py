"""`armybuilder import`, for whole games in spreadsheets."""

from catalog.formats.spreadsheets.exporting import write_game
from tests.catalog.packs.orchard import orchard


def test_a_whole_game_is_published_as_the_revision_that_it_was(program, tmp_path):
    (tmp_path / "game.xlsx").write_bytes(write_game(orchard()))
    done = program("import", tmp_path / "game.xlsx", "--game", "orchard-war")
    assert f"imported as revision {orchard().content_hash()[:8]}" in done.stdout


def test_it_says_what_it_took_each_column_for(program, tmp_path):
    units = tmp_path / "units.csv"
    units.write_text("Name,Nation,Pluck\nMoss Scouts,Fenfolk,4+\n", encoding="utf-8")
    done = program("import", units, "--game", "fen-war")
    assert done.stderr == f"{units}: read as units (Name, Nation → Faction, Pluck → a new stat)\n"
