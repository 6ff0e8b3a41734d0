"""Every form takes effect once, and then shows its result."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from armybuilder.accounts.models import Player
from armybuilder.accounts.visitors import COOKIE
from armybuilder.hosting import receipts
from armybuilder.hosting.models import Receipt
from armybuilder.hosting.tidying import tidy
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from armybuilder.lists.pastes import Paste, keep
from catalog.formats.list_files import write_list_file
from catalog.formats.list_texts.writing import write_short
from catalog.formats.packs.files import write_pack
from catalog.games.publishing import load_bundled_games
from catalog.models import Game
from catalog.rules import Pick, WriteIn
from tests.accounts.archives import download
from tests.accounts.conftest import PASSWORD
from tests.battlescribe_xml import repository
from tests.catalog.battlescribe.games import sample_files
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, CollectionFactory, GameFactory, PlayerFactory, ResultFactory
from tests.games import evaluated, example, packs
from tests.hosting.forms import Form, browser, shown
from tests.hosting.test_routes import OURS, Owner, every_row, send, undone

NEW_PASSWORD = {
    "old_password": PASSWORD,
    "new_password1": "another long one",
    "new_password2": "another long one",
}
SIGN_UP = {"username": "marta", "password1": PASSWORD, "password2": PASSWORD}
FROM_ANOTHER_SITE = {"Sec-Fetch-Site": "cross-site"}
NOT_WALKED = {
    "lists:edit": "an edit's key is kept on the version that it makes",
    "play:opponent": "it changes nothing",
    "play:code": "a version has one frozen link: see tests/play",
    "play:add-result": "a result has its game's key: see tests/play",
    "editor:limit-preview": "it changes nothing",
    "events:find": "it changes nothing",
    "events:find-for-new": "it changes nothing",
    "events:choose-game": "it only fills in a form",
    "events:download": "it joins the job that runs, and changes nothing",
    "lists:install": "it joins the job that runs, or finds the game: see tests/lists/test_pasting.py",
    "catalog:install": "it joins the job that runs, or finds the game: see tests/catalog/directory",
}


def list_file():
    return "troop.yaml", write_list_file(example("mixed-troop"), "").encode()


def forms_of(owner, tab):
    """By route: how to get the form, filled in so that it changes something."""
    game, home = f"/editor/games/{owner.game.handle}/", owner.list.get_absolute_url()
    unit, name = f"{game}edit/units/combat-engineers/", owner.player.username

    collection = f"/collection/games/{owner.game.handle}/"

    def signed_out(*arguments, **typed):
        tab.cookies = new_guest().cookies
        return Form(tab, *arguments, **typed)

    def new_password():
        uid, token = urlsafe_base64_encode(b"%d" % owner.player.pk), default_token_generator.make_token
        address = f"/accounts/reset/{uid}/{token(Player.objects.get(pk=owner.player.pk))}/"
        return signed_out(address, "", **NEW_PASSWORD)

    def as_staff(*arguments, **typed):
        tab.force_login(PlayerFactory(is_staff=True, is_superuser=True))
        return Form(tab, *arguments, **typed)

    def write_in():
        army = example("veteran-sappers")
        pick = Pick("", write_in=WriteIn("Goat"))
        army = replace(army, forces=(replace(army.forces[0], picks=(pick,)),))
        army_list = ArmyListFactory(owner=owner.player, army=army)
        uid = army_list.newest().army.forces[0].picks[0].uid
        return Form(tab, f"{army_list.get_absolute_url()}keep/{uid}/", "Save the unit")

    def with_a_changed_draft(*arguments):
        owner.game.units.filter(slug="combat-engineers").update(name="Renamed")
        return Form(tab, *arguments)

    def spreadsheet():
        preview = Form(tab, f"{game}spreadsheets/", "", text="Weapon\nPike").send(tab)
        return Form(tab, f"{game}spreadsheets/", "Import", response=preview)

    def book_pages():
        return Form(tab, "/editor/book/", "", game="new", text="Weapon\tRange\tDamage\nPike\t2\t3")

    def second_unit():
        return Form(tab, Form(tab, unit, "Duplicate").send(tab).url, "Move up")

    def after_an_edit(button):
        Form(tab, unit, "Save", name="Renamed").send(tab)
        if button == "Redo":
            Form(tab, game, "Undo").send(tab)
        return Form(tab, game, button)

    def shared_game():
        tab.get(GameFactory(visibility="link").get_absolute_url())
        return Form(tab, "/", "Hide")

    def played():
        ResultFactory(army_list=owner.list)
        return Form(tab, f"{home}record/", "Remove this game")

    def counts():
        preview = Form(tab, f"{collection}spreadsheet/", "Preview", text="Unit,Owned\nGoats,3").send(tab)
        return Form(tab, f"{collection}spreadsheet/", "Import", response=preview)

    def kept_counts():
        address = f"/collection/{CollectionFactory(owner=owner.player).pk}/"
        return Form(tab, address, "Move", game=owner.game.handle)

    def eligibility():
        form = Form(tab, f"{game}eligibility/", "Save")
        form.fields = {key: value for key, value in form.fields.items() if not key.startswith("order-")}
        return form

    def new_rules():
        return Form(tab, Form(tab, f"{event}edit/", "Save", most_copies="1").send(tab).url, "Apply")

    def unjudged():
        owner.event.entries.update(rules_version=0)
        return Form(tab, event, "Judge")

    event, troop = owner.event.get_absolute_url(), list_file()
    entry, invited = f"{event}lists/{owner.entry.pk}/", f"/events/organise/{owner.event.organiser_token}/"
    invitation, entering = f"/events/join/{owner.event.token}/", f"/lists/{owner.for_event.pk}/event/"

    def under_new_rules():
        type(owner.event).objects.update(rules_version=2)
        return Form(tab, f"{entering}changes/", "Carry on")

    pack = write_pack(packs()["world-at-war"].model_copy(update={"id": "other-war"}))
    return {
        "catalog:import": lambda: Form(tab, "/import/", "", files=repository(sample_files())),
        "example": lambda: Form(tab, "/", "Example list"),
        "forget-game": shared_game,
        "accounts:sign-up": lambda: signed_out("/accounts/sign-up/", "", **SIGN_UP),
        "accounts:sign-in": lambda: signed_out("/accounts/sign-in/", "", username=name, password=PASSWORD),
        "accounts:sign-out": lambda: Form(tab, "/accounts/", "Sign out"),
        "accounts:admin-sign-out": lambda: as_staff("/admin/", "Log out"),
        "accounts:password": lambda: Form(tab, "/accounts/password/", "", **NEW_PASSWORD),
        "accounts:email": lambda: Form(tab, "/accounts/email/", "", email="a@example.com", password=PASSWORD),
        "accounts:reset": lambda: Form(tab, "/accounts/reset/", "", email=owner.player.email),
        "accounts:new-password": new_password,
        "accounts:restore": lambda: signed_out(
            "/accounts/restore/", "", file=("a.zip", download(owner.client))
        ),
        "accounts:delete": lambda: Form(tab, "/accounts/delete/", "", password=PASSWORD),
        "admin:auth_group_add": lambda: as_staff("/admin/auth/group/add/", "Save", name="Judges"),
        "editor:new": lambda: Form(tab, "/editor/new/", "", name="Goats", factions="Red", stats="Move"),
        "editor:import": lambda: Form(tab, "/editor/import/", "", file=("war.yaml", pack.encode())),
        "editor:copy": lambda: Form(tab, f"{game}copy/", ""),
        "editor:sharing": lambda: Form(tab, f"{game}sharing/", "Save", visibility="link"),
        "editor:delete-game": lambda: Form(tab, f"{game}delete/", ""),
        "editor:about": lambda: Form(tab, f"{game}about/", "Save", name="Renamed"),
        "editor:try": lambda: with_a_changed_draft(game, "Try"),
        "editor:publish": lambda: with_a_changed_draft(f"{game}publish/", "Publish"),
        "editor:undo": lambda: after_an_edit("Undo"),
        "editor:redo": lambda: after_an_edit("Redo"),
        "editor:discard": lambda: with_a_changed_draft(f"{game}discard/", "Discard"),
        "editor:eligibility": eligibility,
        "editor:spreadsheet": spreadsheet,
        "editor:read-book": book_pages,
        "editor:book": lambda: Form(tab, book_pages().send(tab).url, "Accept all"),
        "editor:add": lambda: Form(tab, f"{game}add/factions/", "Save", name="Goats"),
        "editor:edit": lambda: Form(tab, unit, "Save", name="Renamed"),
        "editor:delete": lambda: Form(tab, f"{game}delete/units/combat-engineers/", "Delete"),
        "editor:move": second_unit,
        "editor:duplicate": lambda: Form(tab, unit, "Duplicate"),
        "lists:import": lambda: Form(tab, "/lists/import/", "", file=list_file()),
        "lists:review": lambda: Form(
            tab, keep(Paste(write_short(evaluated("mixed-troop")).encode())), "Save"
        ),
        "lists:new": lambda: Form(tab, "/lists/new/world-at-war/?unit=m12-longstreet", "Start"),
        "lists:rename": lambda: Form(tab, "/lists/", "Save", name="Renamed"),
        "lists:copy": lambda: Form(tab, "/lists/", "Copy"),
        "lists:delete": lambda: Form(tab, "/lists/", "Delete"),
        "lists:undelete": lambda: Form(tab, "/lists/bin/", "Restore"),
        "lists:destroy": lambda: Form(tab, "/lists/bin/", "Delete"),
        "lists:keep": write_in,
        "lists:share": lambda: Form(tab, f"{home}share/", "Freeze"),
        "lists:revoke": lambda: Form(tab, f"{owner.link.army_list.get_absolute_url()}share/", "Revoke"),
        "events:new": lambda: Form(tab, "/events/new/ae-wwii/", "Make", name="Cup", time_zone="UTC"),
        "events:copy": lambda: Form(tab, f"{event}copy/", "Make"),
        "events:edit": lambda: Form(tab, f"{event}edit/", "Save", notes="Bring dice"),
        "events:trial": new_rules,
        "events:judge": unjudged,
        "events:reveal": lambda: Form(tab, f"{event}reveal/", "Reveal"),
        "events:delete": lambda: Form(tab, f"{event}delete/", "Delete"),
        "events:invite": lambda: Form(tab, f"{event}invite/", "Replace"),
        "events:organisers": lambda: Form(tab, f"{event}organisers/", "Cancel"),
        "events:accept": lambda: signed_out(invited, "Become", name="Tom"),
        "events:enter": lambda: Form(tab, f"{event}lists/new/", "Enter", name="Tom", file=troop),
        "events:replace": lambda: Form(tab, f"{entry}replace/", "Replace", file=troop),
        "events:list-copy": lambda: Form(tab, owner.entry.get_absolute_url(), "Copy"),
        "events:review": lambda: Form(tab, entry, "Approve"),
        "enter:new": lambda: Form(tab, f"{invitation}new/", "Start"),
        "enter:choose": lambda: Form(tab, f"{invitation}use/", "Check", file=list_file()),
        "enter:use": lambda: Form(tab, f"{invitation}use/{ArmyListFactory(owner=owner.player).pk}/", "copy"),
        "enter:hand-in": lambda: Form(tab, entering, "Hand in", name="Marta"),
        "enter:withdraw": lambda: Form(tab, invitation, "Withdraw"),
        "enter:new-rules": under_new_rules,
        "enter:leave": lambda: Form(tab, entering, "Take it out"),
        "play:remove-result": played,
        "collection:count": lambda: Form(tab, collection, "One more owned"),
        "collection:change": lambda: Form(tab, f"{collection}change/?name={name}", "Remove"),
        "collection:spreadsheet": counts,
        "collection:move": kept_counts,
        "collection:delete": lambda: Form(tab, f"/collection/{owner.collection.pk}/delete/", "Delete"),
        "collection:own-all": lambda: Form(tab, f"{home}shopping/", "I own all this"),
        "lists:shared-copy": lambda: signed_out(owner.link.get_absolute_url(), "Copy"),
    }


@pytest.mark.slow
def test_every_form_takes_effect_once_and_then_shows_its_result(site, settings, mailoutbox, subtests):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://lists.example.org"
    owner, tab = Owner(), browser()

    def state():
        return every_row(), len(mailoutbox), sorted(Session.objects.values_list("pk"))

    for route, find in forms_of(owner, tab).items():
        with subtests.test(route), undone():
            tab.cookies = browser(owner.client.cookies).cookies
            form = find()
            assert resolve(form.address.partition("?")[0]).view_name == route
            cut_off, before = browser(tab.cookies), state()
            result = shown(tab, form.send(tab))
            after = state()
            assert after != before
            # The second tap may come before the first answer has reached the browser, or after.
            for second in (cut_off, tab):
                assert shown(second, form.send(second)) == result
                assert state() == after


def test_the_walk_has_every_route_that_takes_a_post(site):
    owner, taking = Owner(), set()
    for name, parts in OURS:
        with undone():
            if send(owner.client, "post", owner.address(name, parts), {}).status_code != 405:
                taking.add(name)
    assert taking - NOT_WALKED.keys() == forms_of(owner, None).keys() - {"admin:auth_group_add"}


@pytest.fixture
def tab(guest):
    """A guest with one list."""
    ArmyListFactory(owner=guest.player, army=replace(example("mixed-troop"), name="Troop"))
    return browser(guest.cookies)


def names():
    return sorted(ArmyList.objects.filter(deleted_at=None).values_list("name", flat=True))


def test_a_post_with_no_key_is_done_each_time(tab):
    form = Form(tab, "/lists/", "Copy")
    del form.fields[receipts.FIELD]
    assert form.send(tab).url != form.send(tab).url
    assert not Receipt.objects.exists()


def test_a_form_with_other_answers_or_another_file_is_heeded(tab):
    form = Form(tab, "/lists/import/", "")
    for army in ("lone-walker", "five-walkers"):
        form.send(tab, file=("list.yaml", write_list_file(example(army), "").encode()))
    assert ArmyList.objects.count() == 3


@pytest.mark.parametrize("other", [{"limit": "750"}, {"year": "1943"}, {"name": "Other"}])
@pytest.mark.parametrize("has_key", [True, False])
def test_new_list_sent_again_after_back_heeds_other_answers(guest, other, has_key):
    tab = browser(guest.cookies)
    form = Form(tab, "/lists/new/world-at-war/", "Start", limit="500", year="1942", name="First")
    if not has_key:
        del form.fields[receipts.FIELD]
    first, again, changed = form.send(tab), form.send(tab), form.send(tab, **other)

    assert first.url == again.url != changed.url
    army = ArmyList.objects.latest("created_at").newest().army
    answers = {"limit": str(army.limits["points"]), "year": str(army.year), "name": army.name}
    assert answers == {"limit": "500", "year": "1942", "name": "First"} | other


def test_a_player_who_has_acted_on_another_page_since_means_the_form_again(tab):
    delete = Form(tab, "/lists/", "Delete")
    delete.send(tab)
    Form(tab, "/lists/bin/", "Restore").send(tab)
    delete.send(tab)
    assert names() == []


def test_a_copy_that_has_been_edited_is_not_shown_in_place_of_a_second_copy(tab):
    copy = Form(tab, "/lists/", "Copy")
    home = copy.send(tab).url
    tab.post(
        f"{home}edit/settings", {"name": "Edited", "csrfmiddlewaretoken": tab.cookies["csrftoken"].value}
    )
    copy.send(tab)
    assert names() == ["Edited", "Troop", "Troop (copy)"]


def test_taps_on_two_buttons_of_one_page_are_each_done_once(tab):
    copy = Form(tab, "/lists/", "Copy")
    copy.send(tab)
    tab.post(copy.address.replace("copy", "delete"), copy.fields)
    copy.send(tab)
    assert names() == ["Troop (copy)"]


def test_what_another_tab_has_deleted_or_restored_already_is_no_error(tab):
    for address, label, news in (
        ("/lists/", "Delete", "is in the bin"),
        ("/lists/bin/", "Restore", "is back"),
    ):
        for form in [Form(tab, address, label) for _ in range(2)]:
            assert news in shown(tab, form.send(tab))


def test_renaming_never_overwrites_a_newer_name_unasked(tab):
    stale = Form(tab, "/lists/", "Save", name="Mine")
    Form(tab, "/lists/", "Save", name="Newer").send(tab)

    assert "changed somewhere else to “Newer”, so your “Mine” was not saved" in shown(tab, stale.send(tab))
    assert names() == ["Newer"]
    Form(tab, "/lists/", "Save", name="Mine").send(tab)
    assert names() == ["Mine"]


def test_a_list_with_no_name_can_be_renamed(guest):
    ArmyListFactory(owner=guest.player, army=replace(example("mixed-troop"), name=""))
    tab = browser(guest.cookies)
    Form(tab, "/lists/", "Save", name="Named").send(tab)
    assert names() == ["Named"]


def test_a_refused_form_is_judged_afresh(tab, monkeypatch):
    form = Form(tab, "/lists/import/", "", file=list_file())
    monkeypatch.setattr(writer, "MOST_LISTS", 1)
    assert form.send(tab).status_code == 400
    monkeypatch.undo()
    assert form.send(tab).status_code == 302


def test_an_answer_and_its_cookies_go_to_no_other_browser(tab):
    form, other = Form(tab, "/accounts/sign-up/", "", **SIGN_UP), browser()
    form.send(tab)
    other.get("/accounts/sign-up/")
    for client in (other, browser()):
        assert form.send(client).status_code == 403
        assert "sessionid" not in client.cookies


def test_a_receipt_holds_no_password_or_guests_cookie_and_soon_goes(tab):
    Form(tab, "/accounts/sign-up/", "", **SIGN_UP).send(tab)
    [kept] = map(repr, Receipt.objects.values())
    assert PASSWORD not in kept
    assert tab.cookies[COOKIE].value not in kept

    Receipt.objects.update(created_at=timezone.now() - receipts.LIFE - timedelta(seconds=1))
    tidy()
    assert not Receipt.objects.exists()


def test_a_repeat_whose_first_never_answers_says_so_and_does_nothing(tab, monkeypatch):
    form = Form(tab, "/lists/", "Copy")
    form.send(tab)
    Receipt.objects.update(status=None)
    monkeypatch.setattr(receipts, "PATIENCE", 0.1)
    response = form.send(tab)
    assert (response.status_code, names()) == (409, ["Troop", "Troop (copy)"])
    assert "It will not be done twice" in response.text


def at_once(tab, form):
    """What each of several taps ends on, none of which has the cookies of another's answer."""
    taps = [browser(tab.cookies) for _ in range(4)]
    start = threading.Barrier(len(taps))

    def tap(client):
        try:
            start.wait()
            return shown(client, form.send(client))
        finally:
            connection.close()

    with ThreadPoolExecutor(len(taps)) as pool:
        return list(pool.map(tap, taps))


def test_taps_at_once_by_a_newcomer_make_one_copy_and_then_one_account(transactional_db):
    load_bundled_games()
    link = writer.share(ArmyListFactory(), frozen=False)
    tab = browser()
    form = Form(tab, link.get_absolute_url(), "Copy", headers=FROM_ANOTHER_SITE)
    assert COOKIE not in tab.cookies

    [page] = set(at_once(tab, form))
    assert "This is your copy" in page
    assert (ArmyList.objects.count(), Player.objects.count()) == (2, 2)

    form.send(tab)
    [page] = set(at_once(tab, Form(tab, "/accounts/sign-up/", "", **SIGN_UP)))
    assert "Your account now has the list from this browser" in page
    assert Player.objects.get(username="marta").lists.get().name in page


def test_an_upload_that_is_cut_off_by_a_second_tap_is_imported_once_and_shown(site):
    tab = browser()
    form = Form(tab, reverse("catalog:import"), "", FROM_ANOTHER_SITE, files=repository(sample_files()))
    form.send(browser(tab.cookies))
    for page in (shown(tab, form.send(tab)), shown(tab, form.send(tab))):
        assert "Imported as revision" in page
    assert Game.objects.get(origin=Game.Origin.BATTLESCRIBE).name in tab.get("/").text
