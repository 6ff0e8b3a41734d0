import pytest
from playwright.sync_api import expect

from tests.browser.actions import add, assert_accessible, start_list

UNIT = "/games/world-at-war/units/m12-longstreet/"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_is_accessible_and_fits_the_screen(sized_page, theme):
    page = sized_page
    page.emulate_media(color_scheme=theme)
    start_list(page, "AE-WWII", Detachment_type="Motorized Infantry")
    add(page, "Combat Engineers", "Minefield")
    listed = page.url.partition("?")[0]
    reference = ("", "glossary/", "orders/", "scenarios/", "about/")
    for path in (
        *(listed + each for each in ("", "history/", "history/1/", "share/", "fix/")),
        *(f"/games/ae-wwii/{each}" for each in reference),
        *("/", UNIT, "/search/?q=mg", "/lists/", "/lists/new/ae-wwii/", "/lists/import/"),
    ):
        assert page.goto(path).ok
        assert_accessible(page)


def test_search_is_live_and_kept_in_the_address(page):
    page.goto("/games/world-at-war/")

    page.get_by_label("In Service by").fill("1940")

    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.reload()
    expect(page.get_by_label("In Service by")).to_have_value("1940")


def test_a_trait_and_a_reading_open_in_place(sized_page):
    page = sized_page
    page.goto(UNIT)

    page.get_by_role("button", name='Wheels/12"').click()
    expect(page.locator(":popover-open")).to_contain_text("never into terrain above Size 1")
    page.keyboard.press("Escape")
    page.get_by_role("row", name="Sides").get_by_role("button", name="reading").click()

    expect(page.locator(":popover-open")).to_contain_text("74")
