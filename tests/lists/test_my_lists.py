from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.lists import tags, writer
from armybuilder.lists.models import ArmyList
from catalog.models import Game
from catalog.rules import Verdict
from tests.factories import ArmyListFactory
from tests.games import example


def names(client, path="/lists/", **query):
    return [each.name for each in client.get(path, query).context["page"]]


def test_my_lists_shows_only_mine_each_with_its_total_and_verdict(troop, stranger):
    page = troop.client.get("/lists/").content.decode()

    assert "475 / 500 points" in page
    assert troop.evaluation.verdict_text in page
    assert names(stranger) == []


def test_my_lists_are_searched_filtered_and_sorted(guest, troop, sappers):
    ArmyListFactory(owner=guest.player, army=replace(example("over-the-limit"), name="Éclaireurs"))

    assert names(guest) == ["Éclaireurs", "Veteran sappers", "Mixed troop"]
    assert names(guest, q="ECLAIR") == ["Éclaireurs"]
    assert names(guest, q="%") == []
    assert names(guest, game=Game.objects.get(slug="ae-wwii").pk) == ["Veteran sappers"]
    assert names(guest, sort="name") == ["Éclaireurs", "Mixed troop", "Veteran sappers"]
    assert names(guest, sort="total") == ["Éclaireurs", "Mixed troop", "Veteran sappers"]
    assert len(names(guest, sort="?", game="x", page="-3")) == 3


def test_my_lists_has_pages_and_no_query_per_list(guest, troop):
    with CaptureQueriesContext(connection) as one:
        guest.get("/lists/")
    queries_for_one = len(one)
    for number, each in enumerate(ArmyListFactory.create_batch(24, owner=guest.player)):
        tags.set_tags(each, [f"week {number}", "club"])

    with CaptureQueriesContext(connection) as many:
        assert len(names(guest)) == 20

    assert len(many) == queries_for_one
    assert len(names(guest, page=2)) == 5


def test_a_list_is_renamed_and_copied(guest, troop):
    guest.post(f"{troop.url}rename/", {"name": "Alpha"})
    guest.post(f"{troop.url}copy/")

    assert names(guest, sort="name") == ["Alpha", "Alpha (copy)"]


def test_a_deleted_list_waits_in_the_bin_and_comes_back_whole(guest, troop):
    guest.post(f"{troop.url}delete/")
    assert (names(guest), names(guest, "/lists/bin/")) == ([], ["Mixed troop"])
    assert guest.get(troop.url).status_code == 404

    guest.post(f"{troop.url}undelete/")

    assert names(guest) == ["Mixed troop"]
    assert troop.army == example("mixed-troop")


def test_only_a_list_in_the_bin_is_deleted_for_good(guest, troop):
    assert guest.post(f"{troop.url}destroy/").status_code == 404

    guest.post(f"{troop.url}delete/")
    guest.post(f"{troop.url}destroy/")

    assert not ArmyList.objects.exists()


@pytest.mark.parametrize(("days", "emptied"), [(29, 0), (31, 1)])
def test_the_bin_keeps_a_list_for_30_days(troop, days, emptied):
    ArmyList.objects.update(deleted_at=timezone.now() - timedelta(days=days))

    assert writer.empty_expired_bins() == emptied


def test_an_owner_with_too_many_lists_is_told(guest, troop, monkeypatch):
    monkeypatch.setattr(writer, "MOST_LISTS", 1)

    response = guest.post(f"{troop.url}copy/", follow=True)

    assert "Delete some first." in response.content.decode()
    assert ArmyList.objects.count() == 1


def tag(client, army_list, typed, **more):
    return client.post(f"{army_list.get_absolute_url()}rename/", {"tags": typed, **more}, follow=True)


def tags_of(army_list):
    return [each.name for each in army_list.tags.all()]


def test_lists_are_tagged_and_found_by_a_tag_in_any_spelling(guest, stranger):
    troop, sappers = (ArmyListFactory(owner=guest.player, army=a) for a in ("mixed-troop", "veteran-sappers"))
    tag(guest, troop, " Café night,, <b>league</b> , cafe NIGHT")
    page = tag(guest, sappers, "CAFE NIGHT").text

    assert (tags_of(troop), tags_of(sappers)) == (["<b>league</b>", "Café night"], ["Café night"])
    assert "<b>league" not in page
    assert names(guest, tag="cafe night") == ["Veteran sappers", "Mixed troop"]
    assert names(guest, tag="<b>league</b>") == names(guest, q="troop leag") == ["Mixed troop"]
    assert troop.versions.count() == 1
    assert tag(guest, troop, "club", shown="sort=name").redirect_chain == [("/lists/?sort=name", 302)]
    assert tag(stranger, troop, "mine").status_code == 404


def test_deleting_keeps_the_filters_and_one_in_use_is_not_folded_away(guest, troop, sappers):
    page = guest.post(f"{troop.url}delete/", {"shown": "verdict=legal"}, follow=True)
    assert page.redirect_chain == [("/lists/?verdict=legal", 302)]
    assert page.context["filters"].is_narrowed()
    assert not guest.get("/lists/?q=sappers&sort=name").context["filters"].is_narrowed()


def test_tags_go_with_the_owners_copy_alone_and_a_stale_page_leaves_them(guest, stranger):
    troop = ArmyListFactory(owner=guest.player)
    tag(guest, troop, "club")
    tag(guest, troop, "", name="Renamed", **{"was-tags": ""})
    guest.post(f"{troop.get_absolute_url()}copy/")
    stranger.post(f"/shared/{writer.share(troop, frozen=False).token}/copy/")

    assert [tags_of(each) for each in guest.player.lists.all()] == [["club"], ["club"]]
    assert tags_of(stranger.player.lists.get()) == []


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("x" * 31, "over 30 characters"),
        (",".join("abcdefghijk"), "10 tags at most"),
        ("a,b,c", "2 different"),
    ],
)
def test_tags_past_a_limit_are_refused_and_the_old_ones_stay(guest, monkeypatch, typed, error):
    monkeypatch.setattr(tags, "MOST_OF_A_PLAYER", 2)
    troop = ArmyListFactory(owner=guest.player)
    tag(guest, troop, "club")

    assert error in tag(guest, troop, typed).text
    assert tags_of(troop) == ["club"]


def test_the_verdict_is_a_filter_from_the_third_list_on(guest, troop, sappers):
    assert list(guest.get("/lists/").context["filters"].fields) == ["q", "game", "sort"]
    ArmyListFactory(owner=guest.player, army="over-the-limit")

    assert list(guest.get("/lists/").context["filters"].fields) == ["q", "game", "verdict", "sort"]
    for verdict in Verdict:
        assert names(guest, verdict=verdict.value) == [
            each.name for each in ArmyList.objects.all() if each.verdict is verdict
        ]
    assert example("over-the-limit").name in names(guest, verdict="illegal")
