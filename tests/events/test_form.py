"""Making, copying and changing an event."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from armybuilder.events import entries, times
from armybuilder.events.models import Entry, Event
from armybuilder.events.wording import changed_lines, names_in
from catalog.formats.packs.schema import Pack
from catalog.games.publishing import publish_pack
from catalog.rules import EventRules
from tests import battlescribe_xml
from tests.factories import EntryFactory, EventFactory, GameFactory
from tests.games import example, packs
from tests.hosting.forms import Form, browser, shown

NEW = "/events/new/world-at-war/"
RULES = b"""\
format: 1
event: Winter Walkers
game: world-at-war
year: 1942
limits:
  points: 500
house_limits:
  support: 1
banned:
  - m12a1e1
most_copies: 2
write_ins: false
"""


def made(tab, **typed):
    return Form(tab, NEW, "Make the event", **{"name": "Cup", "time_zone": "UTC", **typed}).send(tab)


def editing(tab, event, **typed):
    return Form(tab, f"/events/{event.pk}/edit/", "Save", **typed)


def test_a_newcomer_makes_an_event_with_the_games_own_rules(site):
    tab = browser()
    rules = {
        "limit-cost:points": "1,000",
        "year": "1943",
        "house-0": "support",
        "most-0": "1",
        "ban": "m12a1e1",
    }
    page = shown(tab, made(tab, **rules))
    assert "Limit 1000 points Year 1943 House limits At most 1 Support Banned M12A1E1" in page
    assert (
        f"/events/join/{Event.objects.get().token}/" in tab.get(Event.objects.get().get_absolute_url()).text
    )


@pytest.mark.parametrize(
    ("clock", "moment"),
    [("2031-03-29T19:00", (2031, 3, 29, 18)), ("2031-03-30T19:00", (2031, 3, 30, 17))],
)
def test_a_deadline_is_on_the_organisers_clock(tab, clock, moment):
    made(tab, deadline=clock, time_zone="Europe/Berlin")
    event = Event.objects.get()
    assert event.deadline == event.reveal_at == datetime(*moment, tzinfo=UTC)
    assert event.deadline_text.endswith("19:00 (Berlin time)")
    assert editing(tab, event).fields["deadline"] == [clock]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"deadline": "2031-03-30T02:30"}, "The clocks go forward then, and skip 02:30"),
        ({"deadline": "2031-10-26T02:30"}, "so 02:30 comes twice"),
        ({"deadline": "2001-01-01T12:00"}, "That time has passed"),
        ({"deadline": "0001-01-01T00:00"}, "Choose a year from 2000"),
        ({"reveal": "time"}, "Say when"),
        ({"house-0": "support"}, "Say how many"),
    ],
)
def test_a_mistake_is_named_and_the_form_keeps_its_answers(tab, typed, said):
    response = made(tab, time_zone="Europe/Berlin", ban="m12a1e1", **typed)
    assert said in response.text
    assert 'value="m12a1e1" checked' in response.text
    assert not Event.objects.exists()


def test_a_deadline_that_reveals_or_hides_the_lists_says_so(tab, event):
    for deadline, said in (
        ("2020-01-01T19:00", "are now revealed"),
        ("2099-01-01T19:00", "are hidden again"),
    ):
        assert said in shown(tab, editing(tab, event, deadline=deadline, reveal="deadline").send(tab))


def test_bans_are_found_by_name(tab):
    response = Form(tab, NEW, "Search", find="longstret").send(tab)
    assert 'value="m12-longstreet"' in response.text


def test_all_that_a_search_finds_is_banned_though_only_the_first_are_shown(tab, monkeypatch):
    monkeypatch.setattr("armybuilder.events.event_form.MOST_FOUND", 2)
    found = Form(tab, NEW, "Search", name="Cup", time_zone="UTC", find="m12").send(tab)
    assert "These are the first 2" in found.text

    ticked = Form(tab, NEW, "Ban every model found: 2", response=found).send(tab)
    Form(tab, NEW, "Make the event", response=ticked).send(tab)

    assert set(Event.objects.get().rules.banned) == {"m12a1", "m12a2"}
    lifted = Form(tab, NEW, "Search", response=ticked, search="ban-none").send(tab)
    assert lifted.context["form"].bans == []


def test_a_change_to_many_bans_names_only_those_that_differ(event):
    old, new = Event(revision=event.revision), Event(revision=event.revision)
    old.rules, new.rules = (replace(event.rules, banned=(*"abcdefghijk", last)) for last in "YZ")

    assert changed_lines(old, new) == [("Banned", "Y; 11 that stay banned", "Z; 11 that stay banned")]


def test_a_rules_file_is_loaded_and_comes_back_the_same(tab):
    loaded = Form(tab, "/events/new/", "Load it", rules=("cup.yaml", RULES)).send(tab)
    Form(tab, NEW, "Make the event", response=loaded, time_zone="UTC").send(tab)
    event = Event.objects.get()
    downloaded = tab.get(f"/events/join/{event.token}/rules.yaml").content.decode().splitlines()
    assert [each.strip() for each in downloaded if "revision" not in each] == [
        each.strip() for each in RULES.decode().splitlines()
    ]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [(b"m12a1e1", b"m13", "cup.yaml: line 10"), (b"world-at-war", b"ae-wwii", "for another game")],
)
def test_a_wrong_rules_file_is_refused_with_its_line(tab, old, new, said):
    response = Form(tab, NEW, "Load it", name="Typed", rules=("cup.yaml", RULES.replace(old, new))).send(tab)
    assert said in response.text
    assert 'value="Typed"' in response.text


@pytest.mark.parametrize(
    ("day", "today", "next_day"),
    [
        (date(2031, 3, 7), date(2031, 3, 1), date(2031, 4, 4)),  # The first Friday.
        (date(2031, 1, 31), date(2031, 2, 1), date(2031, 2, 28)),  # A fifth becomes the last.
        (date(2030, 12, 6), date(2031, 3, 8), date(2031, 4, 4)),
    ],
)
def test_next_month_is_on_the_same_day_of_the_week(day, today, next_day):
    assert day + times.days_to_next_month(day, today) == next_day


def test_a_copy_has_the_rules_and_the_clock_time_and_no_lists(tab):
    made(tab, deadline="2031-03-07T19:00", time_zone="Europe/London", ban="m12a1e1")
    first = EntryFactory(event=Event.objects.get()).event
    Form(tab, f"/events/{first.pk}/copy/", "Make the event").send(tab)
    second = Event.objects.exclude(pk=first.pk).get()
    assert second.deadline == datetime(2031, 4, 4, 18, tzinfo=UTC)
    assert (second.rules, second.entries.count()) == (first.rules, 0)
    assert second.token != first.token


def test_new_rules_show_whose_lists_they_break_before_they_apply(tab, event, entry):
    EntryFactory(event=event, player_name="Tom", army="lone-walker")
    entries.decide(entry, 1, 1, Entry.Status.APPROVED)
    preview = tab.get(editing(tab, event, **{"limit-cost:points": "474"}).send(tab).url).url
    page = shown(tab, tab.get(preview))
    assert "This would break 1 of 2 lists" in page
    assert "No longer legal Marta" in page
    assert "It will need approving again" in page
    assert Event.objects.get().rules.limits == {}

    Form(tab, preview, "Apply").send(tab)
    entry.refresh_from_db()
    assert (entry.verdict, entry.status, entry.rules_version) == ("illegal", "waiting", 2)


def test_a_list_that_comes_after_the_preview_gets_a_new_preview(tab, event, entry):
    apply = Form(tab, editing(tab, event, **{"limit-cost:points": "10"}).send(tab).url, "Apply")
    EntryFactory(event=event)
    assert "This would break 2 of 2 lists" in shown(tab, apply.send(tab))
    assert Event.objects.get().rules_version == 1


def test_newer_data_is_previewed_and_the_frozen_list_is_kept(tab):
    game = GameFactory(owner=tab.player)
    event = EventFactory(organiser=tab.player, revision=game.current)
    entry = EntryFactory(event=event, army=replace(example("lone-walker"), game=game.slug))
    data = packs()["world-at-war"].model_dump_json(exclude_defaults=True)
    dearer = Pack.model_validate_json(re.sub(r'"cost":"?110"?', '"cost":1110', data))
    publish_pack(game, dearer.model_copy(update={"id": game.slug}))
    game.refresh_from_db()
    preview = editing(tab, event, revision=game.current.content_hash).send(tab).url
    assert "This would break 1 of 1 list" in shown(tab, tab.get(preview))
    Form(tab, preview, "Apply").send(tab)
    after = Entry.objects.get()
    assert (after.total, after.choices, after.revision) == (entry.total + 1000, entry.choices, entry.revision)


def test_notes_are_saved_with_no_preview_and_no_organiser_overwrites_another(tab, event, entry):
    one, other = editing(tab, event, notes="Bring dice"), editing(tab, event, notes="Bring tape")
    assert one.send(tab).url == event.get_absolute_url()
    assert "changed somewhere else meanwhile" in other.send(tab).text
    assert Event.objects.values_list("notes", "rules_version").get() == ("Bring dice", 1)


def test_judging_again_is_a_job_whose_progress_the_table_shows(tab, event, entry, queued):
    job = editing(tab, event, **{"limit-cost:points": "10"}).send(tab).url
    queued()
    page = shown(tab, Form(tab, job, "Apply").send(tab))
    assert "being judged by the new rules" in page
    assert "To be judged again" in page
    assert tab.get(f"/events/{event.pk}/table.csv").status_code == 302
    queued()
    assert "/ 10 points Not legal" in shown(tab, tab.get(event.get_absolute_url()))
    assert Event.objects.get().rules.limits == {"points": Decimal(10)}


def test_a_player_organises_only_so_many_events(tab, event, monkeypatch):
    monkeypatch.setattr("armybuilder.events.organising.MOST_EVENTS", 1)
    assert "which is the most" in made(tab).text


def test_a_ban_says_where_it_holds_if_a_namesake_is_allowed():
    def unit(key):
        gun = {"id": f"{key}-gun", "name": "Gun", "type": "upgrade"}
        return {"id": key, "name": key.title(), "type": "unit", "selectionEntries": [gun]}

    game = battlescribe_xml.rulebook({"selectionEntries": [unit("tank"), unit("truck")]}, {})

    def said(*banned):
        return list(names_in(EventRules(game=game.id, banned=banned), game, {"old": "Old gun"}).values())

    assert said("tank-gun", "old") == ["Gun in Tank", "Old gun"]
    assert said("tank-gun", "truck-gun") == ["Gun", "Gun"]
