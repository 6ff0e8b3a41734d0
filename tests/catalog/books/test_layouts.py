"""Made-up pages in other layouts. What they say is model-labelled."""

import random
import textwrap
from pathlib import Path

import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.books.merging import mark_replacements
from catalog.formats.packs.files import write_pack
from catalog.formats.packs.mistakes import find_mistakes
from tests.catalog.books.made_pdfs import drawn_pdf, shown
from tests.catalog.books.reading import Read, crew, stats, told
from tests.shared import slow_but

PAGES = Path(__file__).with_name("pages")
WAR, AE = "world-at-war", "ae-wwii"
# By file: its game, each unit's cost, size and number of options, and the damaged figures.
SAYS = {
    "armour-assets.md": (
        WAR,
        [(145, 1, 2), (55, 1, 1)],
        {"41": "4+", "8t": "8+", "DlO+3": "D10+3", "l939": "1939"},
    ),
    "infantry-platoon.txt": (WAR, [(95, 8, 3), (60, 2, 0)], {}),
    "soviet-walkers.md": (WAR, [(190, 1, 2), (70, 1, 1)], {"74": "7+", "7O": "70", "40°": '40"'}),
    "newsletter-ocr.md": (AE, [(0, 4, 2), (0, 3, 0)], {"l": "1", "4+ld6": "4+1d6"}),
    "field-report.md": (AE, [(0, 3, 2), (0, 1, 0)], {"S": "5", "61": "6+", "3;1": "3:1"}),
    "plain-scan.txt": (AE, [(0, 5, 3), (0, 2, 0)], {"lnfantry": "Infantry"}),
    "heroes-and-orders.txt": (AE, [], {}),
    "fantasy-regiments.md": ("", [(130, 1, 4), (70, 10, 3), (135, 3, 0)], {"1O": "10", "S": "5"}),
    "far-future-codex.txt": ("", [(85, 5, 6), (120, 1, 3)], {"l2": "12"}),
    "platoon-selector.txt": ("", [(40, 1, 9), (55, 5, 5), (84, 1, 2)], {"1 05": "105"}),
    "support-teams.md": (WAR, [(55, 3, 2), (60, 3, 0)], {"194l": "1941", "6O": "60"}),
    "medium-walker.md": (WAR, [(145, 1, 2)], {"74": "7+", "71": "7+"}),
    "wrapped-orders.txt": (AE, [], {}),
    "datasheets.md": ("", [(60, 5, 3), (85, 1, 0)], {"O": "0", "64": "6+"}),
    "skirmish-roster.txt": ("", [(65, 1, 2), (20, 1, 1), (35, 1, 0)], {"I": "1"}),
    "warband-cards.txt": ("", [(95, 1, 4), (110, 10, 3), (210, 1, 0)], {"2l0": "210"}),
}


def page(name):
    return (PAGES / name).read_text(encoding="utf-8")


def outline(unit):
    picked = sum((model.cost or 0) * model.least for model in unit.models)
    return (unit.cost or 0) + picked, sum(each.count + each.least for each in unit.models), len(unit.options)


@pytest.mark.parametrize("name", SAYS)
def test_a_layout(name):
    game, units, damaged = SAYS[name]
    read = Read(page(name), game)
    assert [outline(unit) for unit in read.pack.units[len(read.game.units) :]] == units
    assert damaged.items() <= read.readings.items()
    assert read.rulebook()


def test_facings_in_the_first_column_or_stacked_in_one_row():
    assert stats(Read(page("armour-assets.md"), WAR).unit.models[0])[1:] == [
        "Front 8+ 3+ 10+",
        "Side 7+ 4+ 9+",
        "Rear 7+ 5+ 8+",
    ]
    assert stats(Read(page("soviet-walkers.md"), WAR).unit.models[0])[1:] == [
        "Front 9+ 2+ 11+",
        "Sides 8+ 3+ 10+",
        "Rear 7+ 4+ 9+",
    ]


