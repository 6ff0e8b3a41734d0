"""The directory's data, its search, and the command that refreshes it."""

import csv
import json

import pytest

from catalog.formats.battlescribe import fetch
from catalog.formats.battlescribe.fetch import repository_of
from catalog.formats.directory.gallery import FILE_NAME
from catalog.formats.directory.listings import LISTINGS, shipped, write_listings
from catalog.games.directory import find_listing, listings, rows_for
from tests.catalog.directory.conftest import game_zip, press, rows, words
from tests.factories import GameFactory
from tests.shared import ROOT, current


def test_every_game_of_the_gallery_ships_with_its_state():
    with current("gallery.tsv").open(encoding="utf-8") as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    expected = {row["repository"].replace("\\", "/"): row["state"] == "archived" for row in table}
    assert expected.items() <= {each.repository: each.retired for each in shipped()}.items()


def test_each_game_has_a_title_of_its_own_and_a_repository_that_can_be_fetched():
    assert len({each.title for each in shipped()}) == len({each.key for each in shipped()}) == len(shipped())
    assert all(
        each.name and repository_of(f"github:{each.repository}") == each.repository for each in shipped()
    )


def test_the_shipped_file_is_as_the_command_writes_it():
    assert write_listings(shipped()) == (ROOT / "catalog/formats/directory/games.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("bolt action", ["Bolt Action, 3rd edition", "Bolt Action, 2nd edition"]),
        ("boltaction 2", ["Bolt Action, 2nd edition"]),
        ("Bolt Action Third Edition", ["Bolt Action, 3rd edition"]),
        ("bolt actoin", ["Bolt Action, 3rd edition"]),
        ("40k", ["Warhammer 40,000, 11th edition", "Warhammer 40,000, 10th edition"]),
        ("warhammer 40000 10th", ["Warhammer 40,000, 10th edition"]),
        ("40k 10e", ["Warhammer 40,000, 10th edition"]),
        ("AoS", ["Age of Sigmar, 4th edition"]),
        ("konflikt ’47", ["Konflikt '47"]),
        ("old world", ["The Old World"]),
        ("wh40k-killteam", ["Kill Team"]),
        ("firefight", ["Grimdark Future: Firefight", "Warpath: Firefight"]),
    ],
)
def test_a_game_is_found_as_players_type_it(db, settings, typed, first):
    settings.MIRROR = ""
    assert [row.title for row in rows_for([], typed)][: len(first)] == first


def test_each_title_finds_its_own_game_first_among_its_like(db, settings):
    settings.MIRROR = ""
    for listing in shipped()[::7]:
        found = [row.listing for row in rows_for([], listing.title) if row.listing.retired == listing.retired]
        assert found[0] == listing


def test_installed_games_come_first_and_retired_ones_last(client, mirror, settings):
    mirror(game_zip(), "BSData/turnip28")
    press(client, name="BSData/turnip28")
    settings.MIRROR = ""
    listed = rows(client.get("/directory/"))
    retired = {f"{each.name} {each.edition}".strip() for each in shipped() if each.retired} - {"Turnip28"}
    assert listed[:2] == ["Turnip28", "AE-WWII"]
    assert set(listed[-len(retired) :]) == retired
    assert len(listed) == len(shipped()) + 3


def test_the_directory_has_a_players_own_games_and_nobody_elses(guest, stranger):
    GameFactory(owner=guest.player)
    assert rows(guest.get("/directory/?q=club")) == ["Club War"]
    assert "No game is called “club”" in words(stranger.get("/directory/?q=club"))


def test_the_home_pages_box_shows_a_few_and_links_to_the_rest(client, site):
    live = {"HX-Request": "true"}
    response = client.get("/directory/?brief=yes&q=war", headers=live)
    assert len(rows(response)) == 6
    assert "games that match" in words(response)
    assert client.get("/directory/?brief=yes", headers=live).text.strip() == ""


def index(*games):
    return json.dumps({"name": "gallery", "repositories": games}).encode()


def listed(repository, **fields):
    return {"name": repository.rpartition("/")[2], "githubUrl": f"{fetch.GITHUB}/{repository}", **fields}


def newer():
    return index(
        listed("BSData/goat-wars_2", description=" ", archived=None),
        listed("club\\Sheep", description="Sheep <b>\n& Co", lastUpdated="2026-03-01T10:00:00Z"),
        listed(
            "bsdata/KONFLIKT47", description="Konflikt 47", archived=True, lastUpdated="2026-05-02T00:00:00Z"
        ),
        {"name": "elsewhere", "githubUrl": "https://example.org/club/game"},
        listed("club/.."),
    )


def test_a_refresh_adds_games_and_keeps_our_names_and_those_that_the_index_lacks(program, github, client):
    github.pages[f"/BSData/gallery/releases/latest/download/{FILE_NAME}"] = "/asset"
    github.pages["/asset"] = newer()
    done, known = program("directory"), len(shipped())
    assert done.stdout == f"{known + 2} games: 2 new, and {known - 1} kept that the index lacks\n"
    assert [line.rpartition(": ")[2] for line in done.stderr.splitlines()] == ["elsewhere", ".."]
    changed = find_listing("BSData/konflikt47")
    assert (changed.name, changed.retired, str(changed.released)) == ("Konflikt '47", True, "2026-05-02")
    assert find_listing("BSData/goat-wars_2").name == "Goat Wars 2"
    assert rows(client.get("/directory/?q=sheep")) == ["Sheep <b> & Co"]

    github.pages["/asset"] = index(listed("club/Cows"))
    program("directory")
    assert len(listings()) == known + 3


def test_a_refresh_reads_the_mirror_and_can_write_the_file_that_ships(program, github, settings, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(newer().decode().encode("utf-16"))
    settings.MIRROR = str(tmp_path)
    assert program("directory", "-o", tmp_path / "games.json").returncode == 0
    assert len(LISTINGS.validate_json((tmp_path / "games.json").read_bytes())) == len(shipped()) + 2
    assert (len(listings()), github.asked) == (len(shipped()), [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<html>Sign in to the wifi</html>", "this is not an index of games: Invalid JSON"),
        (index(), "repositories: this is not an index of games: List should have at least 1 item"),
        (index(listed("a/b", archived="perhaps")), "repositories[1].archived: this is not an index of games"),
    ],
)
def test_a_bad_index_is_refused_with_its_place_and_changes_nothing(program, tmp_path, data, cause):
    (tmp_path / "index.json").write_bytes(data)
    done = program("directory", "--from", tmp_path / "index.json")
    assert (done.returncode, len(listings())) == (2, len(shipped()))
    assert f"index.json: {cause}" in done.stderr


@pytest.mark.django_db
@pytest.mark.parametrize(
    "address", ["https://github.com/BSData/ronin/tree/master", "github.com/bsdata/Ronin"]
)
def test_a_pasted_address_finds_its_repository(address):
    assert [row.listing.repository for row in rows_for([], address)] == ["BSData/ronin"]
