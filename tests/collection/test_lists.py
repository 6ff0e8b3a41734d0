"""A collection beside a list: in the builder, in its advice, and as a shopping list."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.rules import Army, Force, Pick, WriteIn
from tests.collection.games import army, counts, step
from tests.factories import GameFactory
from tests.games import packs
from tests.lists.tabs import Tab

SEVEN = Pick("sluice-guard", picks=(Pick("extra-gateman", 2),))


def own_all(tab, **fields):
    assert tab.client.post(f"{tab.url}shopping/own/", fields).status_code == 302


def test_owning_a_list_twice_or_two_lists_never_doubles(guest):
    first = Tab(guest, army("sluice-guard", SEVEN, "paddle-fort", "sea-fog"))
    second = Tab(guest, army("sluice-guard", Pick("paddle-fort", 2)))
    own_all(first)
    own_all(first)
    assert counts(guest.player) == {"Sluice Guard": (12, 0), "Paddle Fort": (1, 0)}
    own_all(second, painted="1")
    assert counts(guest.player) == {"Sluice Guard": (12, 5), "Paddle Fort": (2, 2)}


def test_owning_a_list_means_the_version_that_was_shown(guest):
    tab = Tab(guest, army("sluice-guard"))
    tab.do("add", holder=tab.force, entry="paddle-fort")
    own_all(tab, version=1)
    assert counts(guest.player) == {"Sluice Guard": (5, 0)}


def test_the_shopping_list_has_what_to_buy_and_to_paint(guest):
    step(guest, "sluice-guard", "owned=10", "painted=4")
    step(guest, "paddle-fort", "owned=2", "painted=2")
    goats = Pick("", write_in=WriteIn("Goats", models=3))
    tab = Tab(guest, army("sluice-guard", SEVEN, "paddle-fort", goats))
    assert guest.get(f"{tab.url}shopping/").context["text"] == (
        "Shopping list for Watch\n\n"
        "To buy\n- Sluice Guard: 2 models\n- Goats: 3 models\n\n"
        "To paint\n- Sluice Guard: 8 models\n- Goats: 3 models"
    )


def test_an_unknown_size_is_never_given_as_a_number_of_models(guest):
    pack = packs()["world-at-war"]
    unsized = pack.units[0].model_validate({"id": "mob", "name": "Mob", "cost": 10})
    game = GameFactory(
        owner=guest.player, pack=pack.model_copy(update={"id": "club", "units": [unsized], "limits": []})
    )
    page = f"/collection/games/{game.handle}/"
    [row] = guest.get(page).context["listing"].rows
    assert (row.line.in_units, row.usual) == (True, 0)

    tab = Tab(guest, Army("club", forces=(Force(pack.factions[0].id, picks=(Pick("mob"), Pick("mob"))),)))
    assert "To buy\n- Mob: 2 units\n" in guest.get(f"{tab.url}shopping/").context["text"]
    assert step(guest, "mob", "owned=0", page=page).json()["in_units"] is True
    step(guest, "mob", "owned=1", page=page, in_units="false")
    assert "To buy\n- Mob: 1 model or more\n" in guest.get(f"{tab.url}shopping/").context["text"]


def offers(tab, query=""):
    sections = tab.client.get(tab.url + query).context["b"].add_sections
    return {row.name: row.owned for section in sections for row in section.choices}


def test_offers_say_what_is_owned_and_are_hidden_only_on_request(guest):
    tab = Tab(guest, army("sluice-guard", "paddle-fort", "paddle-fort"))
    before = offers(tab)
    assert set(before.values()) == {""}
    assert offers(tab, "?owned=1") == before
    assert "Only what I own" not in tab.text()

    for key, count in {"sluice-guard": 20, "paddle-fort": 1, "stilt-scouts": 3}.items():
        step(guest, key, f"owned={count}")
    owned = {
        "Sluice Guard": "Own 20 models, 15 spare",
        "Paddle Fort": "Own 1 model, 1 short",
        "Stilt Scouts": "Own 3 models",
    }
    assert offers(tab) == before | owned
    narrowed = offers(tab, "?owned=1")
    assert narrowed.keys() >= {*owned, "Sea Fog"}
    assert "Lock Captain" not in narrowed


def test_a_changed_count_redraws_its_offer_and_costs_no_query(guest):
    tab = Tab(guest, army("sluice-guard"))

    def redrawn():
        held = " ".join(re.findall(r'data-digest="([^"]+)"', page))
        with CaptureQueriesContext(connection) as queries:
            answer = guest.get(tab.url, headers={"HX-Request": "true", "List-Has": held, "List-Folded": ""})
        return re.findall(r"Own \d+ \w+", answer.text), len(queries)

    page = tab.text()
    said, queries = redrawn()
    assert said == []
    step(guest, "stilt-scouts", "owned=3")
    assert redrawn() == (["Own 3 models"], queries)
    page = tab.text()
    assert redrawn() == ([], queries)


def fits(tab, query="&owned=1"):
    groups = tab.client.get(f"{tab.url}advice/?fits={query}").context["fits"]["groups"]
    return {fit.slot.key for _, group in groups for fit, *_ in group}


@pytest.mark.parametrize(
    ("owned", "expected"), [(5, set()), (9, {"extra-gateman"}), (10, {"extra-gateman", "sluice-guard"})]
)
def test_what_fits_keeps_to_what_is_owned_less_what_the_list_uses(guest, owned, expected):
    step(guest, "sluice-guard", f"owned={owned}")
    tab = Tab(guest, army("lock-captain", "sluice-guard"))
    with_models = {"extra-gateman", "sluice-guard", "polder-militia"}
    assert fits(tab, "") >= with_models
    kept = fits(tab)
    assert kept & with_models == expected
    assert "scattergun" in kept