@pytest.mark.parametrize(
    "table",
    [
        'Type Size Move Facing Target Save Traits\nOtter 2 6" Front 7+ 4+ Hits/2\nSides 6+ 5+\nRear 5+ 6+',
        "Type\tSize\tMove\tFacing\tTarget\tSave\tTraits\n\t\t\tFront\t7+\t4+\t\n"
        'Otter\t2\t6"\tSides\t6+\t5+\tHits/2\n\t\t\tRear\t5+\t6+\t',
        '|Type|Size|Move|Facing|Target|Save|Traits|\n|-|-|\n|Otter|2|6"|Front|7+|4+|Hits/2|\n'
        '|Sides|6+|5+||||\n|Otter|2|6"|Rear|5+|6+|Hits/2|',
        "\n".join(
            [
                "Type",
                "Size",
                "Move",
                "Facing",
                "Target",
                "Save",
                "Traits",
                "Otter",
                "2",
                '6"',
                "Front",
                "7+",
                "4+",
                "Hits/2",
                "Sides",
                "6+",
                "5+",
                "Rear",
                "5+",
                "6+",
            ]
        ),
    ],
    ids=["spaces", "centred", "shifted and repeated", "a cell to a line"],
)
def test_a_table_however_it_was_copied(table):
    (model,) = Read(f"Otter Carrier - 60 points\nAsset: Support\n{table}\nUnit: Otter with MG").unit.models
    assert stats(model) == ['2 6"', "Front 7+ 4+", "Sides 6+ 5+", "Rear 5+ 6+"]
    assert model.traits == ["Hits/2"]


def test_heroes_and_orders_known_only_by_the_heading_above_them():
    read = Read(page("heroes-and-orders.txt"), AE)
    assert read["Old Hand"].stat_shifts == {"CC": 1, "W": 1, "M": -1}
    assert (read["Scrounger"].weapons, read["Scrounger"].factions) == (
        ["trench-shotgun"],
        ["red-army", "us-army"],
    )
    assert [(each.detachment_types, each.most_per_list) for each in read.pack.special_orders[-3:]] == [
        (["command", "veteran"], 1),
        (["command", "infantry", "motorized-infantry", "support"], None),
        (["infantry", "support"], None),
    ]
    assert not read.doubts


def test_nations_are_matched_to_the_games_armies_by_their_weapons():
    lines = (
        "Faction: Soviet, American\nComposition: 2 Scouts\nEquipment: M1 Garand (American), SVT-40 (Soviet)"
    )
    read = Read(f"Scouts\n{lines}", AE)
    assert read.unit.factions == ["red-army", "us-army"]
    assert len(read.pack.factions) == 3
    assert [each.faction for each in read.unit.models[0].weapons] == ["us-army", "red-army"]


def test_an_entry_printed_twice_is_one_and_in_doubt_only_if_it_differs():
    entry = "Punt Crew - {} points\nComposition: 2 Punters\nMove: 4; Aim: 5+; Nerve: 6\n\n"
    same, other = Read(entry.format(30) * 2), Read(entry.format(30) + entry.format(35))
    assert (same.names, same.doubts, other.names) == (["Punt Crew"], [], ["Punt Crew"])
    assert "also printed at pages, line 5" in other.doubts[0].message


def test_two_factions_may_each_have_a_unit_of_one_name():
    entry = "Levy - {} points\nFaction: {}\nComposition: 5 Men\n\n"
    units = Read(entry.format(30, "Fenfolk") + entry.format(35, "Hillfolk")).pack.units
    assert [(unit.cost, unit.factions) for unit in units] == [(30, ["fenfolk"]), (35, ["hillfolk"])]


@pytest.mark.parametrize(("reach", "is_replaced"), [('24"', False), ('30"', True)])
def test_what_the_game_has_is_replaced_only_if_it_differs_and_then_is_in_doubt(reach, is_replaced):
    read = Read(f"Weapon\tRange\tDamage\nMG\t{reach}\t3xD6", WAR)
    mark_replacements(read.book, read.game)
    assert bool(read.book.entries[0].doubts) == is_replaced
    assert (read.pack == read.game, read["MG"].stats["Range"]) == (not is_replaced, reach)


