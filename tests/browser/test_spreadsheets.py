"""An author says what the columns of a spreadsheet are. Every number here is made up."""

from playwright.sync_api import expect

from tests.browser.actions import assert_accessible
from tests.browser.test_editor import copy_world_at_war, follow, press


def test_a_column_is_changed_in_the_preview_and_imported_once(sized_page):
    page = sized_page
    copy_world_at_war(page)
    follow(page, "Spreadsheets")
    page.get_by_label("Or paste cells").fill("Name\tNation\tWorth\tMove\nSUPPORT\nJeep\tUS Army\t25\t12\n")
    press(page, "Preview")
    page.get_by_text("Worth → left out").click()
    page.get_by_label("Worth", exact=True).select_option(label="Points")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Read it this way")
    expect(page.locator("main")).to_contain_text("Points: 25")
    with page.expect_navigation():
        page.get_by_role("button", name="Import into the draft").dblclick()
    expect(page.get_by_text("Imported into the draft: 1 unit added")).to_have_count(1)
    expect(page.locator("main").get_by_role("link", name="Jeep")).to_contain_text("25")


def test_the_whole_game_goes_out_and_comes_back(sized_page, tmp_path):
    page = sized_page
    copy_world_at_war(page)
    follow(page, "Spreadsheets")
    with page.expect_download() as download:
        page.get_by_role("link", name="The whole game as XLSX").click()
    download.value.save_as(tmp_path / "game.xlsx")
    page.get_by_label("A CSV, TSV or XLSX file").set_input_files(tmp_path / "game.xlsx")
    press(page, "Preview")
    expect(page.locator("main")).to_contain_text("replaces the draft. Nothing changed.")
    page.get_by_text("see or change what each was taken for").click()
    assert_accessible(page)
