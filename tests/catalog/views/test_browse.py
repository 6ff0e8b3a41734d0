import html

import pytest
from django.utils.html import strip_tags

from tests.factories import GameFactory
from tests.games import packs

pytestmark = pytest.mark.usefixtures("site")

LONGSTREET = 'M12 "General Longstreet"'
WALKERS = "/games/world-at-war/"


def words(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return " ".join(html.unescape(strip_tags(response.content.decode().replace("<", " <"))).split())


def units(client, path, **query):
    return [hit.row.name for hit in client.get(path, query).context["units"]]


@pytest.fixture
def club_game(guest):
    """World at War with a second, made-up unit."""
    pack = packs()["world-at-war"].model_copy(deep=True, update={"id": "club-war", "name": "Club War"})
    twin = pack.units[0].model_copy(deep=True, update={"id": "eclair", "name": "Éclair"})
    twin.models[0].profiles[1].stats["Kill"] = "12+"
    pack.units.append(twin)
    return GameFactory(owner=guest.player, pack=pack)


def test_the_home_page_leads_to_both_games_and_to_the_visitors_lists(client):
    page = client.get("/").content.decode()

    assert all(f'href="{path}"' in page for path in (WALKERS, "/games/ae-wwii/", "/lists/"))


@pytest.mark.parametrize(
    ("text", "name"),
    [("LONGSTREET", LONGSTREET), ("mólotov", "Molotov Cocktail"), ("demolition", "Demolition")],
)
def test_search_covers_units_weapons_and_rules_in_any_case_and_accents(client, text, name):
    assert name in [hit.row.name for hit in client.get("/search/", {"q": text}).context["hits"]]


@pytest.mark.parametrize("text", ["%", "_", "\\", "'; --", "\0zz", "x" * 5000])
def test_search_takes_odd_text_as_text(client, text):
    assert client.get("/search/", {"q": text}).context["hits"] == []


def test_a_private_game_is_searched_by_its_owner_alone(guest, stranger, club_game):
    assert [hit.row.name for hit in guest.get("/search/?q=eclair").context["hits"]] == ["Éclair"]
    assert stranger.get("/search/?q=eclair").context["hits"] == []


@pytest.mark.parametrize(
    ("query", "is_shown"),
    [
        ({"faction": "us-army", "type": "support", "availability": "availability-c"}, True),
        ({"year": 1941, "cost": 110}, True),
        ({"year": 1940}, False),
        ({"cost": 109}, False),
        ({"q": "general m12"}, True),
        ({"q": "cavalry"}, False),
        ({"year": "soon"}, True),
    ],
)
def test_filters_live_in_the_address(client, query, is_shown):
    assert units(client, WALKERS, **query) == [LONGSTREET] * is_shown


def test_a_game_without_points_or_years_has_no_filters_for_them(client):
    assert list(client.get("/games/ae-wwii/").context["filters"].fields) == ["q", "faction", "type"]


def test_live_search_sends_only_the_results(client):
    response = client.get(WALKERS, {"q": "long"}, headers={"HX-Request": "true"})

    assert b"<html" not in response.content
    assert b"Longstreet" in response.content


@pytest.mark.parametrize(
    "fact",
    [
        'M12A1 G/3, W/4 G/6", W/5" G/3xD10, W/4xD6+1',
        "Front 8+ 5+ 9+",
        "Sides 7+ reading 5+ 8+",
        "not in source 2xD10+2",
        "+30 points",
        "+15 points",
        "1941 M12A1 1942 M12A1E1 not in source M12A2",
        "World at War walker supplement, section 5",
        "Add to a list",
    ],
)
def test_a_units_page_shows_what_is_stated_read_and_unknown(client, fact):
    assert fact in words(client, f"{WALKERS}units/m12-longstreet/")


def test_a_unit_that_the_game_lacks_is_not_found(client):
    assert client.get(f"{WALKERS}units/tiger/").status_code == 404
    assert client.get("/games/chess/").status_code == 404


def test_units_are_compared_side_by_side(guest, club_game):
    page = words(guest, f"{club_game.get_absolute_url()}compare/?unit=m12-longstreet&unit=eclair")

    assert "Kill 9+ Front 8+ Sides 8+ Rear 12+ Front" in page


def test_a_comparison_of_one_unit_says_what_to_do(client):
    assert "Tick two to four units" in words(client, f"{WALKERS}compare/?unit=m12-longstreet&unit=tiger")


@pytest.mark.parametrize(
    ("path", "fact"),
    [
        ("ae-wwii/orders/", "Minefield yes yes no yes yes none stated"),
        ("ae-wwii/orders/", "Trap yes yes yes yes yes once per list"),
        ("ae-wwii/scenarios/", "Clear the Field"),
        ("ae-wwii/glossary/", "Terrifying See the rulebook."),
        ("world-at-war/glossary/", "Overheating Engine Unreliable while in Walker mode."),
        ("world-at-war/about/", "What Availability C allows is not in the source."),
        ("world-at-war/about/", "M8B carry"),
    ],
)
def test_each_game_has_its_reference_pages(client, path, fact):
    assert fact in words(client, f"/games/{path}")
