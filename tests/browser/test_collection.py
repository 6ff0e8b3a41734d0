from playwright.sync_api import expect

from armybuilder.collection.models import Holding
from tests.browser.actions import assert_accessible, open_example, settle
from tests.browser.conftest import PHONE
from tests.collection.games import PAGE, army


def saved():
    return list(Holding.objects.values_list("name", "owned", "painted"))


def test_fast_taps_are_each_counted_once_though_an_answer_is_lost(page):
    page.set_viewport_size(PHONE)
    page.goto(f"{PAGE}?q=sluice+guard")
    held = []
    page.route("**/count/*", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="+5 owned").dblclick()
    page.get_by_role("button", name="One more owned").click(click_count=3)
    page.get_by_role("button", name="One fewer owned").click()
    painted = page.get_by_role("textbox", name="Painted")
    painted.fill("7")
    painted.press("Enter")
    expect(page.get_by_role("textbox", name="Models owned")).to_have_value("12")

    held[0].fetch()
    held[0].abort()
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    settle(page)
    assert saved() == [("Sluice Guard", 12, 7)]
    expect(page.locator("#summary")).to_have_text("Owned: 12 models Painted: 7 models")
    expect(page.get_by_role("link", name="Download CSV")).to_be_visible()
    assert_accessible(page)


def test_owning_a_list_and_then_keeping_to_what_is_owned(page):
    open_example(page, army("lock-captain", "sluice-guard"))
    builder = page.url
    page.get_by_role("link", name="Shopping list").click()
    page.get_by_role("button", name="I own all this").dblclick()
    expect(page.get_by_text("You own all of it.")).to_be_visible()
    assert saved() == [("Lock Captain", 1, 0), ("Sluice Guard", 5, 0)]

    Holding.objects.filter(name="Sluice Guard").update(owned=10)
    page.goto(f"{builder}?open=what-fits")
    fits = page.locator("#what-fits-list")
    expect(fits).to_contain_text("Polder Militia")
    page.locator("#only-owned-fits").click()
    expect(fits).to_contain_text("You own any models that it adds.")
    expect(fits).not_to_contain_text("Polder Militia")
    fits.get_by_role("button", name="Add Sluice Guard").click()
    expect(page.locator("#add")).to_contain_text("Own 10 models, none spare")
    expect(fits.get_by_role("button", name="Add Sluice Guard")).to_have_count(0)
