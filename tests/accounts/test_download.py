import json
from dataclasses import replace

from armybuilder.lists import writer
from armybuilder.lists.opening import open_list
from catalog.formats.packs.files import read_pack
from catalog.games.publishing import freeze, make_current, publish_draft
from catalog.models import Game, Revision
from tests.accounts.archives import download, files_in
from tests.factories import ArmyListFactory, EntryFactory, EventFactory, GameFactory
from tests.games import example


def downloaded(client):
    """The files that are for people."""
    files = files_in(download(client))
    assert b"Restore from a download" in files.pop("README.txt")
    assert json.loads(files.pop("manifest.json"))["format"] == 1
    return {name: data for name, data in files.items() if not name.startswith("data/")}


def named(name, owner):
    return ArmyListFactory(owner=owner, army=replace(example("mixed-troop"), name=name))


def test_the_download_has_every_list_and_game_of_mine_and_nothing_else(member, stranger):
    troop = named("Troop", member.player)
    writer.move_to_bin(named("Old", member.player))
    game = GameFactory(owner=member.player)
    named("Theirs", stranger.player)
    GameFactory(owner=stranger.player)

    files = downloaded(member)
    assert set(files) == {"account.json", "lists/troop.yaml", "bin/old.yaml", "games/club-war.yaml"}
    assert json.loads(files["account.json"])["email"] == "marta@example.com"
    assert open_list(files["lists/troop.yaml"], "troop").evaluate().total == troop.total
    assert read_pack(files["games/club-war.yaml"]).content_hash() == game.current.content_hash


def test_a_guest_gets_their_lists_with_secret_notes(guest):
    army = example("trap-in-each-detachment")
    force = replace(army.forces[0], picks=(replace(army.forces[0].picks[0], secret_note="The mill"),))
    ArmyListFactory(owner=guest.player, army=replace(army, forces=(force,)))
    [content] = downloaded(guest).values()
    assert b"The mill" in content


def test_awkward_and_repeated_names_each_get_a_safe_file(guest):
    for name in ("Troop", "troop!", "Troop 2", "../../etc/passwd", "???", "Взвод", "AUX"):
        named(name, guest.player)
    stems = ["troop", "troop-2", "troop-2-2", "etcpasswd", "list", "взвод", "aux_"]
    assert set(downloaded(guest)) == {f"lists/{stem}.yaml" for stem in stems}


def test_unpublished_work_on_a_game_comes_as_a_draft(guest):
    GameFactory(owner=guest.player).units.update(name="Renamed")
    files = downloaded(guest)
    assert b"name: Renamed" in files["drafts/club-war.yaml"]
    assert b"name: Renamed" not in files["games/club-war.yaml"]


def test_an_imported_game_comes_as_its_battlescribe_data(guest):
    game = Game.objects.create(slug="theirs", owner=guest.player, origin=Game.Origin.BATTLESCRIBE)
    make_current(game, freeze(game, Revision.Format.BATTLESCRIBE, "0" * 64, b"PK\0\xff", []))
    assert downloaded(guest) == {"games/theirs.zip": b"PK\0\xff"}


def test_the_download_has_nothing_that_its_player_may_not_read_and_no_link(guest, stranger):
    game = GameFactory(owner=stranger.player, visibility="link")
    army = replace(example("mixed-troop"), game=game.slug)
    link = writer.share(ArmyListFactory(owner=guest.player, army=army), frozen=False)
    game.units.update(name="Published later")
    publish_draft(game)
    game.units.update(name="Never published")
    own, theirs = EventFactory(organiser=guest.player, name="Mine"), EventFactory(name="Theirs")
    EntryFactory(event=own, player_name="My entrant")
    EntryFactory(event=theirs, player=guest.player, player_name="Myself")
    EntryFactory(event=theirs, player_name="A rival")

    files = files_in(download(guest))
    assert b"My entrant" in files["events/mine/event.json"]
    assert b"Myself" in files["entries/theirs.json"]
    text = b"".join(files.values()).decode()
    tokens = (link.token, game.handle, own.token, own.organiser_token, theirs.token, theirs.organiser_token)
    assert [each for each in ("Published later", "Never published", "A rival", *tokens) if each in text] == []
