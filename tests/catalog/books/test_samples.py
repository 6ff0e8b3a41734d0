"""The three sample layouts, as text and as PDFs."""

import pytest

from tests.catalog.books.made_pdfs import book_pdf
from tests.catalog.books.reading import Read, crew, stats, told
from tests.shared import book_pages

FORMS = {
    "text": str,
    "windows text": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "one column": book_pdf,
    "two columns": lambda text: book_pdf(text, columns=2, size=8, numbered=True),
}


@pytest.fixture(params=FORMS)
def sample(request):
    return lambda name, game="": Read(FORMS[request.param](book_pages(name)), game)


@pytest.mark.parametrize("game", ["", "ae-wwii"])
def test_labelled_lines(sample, game):
    read = sample("labelled.txt", game)
    unit, hero = read.unit, read["Pilot"]
    assert len(read.names) == 6
    assert (unit.factions, unit.troop_type) == (["coastal-republic", "northern-league"], "infantry")
    assert crew(unit) == [(4, "Boatman", ["type-9-carbine", "marlow-rifle", "knives", "smoke-pots"])]
    assert [each.faction for each in unit.models[0].weapons[:3]] == [*reversed(unit.factions), None]
    assert stats(unit.models[0]) == ["4 5+ 2 2 2 3 1"]
    assert (unit.training, [told(each) for each in unit.options]) == ("green", ["training=regular"])
    assert next(rule.text for rule in read.pack.rules if rule.id in unit.rules).endswith("standing in it.")
    assert read["Harpoon Gun"].stats == {"Range": "18", "Strength": "5+1d6", "ROF": "1:1"}
    assert (hero.stat_shifts, hero.weapons) == ({"M": 1, "CC": -1}, ["harpoon-gun"])
    assert [(each.detachment_types, each.most_per_list) for each in read.pack.special_orders[-2:]] == [
        (["command", "infantry", "recon"], 1),
        (["motorized-infantry", "support"], None),
    ]
    assert sum("has no stats" in doubt.message for doubt in read.doubts) == 3
    assert not read.pack.costs
    assert read.rulebook()


@pytest.mark.parametrize("game", ["", "world-at-war"])
def test_a_scanned_table(sample, game):
    read = sample("scanned-table.md", game)
    unit, (model,) = read.unit, read.unit.models
    assert (model.cost, unit.in_service, unit.least_models, unit.most_models) == (85, 1940, 1, 3)
    assert (unit.troop_type, unit.availability, unit.rules) == ("armour", "availability-u", ["long-legs"])
    assert stats(model) == ['3 7" 2xD10', "Front 7+ 4+ 8+", "Sides 6+ 5+ 8+", "Rear 6+ 5+ 7+"]
    assert model.traits == ["Hits/2", 'Walker/12"']
    assert [each.weapon for each in model.weapons] == ["20mm-autocannon", "mg"]
    assert [told(each) for each in unit.options] == [
        "cost=5 model=k4b-heron",
        "cost=25 in_service=1943 model=k4b-heron is_version=True weapons=flame-projector",
    ]
    assert read.readings == {"64": "6+", "l2x": '12"'}
    assert {"940", "1 8"} <= {doubt.printed for doubt in read.doubts}
    assert len(read.pack.readings) == len(read.game.readings) + 2
    assert len(read.pack.tables) == 3
    assert read.rulebook()


def test_a_price_list(sample):
    read = sample("price-list.txt")
    section, team = read.pack.units
    assert [(unit.cost, unit.troop_type, unit.factions) for unit in (section, team)] == [
        (60, "infantry", ["coastal-republic"]),
        (35, "artillery", ["coastal-republic"]),
    ]
    assert [told(each) for each in section.options] == [
        "cost=3 per_model=True training=veteran",
        "cost=10 most=4 adds_model=man",
        "cost=3 model=sergeant weapons=machine-pistol<rifles",
        "cost=15 model=man for_every=5 weapons=light-machine-gun<rifles",
        "cost=2 per_model=True weapons=limpet-mines rules=tank-hunters",
    ]
    assert crew(team) == [(1, "Man", []), (1, "Man", ["light-mortar"]), (0, "Spotter", [])]
    assert (team.models[2].cost, team.models[2].most) == (10, 1)
    assert [(each.units, each.most, each.scope) for each in read.pack.limits] == [
        ([team.id], 1, "detachment")
    ]
    assert any("depends on an option" in doubt.message for doubt in read.doubts)
    assert read.rulebook()
