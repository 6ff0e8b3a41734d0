"""Two taps on one button, the second while the first is still on its way."""

import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import Player
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from catalog.formats.list_files import write_list_file
from catalog.models import Game
from tests.accounts.conftest import PASSWORD
from tests.battlescribe_xml import repository
from tests.browser.conftest import PHONE
from tests.catalog.battlescribe.games import sample_files
from tests.factories import ArmyListFactory
from tests.games import example

LATENCY = 1000  # In ms.


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def browser_context_args(browser_context_args, request):
    options = {"viewport": PHONE, "java_script_enabled": request.param, "service_workers": "block"}
    return browser_context_args | options


def centre(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, name):
    place, posts = centre(page.get_by_role("button", name=name).first), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    network = page.context.new_cdp_session(page)
    speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", {**speeds, "latency": LATENCY})
    with page.expect_event("framenavigated"):
        page.mouse.click(*place)
        page.wait_for_timeout(LATENCY / 4)
        page.mouse.click(*place)
    network.send("Network.emulateNetworkConditions", {**speeds, "latency": 0})
    page.wait_for_load_state()
    assert len(posts) == 2


def open_a_file(page, tap=lambda page, name: page.get_by_role("button", name=name).click()):
    page.goto("/lists/import/")
    file = write_list_file(example("mixed-troop"), "").encode()
    page.get_by_label("File").set_input_files({"name": "a.yaml", "mimeType": "text/yaml", "buffer": file})
    tap(page, "Open as a new list")
    expect(page.locator("#verdict")).to_be_visible()


def test_open_a_file_copy_delete_and_restore(page):
    open_a_file(page, double_tap)
    assert ArmyList.objects.count() == 1

    page.goto("/lists/")
    double_tap(page, "Copy")
    expect(page.get_by_role("heading", level=1)).to_contain_text("(copy)")
    assert ArmyList.objects.count() == 2

    page.goto("/lists/")
    double_tap(page, "Delete")
    expect(page.get_by_text("is in the bin")).to_have_count(1)

    page.goto("/lists/bin/")
    double_tap(page, "Restore")
    expect(page.get_by_text("is back")).to_have_count(1)
    expect(page.locator(".rows > li")).to_have_count(2)


def test_a_newcomer_copies_a_shared_list_and_signs_up(page):
    page.goto(writer.share(ArmyListFactory(), frozen=False).get_absolute_url())
    page.context.clear_cookies(name="armybuilder_guest")  # As when the link was on another site.
    double_tap(page, "Copy")
    expect(page.locator("#verdict")).to_be_visible()

    page.goto("/accounts/sign-up/")
    page.get_by_label("Username").fill("marta")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    double_tap(page, "Create the account")

    expect(page.get_by_text("Your account now has the list")).to_be_visible()
    expect(page.locator(".rows > li")).to_have_count(1)
    assert (Player.objects.get(username="marta").lists.count(), ArmyList.objects.count()) == (1, 2)


def test_a_game_is_copied_once_and_data_is_uploaded_once(page):
    page.goto("/editor/games/ae-wwii/copy/")
    double_tap(page, "copy")
    expect(page.get_by_role("heading", level=1)).to_contain_text("(my copy)")

    page.goto("/import/")
    name, data = repository(sample_files())
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "application/zip", "buffer": data})
    double_tap(page, "Import")
    expect(page.get_by_text("Imported as revision")).to_be_visible()
    assert Game.objects.exclude(owner=None).count() == 2


def test_new_list_heeds_other_answers_after_back(page):
    page.goto("/lists/new/world-at-war/")
    for limit in ("500", "750"):
        page.get_by_label("Points limit").fill(limit)
        page.get_by_role("button", name="Start the list").click()
        expect(page.locator("#total")).to_contain_text(limit)
        while "/new/" not in page.url:
            page.go_back()


def test_renaming_acts_once_and_never_overwrites_a_newer_name_unasked(page):
    def type_name(tab, name):
        tab.get_by_text("Rename").click()
        tab.get_by_label("New name").fill(name)

    open_a_file(page)
    page.goto("/lists/")
    with page.context.new_page() as other:
        other.goto("/lists/")
        type_name(other, "Newer")
        double_tap(other, "Save")
        expect(other.get_by_text("was not saved")).to_have_count(0)

    type_name(page, "Mine")
    page.get_by_role("button", name="Save").click()

    expect(
        page.get_by_text("changed somewhere else to “Newer”, so your “Mine” was not saved")
    ).to_be_visible()
    assert ArmyList.objects.get().name == "Newer"


with_script = pytest.mark.parametrize("browser_context_args", [True], indirect=True, ids=["script"])


@with_script
def test_back_and_copy_again_makes_a_second_copy(page):
    open_a_file(page)
    page.goto("/lists/")
    for _ in range(2):
        page.get_by_role("button", name="Copy").last.click()
        expect(page.locator("#verdict")).to_be_visible()
        page.go_back()
    assert ArmyList.objects.count() == 3


@with_script
def test_a_second_tap_that_lands_on_the_next_page_deletes_nothing_more(page):
    for _ in range(2):
        open_a_file(page)
    page.goto("/lists/")
    delete = page.get_by_role("button", name="Delete").first
    delete.click()
    expect(page.get_by_text("is in the bin")).to_be_visible()
    page.wait_for_load_state()

    page.mouse.move(*centre(delete))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_load_state("networkidle")
    page.reload()

    expect(page.locator(".rows > li")).to_have_count(1)
