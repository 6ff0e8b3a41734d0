"""An organiser's evening, from the form to a game at the table."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from armybuilder.events.models import Event
from tests.browser.actions import assert_accessible, open_example
from tests.browser.conftest import PHONE
from tests.factories import EntryFactory


@pytest.mark.browser_context_args(timezone_id="Asia/Calcutta", viewport=PHONE)
def test_an_event_from_its_form_to_the_table(page):
    open_example(page, "lone-walker")
    page.goto("/lists/")
    page.get_by_role("link", name="Events", exact=True).click()
    page.get_by_role("link", name="New event").click()
    page.get_by_role("link", name="World at War").click()
    page.get_by_label("Name of the event").fill("Winter Walkers")
    page.get_by_label("Deadline for lists").fill("2031-03-06T19:00")
    search = page.get_by_role("searchbox")
    search.fill("m12a1e1")
    search.press("Enter")
    page.get_by_role("checkbox", name="M12A1E1").check()
    search.fill("nothing like it")
    expect(page.get_by_role("group", name="Banned").get_by_role("checkbox")).to_be_checked()
    assert_accessible(page)
    page.get_by_role("button", name="Make the event").click()
    expect(page.get_by_role("heading", name="Invite your players")).to_be_visible()
    event = Event.objects.get()
    assert (event.deadline, event.rules.banned) == (datetime(2031, 3, 6, 13, 30, tzinfo=UTC), ("m12a1e1",))

    EntryFactory(event=event, player_name="Marta")
    page.reload()
    assert_accessible(page)
    page.get_by_role("button", name="Approve Marta").click()
    expect(page.get_by_role("row", name="Marta")).to_contain_text("Approved")

    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Reveal the lists").click()
    page.get_by_role("button", name="Reveal the lists").click()
    page.get_by_role("link", name="Revealed").click()
    page.get_by_role("link", name="Play against Marta").click()
    page.locator("a.row").click()
    expect(page.locator("#theirs")).to_contain_text("Marta’s list for Winter Walkers")
