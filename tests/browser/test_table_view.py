"""The table view, and the site with no signal."""

import pytest
from playwright.sync_api import expect

from tests.accounts.conftest import PASSWORD
from tests.browser.actions import add, assert_accessible, settle
from tests.browser.test_sheet import open_list
from tests.factories import PlayerFactory
from tests.shared import LISTS

SAVED = "Saved on this device: it works with no signal."


def counter(page, name):
    return page.get_by_role("group", name=name, exact=True)


def press(holder, name, times=1):
    for _ in range(times):
        # A button at its limit is still pressed, to show that it does nothing.
        holder.get_by_role("button", name=name, exact=True).click(force=True)


def expect_values(page, values):
    for name, value in values.items():
        expect(counter(page, name).locator("output")).to_have_text(str(value))


def kept(page):
    """The text of every page that the browser holds for use offline."""
    return page.evaluate("""async () => {
      const texts = [];
      for (const name of await caches.keys()) {
        for (const response of await (await caches.open(name)).matchAll()) texts.push(await response.text());
      }
      return texts.join();
    }""")


def wait_until_kept(page, words):
    for _ in range(150):
        if words in kept(page):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{words!r} was never kept")


def wait_for_worker(page):
    # Not for a controller: a page that loads just as the worker starts has none, and the next page does.
    page.evaluate("""async () => {
      const { active } = await navigator.serviceWorker.ready;
      while (active.state !== "activated") await new Promise((resolve) => setTimeout(resolve, 50));
    }""")


def go_offline(page):
    wait_for_worker(page)
    page.context.set_offline(True)
    # That leaves a service worker's own requests alone.
    page.context.route("**", lambda route: route.abort("internetdisconnected"))


def go_online(page):
    page.context.unroute("**")
    page.context.set_offline(False)


def tab(page, name):
    page.get_by_role("navigation", name="At the table").get_by_role("link", name=name).click()


def open_card(page, name, nth=0):
    page.locator(".units a:visible", has_text=name).nth(nth).click()


def open_table(page, name="veteran-sappers"):
    home = open_list(page, name)
    page.goto(f"{home}table/")
    expect(page.get_by_text(SAVED)).to_be_visible()
    return home


def test_counters_survive_a_reload_with_no_signal(sized_page):
    page = sized_page
    open_table(page)
    press(page, "Next round", 2)
    open_card(page, "Combat Engineers")
    press(counter(page, "Sapper DR"), "One fewer", 2)
    press(counter(page, "Engineer Satchel Charges"), "One fewer")
    go_offline(page)
    page.reload()
    expect(page.get_by_text("No signal: this is the copy saved on this device.")).to_be_visible()
    expect_values(page, {"Sapper DR": 3, "Engineer DR": 4, "Engineer Satchel Charges": 2})
    expect(page.get_by_role("link", name="Round 3")).to_be_visible()
    assert counter(page, "Sapper DR").evaluate("row => getComputedStyle(row).display") == "flex"

    tab(page, "Army")
    open_card(page, "Minefield")
    press(counter(page, "Minefield 2"), "anti-vehicular")
    page.reload()
    expect(counter(page, "Minefield 2").get_by_role("button", pressed=True)).to_have_text("anti-vehicular")
    assert page.evaluate("fetch('/healthz').then(() => 'online', () => 'offline')") == "offline"


def test_it_opens_on_the_whole_army_with_each_card_and_its_rules_one_tap_away(sized_page):
    page = sized_page
    open_table(page)
    heading = page.locator(".unit-card:visible h2")
    expect(heading).to_have_count(0)
    expect(page.locator(".unit-state").first).to_have_text("2/2 models · 2/2 wounds")
    assert_accessible(page)
    open_card(page, "Combat Engineers")
    expect(heading).to_have_text("Combat Engineers")
    expect(heading).to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Demolition").click()
    expect(page.get_by_role("dialog")).to_contain_text("Hills, woods and the like are immune.")
    press(page.get_by_role("dialog"), "Close")

    press(page, "Previous unit")
    expect(heading).to_have_text("Trap")
    # The phone lies on the table, where the opponent can see it.
    expect(page.get_by_text("The ruined mill")).to_be_hidden()
    page.get_by_text("Secret note", exact=True).click()
    expect(page.get_by_text("The ruined mill")).to_be_visible()
    sizes = [
        each.bounding_box() for each in page.locator(":is([data-step], .dock a, .dock button):visible").all()
    ]
    assert min(min(size["width"], size["height"]) for size in sizes) >= 44
    page.go_back()
    expect(heading).to_have_count(0)


