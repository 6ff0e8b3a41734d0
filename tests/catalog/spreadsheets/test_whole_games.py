"""A whole game goes out and comes back unchanged."""

import pytest

from catalog.formats.packs.files import bundled_packs
from catalog.formats.packs.references import walk
from catalog.formats.packs.starter import starter_pack
from catalog.formats.spreadsheets.columns import columns_of
from catalog.formats.spreadsheets.exporting import rows_of, write_game, write_rows, write_spreadsheet
from catalog.formats.spreadsheets.kinds import SHEETS, TABS
from catalog.formats.spreadsheets.plan import plan_files
from tests.catalog.packs.fen import fen_war
from tests.catalog.packs.orchard import orchard
from tests.catalog.spreadsheets.conftest import imported, opened, planned, saved
from tests.catalog.spreadsheets.generated import generated_pack
from tests.shared import slow_but

GAMES = [*bundled_packs(), orchard(), fen_war()]
ONE_IS_QUICK = pytest.mark.parametrize("pack", slow_but(GAMES, orchard()), ids=lambda pack: pack.id)
EVERY_GAME = pytest.mark.parametrize("pack", GAMES, ids=lambda pack: pack.id)
SEEDS = range(12)


def as_files(pack, extension="csv"):
    return [(f"{kind.slug}.{extension}", write_rows(rows_of(pack, kind.key), extension)) for kind in TABS]


@EVERY_GAME
def test_a_workbook_brings_the_whole_game_to_an_empty_one(pack):
    assert imported(write_game(pack), starter_pack(pack.id, "New")).content_hash() == pack.content_hash()


@ONE_IS_QUICK
def test_its_sheets_saved_one_by_one_change_nothing(pack):
    plan = plan_files(pack, as_files(pack, "tsv")[::-1])
    assert (plan.summary, plan.pack.content_hash()) == ("nothing changed", pack.content_hash())


@ONE_IS_QUICK
def test_each_sheet_alone_changes_nothing(pack):
    for kind in TABS[1:]:
        if len(rows_of(pack, kind.key)) > 1:
            plan = planned(write_spreadsheet(pack, kind.key, "csv"), pack, f"{pack.id}-{kind.slug}.csv")
            assert {(row.kind, row.verb) for row in plan.rows} == {(kind.key, "Same")}
            assert plan.pack == pack


@ONE_IS_QUICK
def test_units_models_and_options_bring_their_units_back_together(pack):
    kinds = ("units", "models", "profiles", "options")
    files = [(f"{SHEETS[kind].slug}.csv", write_spreadsheet(pack, kind, "csv")) for kind in kinds]
    plan = plan_files(pack.model_copy(update={"units": []}), files)
    assert plan.errors == []
    assert [(e.cost, e.models, e.options) for e in plan.pack.units] == [
        (e.cost, e.models, e.options) for e in pack.units
    ]


def assert_comes_back(seed):
    pack = generated_pack(seed)
    files = as_files(pack) if seed % 12 else [("game.xlsx", write_game(pack))]
    plan = plan_files(starter_pack(pack.id, "New"), files)
    # Nothing is wrong with any cell, though the game may have had mistakes to begin with.
    assert [row.error for row in plan.errors if not row.error.startswith("after this ")] == []
    assert plan.pack.model_dump() == pack.model_dump()
    assert plan.pack.content_hash() == pack.content_hash()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_game_comes_back(seed):
    assert_comes_back(seed)


@pytest.mark.slow
def test_many_generated_games_come_back():
    for seed in range(100, 300):
        assert_comes_back(seed)


def test_the_generated_games_use_every_field_of_the_schema():
    items = [item for pack in map(generated_pack, SEEDS) for item in (pack, *(e for _, e in walk(pack)))]
    fields = {(type(item), name) for item in items for name in type(item).model_fields}
    used = {(type(item), name) for item in items for name in item.model_dump(exclude_defaults=True)}
    assert [name for _, name in fields - used] == ["format"]
    assert {kind.schema for kind in TABS} <= {type(item) for item in items}


@pytest.mark.parametrize("kind", TABS, ids=lambda kind: kind.key)
def test_every_field_has_a_column_or_a_sheet(kind):
    columns = {column.field for column in columns_of(orchard(), kind.key)}
    assert set(kind.schema.model_fields) - columns - set(SHEETS) <= (
        {"id", "format"} if kind is TABS[0] else set()
    )


def test_every_cell_of_a_whole_game_is_text_or_a_number():
    book = opened(write_game(generated_pack(1)))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith(("=", "#"))} == {"s"}


def edited(change):
    book = opened(write_game(orchard()))
    change(book)
    return planned(saved(book))


def cell(sheet, row, head):
    return sheet.cell(row, [each.value for each in sheet[1]].index(head) + 1)


def test_a_whole_game_loses_what_its_author_took_out_and_says_so():
    def change(book):
        book["Options"].delete_rows(4)
        book["Limits"].delete_rows(2)
        cell(book["Units"], 2, "Training").value = None

    plan, expected = edited(change), orchard()
    del expected.units[0].options[2], expected.limits[0]
    expected.units[0].training = None
    assert plan.pack == expected
    assert [(row.verb, row.name) for row in plan.rows if row.verb != "Same"] == [
        ("Change", "Squad"),
        ("Remove", "Squad: Pips"),
        ("Remove", "Infantry"),
    ]
    assert plan.summary == "1 unit changed, 1 option removed, 1 limit removed"


def test_a_name_need_be_changed_only_in_its_own_row():
    def change(book):
        book["Weapons"]["A2"], book["Units"]["A2"], book["Models"]["B3"] = "Catapult", "Band", "Lad"

    expected = orchard()
    expected.weapons[0].name, expected.units[0].name, expected.units[0].models[1].name = (
        "Catapult",
        "Band",
        "Lad",
    )
    assert edited(change).pack == expected


def test_things_keep_their_ids_without_a_column_for_them():
    def change(book):
        for title in ("Units", "Models", "Options", "Weapons"):
            book[title].delete_cols(book[title].max_column)

    assert edited(change).pack == orchard()


def test_a_workbook_that_lacks_a_sheet_removes_nothing():
    plan = edited(lambda book: book.remove(book["Rules"]))
    assert plan.pack == orchard()
    assert plan.notes == ["nothing is removed: with no sheet of rules, this is not the whole game"]


def test_a_filled_in_template_adds_to_the_game():
    book = opened(write_game(orchard(), heads_only=True))
    book["Units"].append(["Scouts", "Moles", "Support", 20])
    book["Models"].append(["Scouts", "Scout", 3])
    plan = planned(saved(book))
    assert (plan.summary, plan.pack.units[:3]) == ("1 unit added, 1 model added", orchard().units)
