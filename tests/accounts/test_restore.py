"""One upload brings everything back. The changed prices are made up."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone
from pydantic import ValidationError

from armybuilder.accounts import belongings
from armybuilder.accounts.archive import events, saving
from armybuilder.accounts.archive.layout import Choices, Manifest
from armybuilder.accounts.models import Player
from armybuilder.collection.models import Holding
from armybuilder.collection.writer import take_in
from armybuilder.events import entries
from armybuilder.events.models import Entry, Event
from armybuilder.lists import writer
from armybuilder.lists.tags import set_tags
from armybuilder.lists.updates import destinations
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.packs.files import read_pack
from catalog.formats.packs.mistakes import find_mistakes
from catalog.games import own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.importing import import_battlescribe
from catalog.games.publishing import freeze_draft, publish_draft, publish_pack
from catalog.games.rulebooks import rulebook_of
from catalog.jobs.models import Job
from catalog.jobs.upkeep import try_again
from catalog.models import Game
from tests.accounts.archives import download, files_in, restore, state_of
from tests.accounts.test_signing import sign_in
from tests.catalog.battlescribe.games import ROSTER, sample_files
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, EntryFactory, EventFactory, GameFactory, ResultFactory
from tests.games import example
from tests.hosting.rows import row_counts
from tests.lists.test_updates import changed_pack


def rename(army_list, name):
    writer.apply(
        army_list, lambda latest: writer.Change(replace(latest.army, name=name), f"Renamed to {name}")
    )
    army_list.refresh_from_db()


def list_on(revision, owner):
    army = replace(example("mixed-troop"), game=revision.game.slug)
    return ArmyListFactory(owner=owner, army=army, revision=revision)


def community_list(owner, game_owner=None, scout_cost=10):
    [imported] = import_battlescribe(sample_files(scout_cost), "test", game_owner and (lambda: game_owner.pk))
    army = read_roster(ROSTER).army(rulebook_of(imported.revision))
    return ArmyListFactory(owner=owner, army=army, revision=imported.revision)


def moved_away(client):
    """Their archive, and what it must bring back. The site then has nothing of theirs."""
    data, state = download(client), state_of(client.player)
    belongings.remove(client.player)
    return data, state


def made():
    return {
        table: count for table, count in row_counts().items() if not table.startswith(("jobs", "hosting"))
    }


def test_lists_come_back_with_their_notes_history_tags_results_and_bin(member, client):
    army = example("trap-in-each-detachment")
    force = replace(army.forces[0], picks=(replace(army.forces[0].picks[0], secret_note="The mill 🌾"),))
    army_list = ArmyListFactory(owner=member.player, army=replace(army, forces=(force,)))
    ResultFactory(army_list=army_list, note="Close")
    rename(army_list, "Взвод")
    set_tags(army_list, ["league"])
    link = writer.share(army_list, frozen=False)
    writer.move_to_bin(ArmyListFactory(owner=member.player))
    data, state = moved_away(member)

    said = restore(client, data)
    assert (said["back"], said["problems"]) == ("1 list, 1 list in the bin and 1 result", [])
    assert said["notes"] == ["Shared links do not come back. Make new ones under More → Share."]
    newcomer = Player.objects.get()
    assert state_of(newcomer) == state
    assert client.get(link.get_absolute_url()).status_code == 404
    restored = newcomer.lists.get(name="Взвод")
    client.post(f"{restored.get_absolute_url()}edit/undo")
    assert newcomer.lists.get(pk=restored.pk).name == army.name


def test_an_own_game_comes_back_with_the_revisions_in_use_and_its_unfinished_draft(member, guest):
    game = GameFactory(owner=member.player, visibility="link")
    list_on(game.current, member.player)
    publish_pack(game, own_games.renamed(changed_pack(), game.slug, game.name))
    game.units.update(name="Tried")
    list_on(freeze_draft(game), member.player)
    game.save_about({"name": "Club War II", "summary": ""})
    game.units.update(least_models=5, most_models=2)
    draft, current = draft_as_pack(game), game.current.content_hash
    assert any(find_mistakes(draft))
    data, state = moved_away(member)

    assert restore(guest, data)["back"] == "2 lists and 1 game"
    assert state_of(guest.player) == state
    game = guest.player.games.get()
    assert (game.name, game.visibility, game.current.content_hash) == ("Club War", "private", current)
    assert draft_as_pack(game) == draft == read_pack(files_in(data)["drafts/club-war.yaml"], as_draft=True)
    lists = guest.player.lists.order_by("created_at")
    assert [destinations(each.revision, each.owner_id) for each in lists] == [[game.current], []]


@pytest.mark.slow
def test_a_list_on_bundled_data_that_the_site_lacks_keeps_its_total_and_offers_the_sites(member, guest):
    bundled = Game.objects.get(handle="world-at-war")
    shipped, elsewhere = bundled.current, publish_pack(bundled, changed_pack())
    total = list_on(elsewhere, member.player).total
    member.post(f"{member.player.lists.get().get_absolute_url()}shopping/own/")
    data, state = moved_away(member)
    Game.objects.filter(pk=bundled.pk).update(current=shipped)
    elsewhere.delete()

    assert "This site has other data" in restore(guest, data)["notes"][0]
    assert state_of(guest.player) == state
    assert list(bundled.revisions.all()) == [shipped]
    assert guest.get("/").text.count("World at War</") == new_guest().get("/").text.count("World at War</")
    url = guest.player.lists.get().get_absolute_url()
    assert "newer data" in guest.get(url).text
    assert "You own all of it." in guest.get(f"{url}shopping/").text
    guest.post(f"{url}shopping/own/", {"painted": 1})
    assert guest.player.collections.get().game == bundled
    guest.post(f"{url}edit/update", {"revision": shipped.pk})
    assert guest.player.lists.get().revision == shipped
    assert guest.player.lists.get().total != total


@pytest.mark.parametrize("is_still_there", [True, False])
@pytest.mark.slow
def test_a_list_in_another_players_game_comes_back_on_it_or_on_a_private_copy(member, guest, is_still_there):
    game = GameFactory(visibility="link")
    list_on(game.current, member.player)
    data, state = moved_away(member)
    if not is_still_there:
        belongings.remove(game.owner)

    restore(guest, data)
    assert state_of(guest.player) == state
    now = guest.player.lists.get().revision.game
    assert (now == game, now.owner == guest.player) == (is_still_there, not is_still_there)
    assert guest.get(now.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("whose", ["own", "the site's", "another's"])
@pytest.mark.slow
def test_community_data_comes_back_in_each_revision(member, guest, stranger, whose):
    uploader = {"own": member.player, "another's": stranger.player}.get(whose)
    totals = {community_list(member.player, uploader, cost).total for cost in (10, 12)}
    data, state = moved_away(member)
    Game.objects.filter(origin="battlescribe").delete()

    assert restore(guest, data)["problems"] == []
    assert (state_of(guest.player), len(totals)) == (state, 2)
    game, newest = guest.player.games.get(), guest.player.lists.latest("created_at")
    assert (game.visibility, game.current) == ("private", newest.revision)
    assert guest.get(f"{game.get_absolute_url()}about/").status_code == 200
    named = sample_files()[0].name in game.current.report["file_names"]
    assert named == (whose != "another's")


@pytest.mark.slow
def test_where_only_staff_may_import_a_restore_adds_no_community_data(member, guest, settings):
    community_list(member.player)
    community_list(member.player, scout_cost=12)
    data, _ = moved_away(member)
    Game.objects.get(origin="battlescribe").revisions.earliest("pk").delete()
    settings.STAFF_ONLY_IMPORTS = True

    said = restore(guest, data)
    assert said["back"] == "1 list"
    assert "only staff can add community games" in said["problems"][0]
    assert not guest.player.games.exists()


@pytest.mark.slow
def test_an_own_upload_that_is_refused_leaves_its_lists_to_the_sites_copy(guest, stranger, settings):
    community_list(guest.player, guest.player)
    [sites] = import_battlescribe(sample_files(), "test")
    settings.STAFF_ONLY_IMPORTS = True
    assert "only staff" in restore(stranger, download(guest))["problems"][0]
    assert stranger.player.lists.get().revision == sites.revision


@pytest.mark.slow
def test_a_list_for_anothers_event_keeps_its_limit_and_says_how_its_verdict_changed(guest, stranger):
    event = EventFactory(rules={"limits": {"points": Decimal(600)}, "banned": ("m12-longstreet",)})
    writer.create(guest.player.pk, event.revision, example("mixed-troop"), "Started", event=event)
    [note] = restore(stranger, download(guest))["notes"]
    assert "It was “Not legal · " in note
    assert ", and is now “Legal" in note
    assert "475" not in note
    assert stranger.player.lists.get().event is None

    entrant = new_guest()
    EntryFactory(event=event, player=entrant.player)
    assert restore(entrant, download(guest))["notes"] == []
    assert entrant.player.lists.get().event == event


def test_events_entries_and_collections_come_back(member, guest):
    deadline = timezone.now() + timedelta(days=3)
    event = EventFactory(
        organiser=member.player, rules={"most_copies": 1}, deadline=deadline, notes="Bring dice"
    )
    theirs = EntryFactory(event=event, player_name="Zoë")
    entries.decide(theirs, 1, 1, Entry.Status.RETURNED, "Too many walkers")
    EntryFactory(event=event, player=member.player, player_name="Marta")
    entries.enter_for(event, "Walk-in", example("mixed-troop"), event.revision)
    writer.create(member.player.pk, event.revision, example("mixed-troop"), "Started", event=event)
    EntryFactory(event__name="Another's", player=member.player)
    take_in(
        member.player.pk,
        event.revision.game,
        "world-at-war",
        "WaW",
        [Holding(name="Goats", owned=9, painted=4)],
    )
    columns = (
        "player_name",
        "status",
        "comment",
        "handed_in_at",
        "total_text",
        "problems",
        "is_by_organiser",
    )
    table = list(event.entries.values_list(*columns))
    data, state = moved_away(member)

    assert restore(guest, data)["back"] == "2 lists, 1 collection and 1 event"
    back = Event.objects.organised_by(guest.player.pk).get()
    assert (back.rules, back.deadline, back.notes) == (event.rules, deadline, "Bring dice")
    assert {back.token, back.organiser_token}.isdisjoint({event.token, event.organiser_token})
    assert list(back.entries.values_list(*columns)) == table
    assert guest.player.entries.get().player_name == "Marta"
    assert state_of(guest.player)[0] == state[0]
    assert guest.player.lists.get(event=None).name == "Mixed troop (as handed in)"
    collection = guest.player.collections.get(game=event.revision.game)
    assert collection.holdings.values_list("name", "owned", "painted").get() == ("Goats", 9, 4)


@pytest.fixture
def full(guest):
    """A guest who has one of everything."""
    game = GameFactory(owner=guest.player)
    ResultFactory(army_list=list_on(game.current, guest.player))
    community_list(guest.player, guest.player)
    EntryFactory(event__organiser=guest.player)
    EntryFactory(player=guest.player)
    take_in(guest.player.pk, game, game.slug, game.name, [Holding(name="Goats", owned=9)])
    return guest


@pytest.mark.slow
def test_restoring_again_doubles_nothing_even_after_signing_in(full, member):
    data, before = download(full), made()
    said = restore(full, data)
    assert (said["back"], said["here"]) == ("", "2 lists, 2 games, 1 collection and 1 event")
    assert (made(), said["notes"]) == (before, [])

    elsewhere = new_guest()
    restore(elsewhere, data)
    sign_in(elsewhere)
    before = made()
    assert restore(elsewhere, data)["back"] == ""
    assert made() == before


@pytest.mark.slow
def test_work_that_is_newer_than_the_archive_stays(full):
    data, game = download(full), full.player.games.get(slug="club-war")
    army_list = full.player.lists.get(revision__game=game)
    rename(army_list, "Newer")
    game.units.update(name="Newer")
    publish_draft(game)
    Holding.objects.update(owned=2)
    Entry.objects.filter(event__organisers__player=full.player).delete()
    state, before = state_of(full.player), made()

    assert restore(full, data)["notes"] == [
        "Your game “Club War” differs from the archive’s, and stays as it is here.",
        "You have changed “Newer” since, so it stays as it is here.",
    ]
    assert (state_of(full.player), made()) == (state, before)
    assert (game.units.get().name, Holding.objects.get().owned) == ("Newer", 2)


@pytest.mark.slow
def test_a_list_that_was_edited_on_another_site_catches_up_as_one_edit(guest, stranger):
    ArmyListFactory(owner=guest.player)
    restore(stranger, download(guest))
    rename(stranger.player.lists.get(), "Later")
    data = download(stranger)

    assert [restore(guest, data)["back"] for _ in range(2)] == ["1 list", ""]
    army_list = guest.player.lists.get()
    assert (army_list.name, army_list.version, army_list.newest().undo_to) == ("Later", 2, 1)


@pytest.mark.slow
def test_two_games_with_one_id_stay_two(guest, member):
    list_on(GameFactory(owner=guest.player).current, guest.player)
    other = GameFactory(owner=member.player, pack=own_games.renamed(changed_pack(), "club-war"))
    restore(member, download(guest))
    assert state_of(member.player) == state_of(guest.player)
    assert member.player.games.filter(slug="club-war").count() == 2
    assert other.revisions.count() == 1


@pytest.mark.slow
def test_a_long_history_keeps_its_newest_versions_and_those_that_were_played(guest, stranger, monkeypatch):
    monkeypatch.setattr(saving, "MOST_VERSIONS", 2)
    army_list = ResultFactory(army_list__owner=guest.player).army_list
    for name in "ABC":
        rename(army_list, name)
    restore(stranger, download(guest))
    restored = stranger.player.lists.get()
    assert [each.number for each in restored.versions.all()] == [4, 3, 1]
    assert restored.results.get().version.number == 1
    assert restored.stored == sum(each.size for each in restored.versions.all())


@pytest.mark.slow
def test_quotas_hold_and_each_thing_past_one_is_named(full, stranger, monkeypatch):
    monkeypatch.setattr(own_games, "MOST_GAMES", 0)
    monkeypatch.setattr(events, "MOST_EVENTS", 0)
    monkeypatch.setattr(writer, "MOST_LISTS", 1)
    said = restore(stranger, download(full))
    assert said["back"] == "1 list, 1 game and 1 collection"
    assert [each.partition(":")[0] for each in said["problems"]] == [
        "The game “Club War”",
        "The event “Winter Walkers”",
        "The list “Mixed troop”",
        "The list “Mixed troop (as handed in)”",
    ]


class Killed(BaseException):
    pass


@pytest.mark.slow
def test_a_restore_whose_worker_dies_is_finished_by_the_next(full, stranger, queued, monkeypatch):
    def die(*_):
        raise Killed

    data = download(full)
    assert "data/events/1.jsonl" in files_in(data)
    restore(stranger, data)
    assert "Another of your archives" in restore(stranger, data)["error"]
    with monkeypatch.context() as patch:
        patch.setattr(entries, "restore", die)
        queued()
    Job.objects.update(state="running", finished_at=None)
    try_again(Job.objects.all())
    queued()

    assert Job.objects.get().result["problems"] == []
    assert Event.objects.organised_by(stranger.player.pk).get().entries.count() == 1
    assert (stranger.player.lists.count(), stranger.player.games.count()) == (3, 2)


_FLOODED = {"id": "a", "name": "A", "format": "pack", "revisions": [{}] * 2000}


@pytest.mark.parametrize(
    ("record", "data"),
    [
        (
            Manifest,
            {
                "format": 1,
                "games": [_FLOODED] * 9,
            },
        ),
        (Choices, {"list_file": {}, "marks": [0] * 2000}),
    ],
)
def test_a_flood_of_mistakes_is_not_collected(record, data):
    with pytest.raises(ValidationError) as caught:
        record.model_validate(data)
    assert caught.value.error_count() <= 2
