"""What is on the device: whose it is, how old it is, and what happens when there is no room for it."""

import threading
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from armybuilder.accounts import belongings
from armybuilder.accounts.models import Player
from armybuilder.lists import access, writer
from tests.accounts.conftest import PASSWORD
from tests.browser.actions import add, assert_accessible, history, open_example, open_unit, settle
from tests.browser.conftest import PHONE
from tests.browser.test_table_view import (
    go_offline,
    go_online,
    kept,
    open_table,
    press,
    wait_for_worker,
    wait_until_kept,
)
from tests.factories import ArmyListFactory, PlayerFactory
from tests.hosting.outages import full_disk

SECRET = "The ruined mill"


def sign_in(page, player):
    page.goto("/accounts/sign-in/")
    page.get_by_label("Username").fill(player.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    page.wait_for_url("**/lists/")


def stored(page):
    return sorted(key.partition(":")[0] for key in page.evaluate("Object.keys(localStorage)"))


def wait_until_gone(page, words):
    for _ in range(150):
        if words not in kept(page):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{words!r} was never removed")


def leave_things_on_the_device(page):
    """Saved pages, a game and an unsent edit. The page is then the builder, and its edits never arrive."""
    home = open_table(page)
    press(page, "Next round")
    wait_until_kept(page, "Back to the builder")
    page.context.route("**/edit/*", lambda route: route.abort())
    page.goto(home)
    add(page, "Combat Engineers")
    expect(page.locator("#unsent")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    assert SECRET in kept(page)
    return home


ENDINGS = {
    "expired": lambda _: Session.objects.update(expire_date=timezone.now() - timedelta(days=1)),
    "new password": lambda _: Player.objects.update(password="another"),
    "deleted": belongings.remove,
}


@pytest.mark.parametrize("ending", [*ENDINGS, "another player"])
def test_the_first_contact_after_a_sign_in_has_ended_clears_the_device(page, ending):
    player = PlayerFactory()
    sign_in(page, player)
    leave_things_on_the_device(page)
    page.goto("/")
    assert stored(page) == ["account", "outbox", "table"]

    if ending in ENDINGS:
        ENDINGS[ending](player)
        page.goto("/directory/")
    else:
        sign_in(page, PlayerFactory())

    expect(page.locator("#dropped")).to_contain_text("1 change had not been saved, and was removed")
    wait_until_gone(page, "Veteran sappers")
    press(page, "OK")
    assert stored(page) == ([] if ending in ENDINGS else ["account"])


def test_an_edit_may_be_that_contact_and_every_open_tab_follows(page):
    sign_in(page, PlayerFactory())
    home = leave_things_on_the_device(page)
    table = page.context.new_page()
    table.goto(f"{home}table/")
    page.route("**/edit/*", lambda route: (Session.objects.all().delete(), route.continue_()))
    page.evaluate("dispatchEvent(new Event('online'))")

    for tab in (page, table):
        expect(tab.get_by_role("heading", name="Nothing here")).to_be_visible()
    expect(page.locator("#dropped")).to_contain_text("1 change had")
    assert SECRET not in kept(page)
    assert stored(page) == ["dropped"]


def test_a_guest_who_signs_in_keeps_what_they_had(page):
    home = leave_things_on_the_device(page)
    sign_in(page, PlayerFactory())
    assert stored(page) == ["account", "outbox", "table"]
    assert SECRET in kept(page)
    page.context.unroute("**/edit/*")
    page.goto(home)
    page.wait_for_function("() => localStorage.length === 2")
    assert history() == ["Added Combat Engineers"]


def test_a_saved_copy_says_so_with_its_age(page):
    page.set_viewport_size(PHONE)
    home = open_table(page)
    wait_until_kept(page, "Back to the builder")
    expect(page.locator("#saved-copy")).to_have_count(0)
    [worker] = page.context.service_workers
    worker.evaluate("() => { const now = Date.now(); Date.now = () => now + 3.5 * 3600 * 1000; }")
    go_offline(page)
    for address in (f"{home}sheet/", f"{home}table/"):
        page.goto(address)
        expect(page.locator("#saved-copy")).to_contain_text(
            "No signal. This is a saved copy from 3 hours ago"
        )
    assert_accessible(page)
    go_online(page)
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#saved-copy")).to_have_count(0)


def test_on_a_slow_connection_a_revoked_links_copy_goes_when_the_server_says_so(page, monkeypatch):
    link = writer.share(ArmyListFactory(army="veteran-sappers"), frozen=False)
    page.goto(link.get_absolute_url())
    wait_for_worker(page)
    wait_until_kept(page, "Live link.")
    wait_until_kept(page, "Veteran sappers at the table")
    writer.revoke(link.army_list, link.token)
    may_answer, find = threading.Event(), access._shared
    monkeypatch.setattr(access, "_shared", lambda token: may_answer.wait(30) and find(token))

    page.goto(link.get_absolute_url())
    expect(page.locator("#saved-copy")).to_contain_text("The signal is slow. This is a saved copy from less")
    may_answer.set()

    expect(page.get_by_role("heading", name="Nothing here")).to_be_visible()
    assert "Veteran sappers" not in kept(page)


def test_a_page_neither_fails_nor_waits_by_being_saved(page):
    page.goto("/")
    wait_for_worker(page)
    [worker] = page.context.service_workers
    worker.evaluate("() => { Cache.prototype.put = async () => { throw new DOMException('Full'); }; }")
    open_example(page)
    home = page.url.partition("?")[0]
    page.goto(f"{home}table/")
    expect(page.get_by_text("This browser has no room to save this page")).to_be_visible()

    worker.evaluate("() => { Cache.prototype.put = () => new Promise(() => {}); }")
    page.goto(f"{home}sheet/")
    expect(page.get_by_role("link", name="Back to the builder")).to_be_visible()


def test_a_browser_that_was_full_from_the_start_says_so_and_saves_once_it_has_room(page, live_server):
    browser, origin = page.context.new_cdp_session(page), {"origin": live_server.url}
    browser.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    open_example(page)
    page.goto(page.url.partition("?")[0] + "table/")
    expect(page.get_by_text("This browser has no room to save this page")).to_be_visible()

    browser.send("Storage.overrideQuotaForOrigin", origin)
    page.reload()
    expect(page.get_by_text("Saved on this device: it works with no signal.")).to_be_visible()


def test_a_player_sees_what_is_saved_and_whether_it_will_stay_and_can_remove_it(page):
    page.set_viewport_size(PHONE)
    page.add_init_script("""
      navigator.storage.persist = async () => { sessionStorage.asks = Number(sessionStorage.asks ?? 0) + 1; };
      navigator.storage.persisted = async () => sessionStorage.asks === "2";
    """)
    leave_things_on_the_device(page)
    assert page.evaluate("sessionStorage.asks") == "1"
    page.goto("/")
    page.get_by_role("link", name="Saved on this device").click()
    expect(page.locator("#kept")).to_contain_text("saved less than a minute ago · with a game in progress")
    expect(page.locator("#kept-edits")).to_contain_text("1 change not saved yet")
    expect(page.get_by_text("Not for certain.")).to_be_visible()
    assert_accessible(page)
    press(page, "Ask the browser to keep it")
    expect(page.get_by_text("This browser has agreed to keep it")).to_be_visible()

    press(page.locator("#kept"), "Remove Veteran sappers")
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert (SECRET in kept(page), stored(page)) == (False, ["outbox"])
    press(page, "Remove everything")
    expect(page.locator("#kept-edits")).to_be_hidden()
    assert stored(page) == []


def test_an_edit_waits_out_a_full_disk_however_often_it_is_tried(page):
    open_example(page)
    unit = open_unit(page, "Longstreet")
    with full_disk():
        press(unit, "Add M12A2")
        for _ in range(4):
            settle(page)
            press(page.locator("#unsent"), "Retry")
        settle(page)
        expect(page.locator("#unsent")).to_contain_text("The server could not save that just now.")
        expect(page.locator("#refusals")).to_be_empty()
    press(page.locator("#unsent"), "Retry")
    expect(page.locator("#unsent")).to_be_hidden()
    assert history() == ["Added M12A2"]


@pytest.mark.parametrize(
    ("status", "headers", "words"), [(429, {}, "asks you to wait"), (503, {"Busy": "1"}, "is busy")]
)
def test_edits_wait_as_long_as_the_server_asks(page, status, headers, words):
    open_example(page)
    unit = open_unit(page, "Longstreet")
    page.clock.install()
    answer = {"status": status, "headers": {"Retry-After": "300", **headers}, "body": ""}
    page.route("**/edit/*", lambda route: route.fulfill(**answer), times=1)
    for _ in range(2):
        press(unit, "Add M12A2")
        settle(page)
    page.clock.fast_forward(200_000)
    settle(page)
    expect(page.locator("#unsent")).to_contain_text(words)
    assert history() == []

    page.clock.fast_forward(100_000)
    expect(page.locator("#unsent")).to_be_hidden()
    settle(page)
    assert history() == ["Added M12A2"] * 2


def test_a_wait_ends_with_the_edits_that_it_was_for(page):
    open_example(page)
    unit = open_unit(page, "Longstreet")
    page.route("**/edit/*", lambda route: route.fulfill(status=429, headers={"Retry-After": "300"}), times=1)
    press(unit, "Add M12A2")
    press(page.locator("#unsent"), "Discard")
    settle(page)
    press(unit, "Add M12A1")
    settle(page)
    assert history() == ["Added M12A1"]


def test_an_edit_that_is_neither_stored_nor_answered_says_so(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('Full'); }")
    open_example(page)
    unit, held = open_unit(page, "Longstreet"), []
    page.route("**/edit/*", lambda route: held.append(route))
    press(unit, "Add M12A2")
    expect(page.locator("#unsent")).to_contain_text("This browser cannot store it, so keep this page open.")
    held[0].continue_()
    expect(page.locator("#unsent")).to_be_hidden()
    assert history() == ["Added M12A2"]