def test_counters_stop_at_their_ends_never_change_the_list_and_reset_for_a_new_game(page):
    home = open_table(page, "mixed-troop")
    before = page.request.get(f"{home}sheet.txt").text()
    methods = []
    page.context.on("request", lambda request: methods.append(request.method))
    press(page, "Next round")
    open_card(page, "M12")
    press(counter(page, "M12A1 #1 Hits/2"), "One fewer", 3)
    press(counter(page, "M12A1 #2 Hits/2"), "One more")
    expect_values(page, {"M12A1 #1 Hits/2": 0, "M12A1 #2 Hits/2": 2})
    tab(page, "Score")
    press(page, "New game")
    press(page, "Keep playing")
    expect_values(page, {"Round": 2})
    press(page, "New game")
    press(page, "Start again")
    page.reload()
    expect_values(page, {"Round": 1})
    tab(page, "Army")
    open_card(page, "M12")
    expect_values(page, {"M12A1 #1 Hits/2": 2})
    press(page, "Undo")
    expect_values(page, {"M12A1 #1 Hits/2": 0})
    assert set(methods) == {"GET"}
    assert page.request.get(f"{home}sheet.txt").text() == before


def test_a_unit_with_nothing_tracked_counts_its_models_and_markers(page):
    text = (LISTS / "no-leader.yaml").read_text("utf-8").replace("- m12a2", "- {entry: m12a2, count: 3}")
    page.goto(f"{open_list(page, text=text)}table/")
    open_card(page, "M12")
    press(counter(page, "3 × M12A2 Models"), "One fewer")
    press(counter(page, "Markers"), "One more", 3)
    press(counter(page, "Markers"), "One fewer")
    page.reload()
    expect_values(page, {"3 × M12A2 Models": 2, "Markers": 2})


def test_counters_outlast_an_edit_and_the_edit_is_there_offline(page):
    home = open_table(page)
    open_card(page, "Combat Engineers")
    press(counter(page, "Sapper DR"), "One fewer")
    page.get_by_role("link", name="Builder", exact=True).click()
    add(page, "Combat Engineers")
    wait_until_kept(page, '"version": 2,')
    go_offline(page)
    page.goto(f"{home}table/")
    open_card(page, "Combat Engineers")
    expect_values(page, {"Sapper DR": 4})
    press(page, "Next unit")
    expect_values(page, {"Engineer #2 DR": 4})


def test_editing_offline_says_that_it_needs_a_connection_and_is_saved_when_there_is_one(page):
    home = open_list(page, "veteran-sappers")
    go_offline(page)
    add(page, "Combat Engineers")
    expect(page.get_by_text("There is no connection. Your last change is not saved yet.")).to_be_visible()
    go_online(page)
    expect(page.get_by_text("There is no connection.")).to_be_hidden()
    settle(page)
    assert page.request.get(f"{home}sheet.txt").text().count("- Combat Engineers") == 2


def test_a_list_that_was_only_opened_in_the_builder_works_offline(sized_page):
    page = sized_page
    open_list(page, "veteran-sappers")
    wait_until_kept(page, "Veteran sappers at the table")
    wait_until_kept(page, "Back to the builder")
    go_offline(page)
    page.reload()
    expect(page.get_by_text("Editing needs a connection")).to_be_visible()
    expect(page.get_by_role("link", name="Open this list's table view")).to_be_visible()
    assert_accessible(page)
    page.goto("/lists/")  # Where the installed app starts.
    page.get_by_role("link", name="Veteran sappers").click()
    open_card(page, "Combat Engineers")
    expect_values(page, {"Sapper DR": 5})
    page.get_by_role("link", name="Sheet").click()
    expect(page.get_by_role("rowheader", name="SVT-40")).to_be_visible()


def test_an_opponents_copy_is_never_answered_with_the_owners_offline(page):
    home = open_table(page)
    wait_until_kept(page, "This copy shows your secret notes")
    go_offline(page)
    page.goto(f"{home}sheet/?copy=opponent")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()


def test_signing_out_clears_what_was_kept(page):
    player = PlayerFactory()
    page.goto("/accounts/sign-in/")
    page.get_by_label("Username").fill(player.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    page.wait_for_url("**/lists/")
    open_table(page)
    open_card(page, "Combat Engineers")
    press(counter(page, "Sapper DR"), "One fewer")
    assert "The ruined mill" in kept(page)
    assert page.evaluate("localStorage.length") == 2  # The game, and whose it is.

    page.get_by_role("link", name="Sheet").click()
    page.get_by_role("link", name="Account").click()
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out")).to_be_visible()
    assert "Veteran sappers" not in kept(page)
    assert page.evaluate("localStorage.length") == 0
    go_offline(page)
    page.goto("/lists/")
    expect(page.get_by_text("None yet.")).to_be_visible()


def test_a_list_that_is_no_longer_there_is_not_kept(page):
    home = open_table(page)
    wait_until_kept(page, "Back to the builder")
    page.context.clear_cookies()
    assert page.goto(f"{home}table/").status == 404
    assert "Veteran sappers" not in kept(page)


def test_the_browser_finds_the_site_installable(page):
    page.goto("/")
    wait_for_worker(page)
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = {each["errorId"] for each in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert faults <= {"in-incognito"}
