"""Edits on a bad connection: kept on the device, sent in order and once, and never refused in silence."""

import pytest
from playwright.sync_api import expect

from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from tests.browser.actions import (
    another_device,
    assert_accessible,
    close_panel,
    cut_off,
    enter,
    history,
    open_example,
    open_unit,
    press,
    reconnect,
    saved_army,
    settle,
)
from tests.browser.conftest import PHONE


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "service_workers": "block"}  # Its requests would pass a cut connection.


def open_troop(page):
    open_example(page)
    return open_unit(page, "Longstreet")


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def undo(page):
    page.locator("#undo").dispatch_event("click")
    settle(page)


def test_unsent_edits_and_half_typed_text_outlive_a_closed_tab(page):
    unit, address = open_troop(page), page.url
    cut_off(page)
    press(unit, "Add M12A2")
    press(unit, "Add M12A1")
    unit.get_by_label("Note", exact=True).fill("Hold the bridge")
    later = page.context.new_page()

    page.close()  # With no beforeunload, as on iOS.
    later.goto("/lists/")
    expect(later.locator("#unsent-reminder")).to_contain_text("Changes to “Mixed troop” are not saved yet")
    later.goto(address)

    expect(later.locator("#roster")).to_contain_text("Hold the bridge")
    assert history()[:2] == ["Added M12A2", "Added M12A1"]
    assert len(history()) == 3
    assert later.evaluate("localStorage.length") == 0


def test_two_tabs_that_send_one_outbox_apply_each_edit_once(page):
    unit = open_troop(page)
    other = second_tab(page)
    for tab in (page, other):
        cut_off(tab)
    press(unit, "Add M12A2")
    press(other.locator("#detail"), "Add M12A1")
    press(unit, "Add M12A2")
    expect(other.locator("#unsent")).to_contain_text("Your last 3 changes are not saved yet")

    page.context.set_offline(True)
    for tab in (page, other):
        tab.unroute("**/lists/**")
    page.context.set_offline(False)

    for tab in (page, other):
        expect(tab.locator("#total")).to_contain_text("785 / 500")
        expect(tab.locator("#unsent")).to_be_hidden()
    assert history() == ["Added M12A2", "Added M12A1", "Added M12A2"]


def test_a_refused_edit_keeps_its_text_and_notice_until_it_is_dealt_with(sized_page):
    page = sized_page
    unit = open_troop(page)
    cut_off(page)
    enter(unit, "Name", "Mine <b>")
    press(unit, "Add M12A2")
    with another_device(page) as other:
        enter(other.locator("#detail"), "Name", "Theirs")

    reconnect(page)

    expect(page.locator("#total")).to_contain_text("575 / 500")
    for _ in ("at once", "after a reload"):
        expect(page.locator("#refusals")).to_contain_text("changed somewhere else to “Theirs”")
        expect(unit.get_by_label("Name", exact=True)).to_have_value("Mine <b>")
        page.reload()
    assert_accessible(page)
    press(page.locator("#refusals"), "Use mine")
    assert saved_army().forces[0].picks[0].name == "Mine <b>"
    expect(page.locator("#refusals")).to_be_empty()


def test_refused_text_may_be_entered_again_or_dismissed(page):
    unit = open_troop(page)
    with another_device(page) as other:
        enter(other.locator("#detail"), "Name", "Theirs")
        enter(other.locator("#detail"), "Note", "Their note")
    cut_off(page)
    enter(unit, "Name", "Mine")
    enter(unit, "Note", "My note")
    reconnect(page)
    expect(page.locator("#refusals .notice")).to_have_count(2)

    enter(unit, "Name", "Ours")
    press(page.locator("#refusals"), "Dismiss")

    expect(page.locator("#refusals")).to_be_empty()
    expect(unit.get_by_label("Note", exact=True)).to_have_value("Their note")
    assert saved_army().forces[0].picks[0].name == "Ours"


def test_the_text_for_a_unit_that_is_gone_stays_in_the_notice(page):
    unit = open_troop(page)
    with another_device(page) as other:
        other.locator("#detail .tools .is-danger").first.click()
        settle(other)

    enter(unit, "Note", "Hold the bridge")

    expect(page.locator("#refusals")).to_contain_text("no longer in the list")
    expect(page.locator("#refusals dd")).to_have_text("Hold the bridge")


def write_in(page, name):
    page.locator("#open-write-in").dispatch_event("click")
    form = page.locator("#detail")
    form.get_by_label("Unit name").fill(name)
    return form


def open_kitchen(page):
    open_example(page)
    form = write_in(page, "Field kitchen")
    press(form, "Add the unit")
    form.get_by_text("Change this unit").click()
    return form


def written():
    return [(pick.write_in.name, pick.write_in.cost) for pick in saved_army().forces[0].picks[1:]]


def test_a_refused_change_to_a_write_in_outlasts_leaving_twice(sized_page):
    page = sized_page
    form = open_kitchen(page)
    form.get_by_label("Cost in points").fill("25")
    form.get_by_label("Traits").first.fill("Slow")

    for _ in range(2):
        open_unit(page, "Longstreet")

    expect(page.locator("#detail-title")).to_contain_text("Longstreet")
    expect(page.locator("#refusals")).to_contain_text("This weapon has stats, so it needs a name.")
    press(page.locator("#refusals"), "Go to it")
    expect(form.get_by_label("Traits").first).to_have_value("Slow")
    form.get_by_label("Weapon 1", exact=True).fill("Ladle")
    press(form, "Save the changes")
    assert written() == [("Field kitchen", 25)]
    expect(page.locator("#refusals")).to_be_empty()


