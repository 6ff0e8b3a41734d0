from playwright.sync_api import expect

from tests.browser.actions import assert_accessible, settle, start_list
from tests.catalog.books.made_pdfs import book_pdf
from tests.catalog.books.test_layouts import page as pages


def test_a_pdf_is_read_reviewed_and_taken_back(sized_page):
    page = sized_page
    page.goto("/editor/")
    page.get_by_role("link", name="Read an army book").click()
    pdf = {
        "name": "Walkers.pdf",
        "mimeType": "application/pdf",
        "buffer": book_pdf(pages("armour-assets.md")),
    }
    page.get_by_label("The pages, as files").set_input_files(pdf)
    page.get_by_label("Add them to").select_option("copy world-at-war")
    assert_accessible(page)
    page.get_by_role("button", name="Read the pages").dblclick()
    entry = page.locator(".review").first
    expect(entry.locator(".printed mark")).to_have_text(["41", "8t"])
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    entry.get_by_label("Side Save “41”").fill("5+")
    entry.get_by_role("button", name="Accept as shown").dblclick()
    expect(entry).to_contain_text("You read “41” as 5+")
    expect(page.get_by_role("link", name="Accepted · 1")).to_be_visible()
    page.get_by_role("button", name="no doubt").click()
    expect(page.get_by_role("link", name="Accepted · 2")).to_be_visible()
    page.get_by_role("button", name="Take the whole book back out").click()
    expect(page.get_by_role("link", name="Accepted · 0")).to_be_visible()


def test_a_pasted_entry_is_written_in_once_and_a_refused_one_stays_in_its_field(sized_page):
    page = sized_page
    start_list(page, "Battlefield Evolution")
    page.goto(page.url.partition("?")[0] + page.locator("#open-write-in").get_attribute("href"))
    page.get_by_text("Paste its entry from the book").click()
    field, button = page.locator("#pasted-entry"), page.get_by_role("button", name="Read it and add")
    field.fill("A story.")
    button.click()
    expect(page.locator("#refusals").get_by_text("no unit was found")).to_be_visible()
    expect(field).to_have_value("A story.")
    assert_accessible(page)
    field.fill(pages("armour-assets.md").partition("\n32\n")[0])
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.wait_for_timeout(1100)  # For a second, the form takes another tap for half of a double one.
    button.dblclick()
    expect(page.locator("#roster .unit")).to_have_count(1)
    settle(page)
    expect(page.locator("#roster .unit > a")).to_contain_text("145")
    expect(page.get_by_text("Side Save “41” is read as 4+").first).to_be_visible()
