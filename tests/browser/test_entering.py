"""An event from its form to its reveal, on two phones."""

from playwright.sync_api import expect

from armybuilder.events.models import Entry
from tests.browser.actions import add, assert_accessible, close_panel, enter, open_unit
from tests.browser.conftest import PHONE


def follow(page, name, role="link"):
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()


def make_event(page):
    page.goto("/events/new/world-at-war/")
    page.get_by_label("Name of the event").fill("Winter Walkers")
    page.get_by_label("Points limit").fill("400")
    page.get_by_label("Year").fill("1943")
    page.get_by_label("Deadline for lists").fill("2099-03-06T19:00")
    page.get_by_label("Time zone").select_option("Europe/London")
    page.get_by_label("Ban a unit").fill("E1")
    page.get_by_role("checkbox", name="M12A1E1").first.check()
    follow(page, "Make the event", "button")
    return page.get_by_label("Invitation").input_value()


def test_a_guest_organises_and_another_builds_hands_in_and_is_approved(page):
    organiser = page
    organiser.set_viewport_size(PHONE)
    invitation, table = make_event(organiser), organiser.url
    player = page.context.browser.new_page(viewport=PHONE, reduced_motion="reduce", color_scheme="dark")

    player.goto(invitation)
    expect(player.locator("#deadline")).to_contain_text("6 Mar 2099, 19:00 (London time)")
    assert_accessible(player)
    follow(player, "Build a list for this event")
    expect(player.get_by_label("Points limit")).to_have_count(0)
    follow(player, "Start the list", "button")
    add(player, "M12")
    expect(player.locator("#total")).to_have_text("110 / 400 points")
    expect(open_unit(player, "M12")).to_contain_text("This event bans M12A1E1")
    close_panel(player)
    builder = player.url
    follow(player, "Hand in")
    player.get_by_label("Your name").fill("Marta")
    assert_accessible(player)
    player.get_by_role("button", name="Hand in this list").dblclick()
    expect(player.locator("#entry-status")).to_have_text("Handed in")
    assert [(each.player_name, each.number) for each in Entry.objects.all()] == [("Marta", 1)]

    organiser.reload()
    follow(organiser, "Marta")
    organiser.get_by_label("Comment for the player").fill("The limit is going down.")
    follow(organiser, "Return", "button")
    follow(organiser, "Edit")
    organiser.get_by_label("Points limit").fill("200")
    organiser.locator("button.is-primary", has_text="Save").click()
    follow(organiser, "Apply the change", "button")
    expect(organiser).to_have_url(table)

    player.goto(builder)
    expect(player.locator("#event")).to_contain_text("The limit is going down.")
    expect(player.locator("#total")).to_have_text("110 / 200 points")
    assert_accessible(player)
    follow(player, "See what changed")
    follow(player, "Carry on with the list", "button")
    expect(player.locator("#new-rules")).to_have_count(0)
    player.locator("#open-settings").click()
    expect(player.get_by_label("Points limit")).to_be_disabled()
    enter(player.locator("#detail"), "List name", "Bessie")
    close_panel(player)
    expect(player.locator("#event")).to_contain_text("edited since")
    follow(player, "Hand in")
    follow(player, "Hand in this list", "button")
    expect(player.locator("#entry")).to_contain_text("Bessie")

    organiser.reload()
    follow(organiser, "Marta")
    follow(organiser, "Approve", "button")
    organiser.goto(f"{table}reveal/")
    follow(organiser, "Reveal", "button")
    expect(organiser).to_have_url(table)

    player.reload()
    expect(player.locator("#entry-status")).to_have_text("Approved")
    assert_accessible(player)
    follow(player, "See everyone’s lists")
    expect(player.locator("#main")).to_contain_text("Marta")
    player.close()
