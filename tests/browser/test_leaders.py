from playwright.sync_api import expect

from tests.battlescribe_xml import entry, named
from tests.browser.actions import (
    add,
    assert_accessible,
    close_panel,
    history,
    open_unit,
    press,
    settle,
    start_list,
)
from tests.browser.conftest import PHONE
from tests.leaders import MARCHERS, REGIMENTS, SELLSWORDS, SYSTEM, imported


def test_a_leader_joins_a_unit_is_one_with_it_at_the_table_and_leaves_it(sized_page):
    page = sized_page
    imported()
    start_list(page, "Marches")
    add(page, "Warden", "Riders", "Pikes")
    open_unit(page, "Warden").get_by_role("radio", name="Pikes").dblclick()
    settle(page)
    assert_accessible(page)
    close_panel(page)
    expect(page.locator(".attached-title")).to_have_text("Warden + Pikes110")
    builder = page.url
    page.goto(f"{builder.partition('?')[0]}table/")
    expect(page.locator(".units strong")).to_have_text(["Riders", "Warden + Pikes"])
    page.goto(builder)
    open_unit(page, "Pikeman").get_by_role("checkbox", name="Warden").uncheck()
    settle(page)
    expect(page.locator(".attached-title")).to_have_count(0)
    assert history()[3:] == ["Attached Warden to Pikes", "Detached Warden from Pikes"]


def test_a_regiment_takes_one_tap_and_a_hired_one_two(sized_page):
    page = sized_page
    imported(REGIMENTS, MARCHERS, SELLSWORDS)
    start_list(page, "Marches")
    add(page, "Warden")
    page.get_by_role("button", name="Add Regiment").dblclick()
    settle(page)
    press(page.locator("#add"), "Add Riders +80")
    close_panel(page)
    page.get_by_role("link", name="Others…").click()
    expect(page.get_by_role("heading", name="Sellswords")).to_be_visible()
    assert_accessible(page)
    press(page.locator("#detail"), "Add Free company +200")
    expect(page.locator(".force.is-inner > header .figure")).to_have_text(["60", "80", "200"])
    expect(page.locator("#verdict")).to_have_text("Legal")


def test_costs_with_long_names_leave_a_heading_its_room(sized_page):
    page = sized_page
    kinds = [named("auxiliary-detachments"), named("supreme-command-detachments")]
    costs = [{"typeId": key, "value": 2} for key in ("pts", *(kind["id"] for kind in kinds))]
    units = [entry("riders", category="horse", type="unit") | {"costs": costs}]
    imported(SYSTEM | {"costTypes": [*SYSTEM["costTypes"], *kinds]}, {"selectionEntries": units})
    start_list(page, "Marches")
    add(page, "Riders")

    expect(page.locator(".unit-title .figure small")).to_have_count(2)
    assert page.locator("#roster").evaluate("list => list.scrollWidth <= list.clientWidth")
    assert page.locator(".unit-title strong").bounding_box()["height"] < 30


def test_a_new_regiment_never_shows_the_rows_of_the_last(page):
    page.set_viewport_size(PHONE)
    imported(REGIMENTS, MARCHERS, SELLSWORDS)
    start_list(page, "Marches")
    add(page, "Warden")
    page.route(lambda url: "show=add" in url, lambda route: route.abort())
    page.get_by_role("button", name="Add Regiment").click()
    expect(page.locator(".force.is-inner")).to_have_count(2)
    expect(page.locator("#add")).to_be_visible()
    expect(page.locator("#add .offer")).to_have_count(0)