def test_a_write_in_is_saved_twice_offline(page):
    form = open_kitchen(page)
    cut_off(page)
    for cost in ("25", "30"):
        form.get_by_label("Cost in points").fill(cost)
        press(form, "Save the changes")

    reconnect(page)

    assert written() == [("Field kitchen", 30)]
    expect(page.locator("#refusals")).to_be_empty()


@pytest.mark.parametrize("reconnects_while_typing", [False, True])
def test_correcting_an_unsent_write_in_makes_one_unit(page, reconnects_while_typing):
    open_example(page)
    form = write_in(page, "Feld kitchen")
    cut_off(page)
    press(form, "Add the unit")
    expect(form.get_by_text("Adding it again corrects it")).to_be_visible()

    form.get_by_label("Unit name").fill("Field kitchen")
    if reconnects_while_typing:
        reconnect(page)
        expect(form.get_by_label("Unit name")).to_be_focused()
    press(form, "Add the unit")
    reconnect(page)
    press(write_in(page, "Cooks"), "Add the unit")

    assert written() == [("Field kitchen", None), ("Cooks", None)]


def test_a_queued_undo_never_undoes_another_tabs_edit(page):
    unit = open_troop(page)
    other = second_tab(page)
    page.route("**/lists/**", lambda route: (route.fetch(), route.abort()), times=1)
    press(unit, "Add M12A2")  # It is saved, but this tab does not hear so.
    cut_off(page)
    undo(page)
    with another_device(other) as device:
        press(device.locator("#detail"), "Add M12A1")

    reconnect(page)

    assert history() == ["Added M12A2", "Added M12A1"]
    expect(page.locator("#refusals")).to_contain_text("Undo: not saved.")


def test_queued_undos_take_back_this_tabs_edits_and_no_refused_one(page):
    unit = open_troop(page)
    press(unit, "Add M12A1")
    with another_device(page) as other:
        enter(other.locator("#detail"), "Name", "Theirs")
    cut_off(page)
    press(unit, "Add M12A2")
    enter(unit, "Name", "Mine")
    undo(page)
    undo(page)

    reconnect(page)

    assert history()[2:] == ["Added M12A2", "Undid “Added M12A2”"]
    expect(page.locator("#refusals .notice")).to_have_count(1)


def test_an_unsent_edit_never_locks_a_phones_panel(page):
    page.set_viewport_size(PHONE)
    unit = open_troop(page)
    cut_off(page)
    press(unit, "Add M12A2")

    close_panel(page)
    expect(unit).to_be_hidden()
    page.locator("#open-add").click()
    page.locator("#add .offer").first.click()
    page.go_back()
    expect(page.locator("#add")).to_be_hidden()
    expect(open_unit(page, "Longstreet")).to_be_visible()
    expect(page.locator("#unsent")).to_contain_text("Your last 2 changes are not saved yet")
    assert_accessible(page)

    reconnect(page)

    assert len(history()) == 2
    expect(unit).to_be_visible()


def test_discarded_edits_leave_the_page_as_the_list_is(page):
    unit = open_troop(page)
    box = unit.get_by_role("checkbox", name="Pintle MG").last
    was = box.is_checked()
    cut_off(page)
    box.click()
    enter(unit, "Name", "Mine")

    press(page.locator("#unsent"), "Discard")

    expect(page.locator("#unsent")).to_be_hidden()
    expect(box).to_be_checked(checked=was)
    expect(unit.get_by_label("Name", exact=True)).to_have_value("")
    reconnect(page)
    assert history() == []


@pytest.mark.parametrize(
    "breakage",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); }",
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, { get() { throw new DOMException('Off', 'SecurityError'); } })",
    ],
    ids=["full", "off"],
)
def test_without_storage_edits_wait_in_the_page_and_the_banner_says_so(page, breakage):
    page.add_init_script(breakage)
    unit = open_troop(page)
    cut_off(page)
    press(unit, "Add M12A2")
    expect(page.locator("#unsent")).to_contain_text("keep this page open")

    reconnect(page)

    assert history() == ["Added M12A2"]


def test_a_stored_edit_goes_with_the_token_of_the_moment(page):
    unit = open_troop(page)
    cut_off(page)
    press(unit, "Add M12A2")
    page.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "domain": "localhost", "path": "/"}])

    reconnect(page)

    assert history() == ["Added M12A2"]


@pytest.mark.parametrize("cause", ["deleted", "another player"])
def test_edits_wait_for_a_list_that_is_out_of_reach(page, cause):
    unit, cookies = open_troop(page), page.context.cookies()
    if cause == "deleted":
        writer.move_to_bin(ArmyList.objects.get())
    else:
        page.context.clear_cookies(name="armybuilder_guest")

    press(unit, "Add M12A2")
    expect(page.locator("#unsent")).to_contain_text("has been deleted, or you are not signed in as its owner")
    assert history() == []

    writer.take_from_bin(ArmyList.objects.get())
    page.context.add_cookies(cookies)
    press(page.locator("#unsent"), "Retry")
    assert history() == ["Added M12A2"]


def test_an_edit_that_the_server_keeps_failing_on_does_not_hold_up_the_rest(page):
    unit = open_troop(page)
    page.route("**/edit/describe", lambda route: route.fulfill(status=500, body="Sorry"))

    enter(unit, "Note", "Hold the bridge")
    press(unit, "Add M12A2")
    press(unit, "Add M12A2")

    expect(page.locator("#refusals")).to_contain_text("Hold the bridge")
    assert history() == ["Added M12A2", "Added M12A2"]
