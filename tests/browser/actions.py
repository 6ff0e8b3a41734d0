"""What a player does in the builder, at either width."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def is_phone(page):
    return page.viewport_size["width"] < 1024


def settle(page):
    """Waits until every queued edit is saved and drawn."""
    page.locator("body:not([data-busy])").wait_for()


def start_list(page, game, **fields):
    """`fields` are by label, with _ for a space."""
    page.goto("/")
    page.get_by_role("link", name=f"New list for {game}").click()
    for label, value in fields.items():
        field = page.get_by_label(label.replace("_", " "))
        if field.evaluate("element => element.tagName") == "SELECT":
            field.select_option(label=value)
            page.wait_for_load_state("networkidle")
        else:
            field.fill(value)
    page.get_by_role("button", name="Start the list").click()
    expect(page.locator("#verdict")).to_be_visible()
    page.wait_for_load_state()


def add(page, *names):
    if is_phone(page):
        close_panel(page)
        page.locator("#open-add").click()
    for name in names:
        page.locator("#add").get_by_role("button", name=f"Add {name}").first.click()
        settle(page)
    close_panel(page)


def close_panel(page):
    settle(page)
    if is_phone(page) and (shown := page.locator("#main").get_attribute("data-show")):
        page.locator(f"#close-{shown}").click()
        settle(page)


def open_unit(page, name, nth=0):
    close_panel(page)
    page.locator("#roster .unit > a", has_text=name).nth(nth).click()
    settle(page)
    return page.locator("#detail")


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
