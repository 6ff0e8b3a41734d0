"""The add panel prices only the rows in sight, so the others are behind until they are scrolled to."""

import pytest
from playwright.sync_api import expect

from tests.battlescribe_xml import at_most, entry, named
from tests.browser.actions import cut_off, is_phone, press, settle, start_list
from tests.leaders import SYSTEM, imported

ONE_HORSE = SYSTEM | {
    "categoryEntries": [
        named("hero"),
        named("foot"),
        named("horse", constraints=[at_most(1, scope="roster")]),
    ]
}
RIDERS = [entry(f"riders-{number}", 10, "horse", type="unit") for number in range(10, 90)]


@pytest.fixture
def browser_context_args(browser_context_args):
    return browser_context_args | {"service_workers": "block"}


@pytest.fixture
def far_row(sized_page):
    """A row out of sight, which the unit that was just added has blocked."""
    page = sized_page
    imported(ONE_HORSE, {"selectionEntries": RIDERS})
    start_list(page, "Marches")
    if is_phone(page):
        page.locator("#open-add").click()
    press(page.locator("#add"), "Add Riders 10 +10")
    page.mouse.move(0, 0)
    return page.locator("#add .offer", has_text="Riders 60")


def test_a_slow_answer_shows_no_old_price_meanwhile_and_moves_no_row(far_row):
    page, held = far_row.page, []
    page.route("**/lists/*/?*", lambda route: held.append(route))
    with page.expect_request("**/lists/*/?*"):
        far_row.evaluate("row => row.scrollIntoView()")

    expect(far_row.locator(".figure")).to_be_hidden()
    expect(far_row).to_be_visible()
    top = far_row.bounding_box()["y"]
    held[0].continue_()
    settle(page)

    expect(far_row.locator(".reason")).to_be_visible()
    expect(far_row.locator(".figure")).to_be_visible()
    assert far_row.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_with_no_connection_a_row_keeps_its_last_price(far_row):
    page = far_row.page
    cut_off(page)
    with page.expect_event("requestfailed"):
        far_row.evaluate("row => row.scrollIntoView()")
    settle(page)

    expect(far_row.locator(".figure")).to_be_visible()