def test_a_page_with_no_text_and_a_price_with_no_entry_are_reported():
    words = "This is the story of a long war on a wide river, told at length and with no figures in it"
    read = Read(drawn_pdf(shown(words, 20, 700, size=8) + shown("It cost 40 points.", 20, 600), ""))
    assert [(each.place, each.why) for each in read.book.left_out] == [
        ("pages, page 2", "it has no text"),
        ("pages, page 1", "it belongs to no entry that was found"),
    ]


@pytest.mark.parametrize("text", ["A line\n" * 30_001, "x" * (2**20 + 1)], ids=["lines", "size"])
def test_too_much_text_is_refused(text):
    with pytest.raises(BadInputError, match=r"pages: .*([Aa]t most)"):
        Read(text)


@pytest.mark.parametrize("width", range(46, 90, 6))
def test_the_width_of_a_column_changes_nothing(width):
    text = (
        (Path(__file__).parents[3] / "docs/example/2-sluice-wardens.md")
        .read_text(encoding="utf-8")
        .replace("**", "")
    )
    text = text[: text.index("## Lockgate")]
    lines = [line if line[:1] in "|#" else textwrap.fill(line, width) for line in text.split("\n")]

    def units(read):
        return [(outline(unit), crew(unit), [*map(told, unit.options)]) for unit in read.pack.units]

    assert units(Read("\n".join(lines))) == units(Read(text))


@pytest.mark.parametrize("seed", slow_but(range(40), 0))
def test_damaged_pages_always_give_a_pack_that_opens(seed):
    chance = random.Random(seed)
    name = chance.choice(sorted(SAYS))
    lines = page(name).split("\n")
    for _ in range(12):
        at, other = chance.randrange(len(lines)), chance.choice(lines)
        cut = chance.randrange(len(lines[at]) + 1)
        noise = chance.choice(["", "\n", "\t", "|", ":", "(", " 0 ", "9" * 12, " and ", "x" * 300, other])
        lines[at] = lines[at][:cut] + noise + lines[at][cut + chance.choice([0, 1, 9, 99]) :]
    read = Read("\n".join(lines), SAYS[name][0])
    assert [each.message for each in find_mistakes(read.pack) if each.path != ("factions",)] == []
    assert not read.pack.factions or read.rulebook()


def test_a_trait_is_given_the_text_that_explains_it():
    table = "Weapon\tRange\tDamage\tTraits\nHarpoon\t9\tD6\tTether/2, Slow\n\n"
    read = Read(f"{table}Tether/X: A model that is hit loses X moves.\n\nSlow\n\nIt fires once a turn.", WAR)
    texts = {rule.name: rule.text for rule in read.pack.rules}
    assert (texts["Tether/X"], texts["Slow"]) == (
        "A model that is hit loses X moves.",
        "It fires once a turn.",
    )


def test_a_team_shares_one_weapon_and_borrowed_stats_are_in_doubt():
    read = Read(page("support-teams.md"), WAR)
    assert crew(read["Granatwerfer 39 Mortar Team"])[:2] == [
        (2, "Crewman", ["pistols"]),
        (1, "Crewman", ["pistols", "8cm-mortar"]),
    ]
    assert "Spotter is given the stats of Crewman." in [doubt.message for doubt in read.doubts]


def test_lines_broken_within_a_trait_or_a_label():
    assert "Multiple Movement System" in Read(page("medium-walker.md"), WAR).unit.models[0].traits
    read = Read(page("wrapped-orders.txt"), AE)
    assert [len(order.detachment_types) for order in read.pack.special_orders[-3:]] == [4, 2, 5]
    assert (read.pack.weapons[-1].traits, read.doubts) == (["Indirect", "Limited Supply (1)"], [])


def test_a_rate_of_fire_is_written_so_that_any_yaml_reader_takes_it_for_text():
    assert "ROF: '1:2'" in write_pack(Read(page("wrapped-orders.txt")).pack)
