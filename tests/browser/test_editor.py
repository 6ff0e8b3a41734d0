"""A player brings their own rulebook. Every number that they type here is made up."""

from playwright.sync_api import expect

from tests.browser.actions import add, assert_accessible, close_panel, open_unit, settle, start_list


def follow(page, name, **options):
    page.locator("main").get_by_role("link", name=name, **options).first.click()
    page.wait_for_load_state()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def fill(page, fields):
    for label, value in fields.items():
        field = page.get_by_label(label, exact=True).locator("visible=true").first
        if field.evaluate("element => element.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)


def save(page, fields):
    fill(page, fields)
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()


def go_to(page, tab):
    page.get_by_role("navigation", name="This draft").get_by_role("link", name=tab).click()
    page.wait_for_load_state()


def copy_world_at_war(page):
    page.goto("/")
    follow(page, "My games")
    follow(page, "Copy Battlefield Evolution: World at War")
    fill(page, {"Name of your game": "Club War"})
    press(page, "Make my copy")


def test_a_copy_with_a_squad_slots_and_no_gaps_gives_a_plainly_legal_list(sized_page):
    page = sized_page
    copy_world_at_war(page)
    expect(page.get_by_role("link", name="4 gaps")).to_be_visible()

    follow(page, "Add unit")
    page.get_by_text("Its asset type is not listed").click()
    squad = {"Name": "Rifle Squad", "Name of the new asset type": "Infantry", "Cost in points": "80"}
    squad |= {"In Service from": "1941", "Number of models": "8", "Move": '4"', "Target": "4+"}
    save(page, {**squad, "Weapon 1": "Rifle"})
    follow(page, "Swap a weapon")
    swap = {"Name": "Machine gunner", "Who takes it": "One model: Rifle Squad", "Cost in points": "12"}
    save(page, {**swap, "Weapon 1": "MG", "In place of": "Rifle"})

    go_to(page, "Gaps")
    follow(page, "Set the slots of Platoon")
    save(page, {"Infantry: at least": "1", "Infantry: at most": "3", "Support: at most": "2"})
    follow(page, "Set the limit")
    fill(page, {"At most": "1"})
    expect(page.locator("#sentence")).to_have_text("At most 1 Availability C per platoon")
    save(page, {})
    follow(page, "Fill in the In Service year")
    expect(page.get_by_label("In Service from")).to_be_focused()
    save(page, {"In Service from": "1942", "Size": "3"})
    expect(page.get_by_text("No gaps are left that affect a verdict")).to_be_visible()

    go_to(page, "Publish")
    expect(page.locator("main")).to_contain_text("1–3 Infantry per platoon")
    assert_accessible(page)
    press(page, "Publish")
    expect(page.get_by_text("Everything here is published")).to_be_visible()

    start_list(page, "Club War", Year="1942")
    expect(page.locator("#verdict")).to_contain_text("Not legal")
    add(page, "Rifle Squad", 'M12 "General Longstreet"')
    open_unit(page, "Longstreet").get_by_role("button", name="Add M12A2").click()
    unit = open_unit(page, "Rifle Squad")
    unit.get_by_role("checkbox", name="Machine gunner").check()
    settle(page)
    expect(unit.locator("#unit-profile")).to_contain_text("3xD6")
    close_panel(page)
    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.locator("main")).to_contain_text(str(80 + 12 + 110 + 100))


def test_pasted_cells_are_mended_previewed_and_tried_as_a_draft(sized_page):
    page = sized_page
    copy_world_at_war(page)
    follow(page, "Spreadsheets")
    cells = page.get_by_label("Or paste cells")
    cells.fill("Name\tType\tPoints\nJeep\tSupport\t20/25\n")
    press(page, "Preview")
    expect(page.locator("main")).to_contain_text("row 2, column C (Points)")
    cells.fill(cells.input_value().replace("20/25", "25 pts"))
    press(page, "Preview")
    expect(page.locator("main")).to_contain_text("1 unit added")
    assert_accessible(page)
    press(page, "Import into the draft")
    go_to(page, "Contents")
    press(page, "Try the draft")
    press(page, "Start the list")
    add(page, "Jeep")
    expect(page.locator("#roster")).to_contain_text("25")


def test_a_write_in_is_saved_into_a_copy_and_its_list_moves_there(sized_page):
    page = sized_page
    start_list(page, "Battlefield Evolution: World at War")
    builder = page.url.partition("?")[0]
    add(page, 'M12 "General Longstreet"')
    if page.locator("#open-add").is_visible():
        page.locator("#open-add").click()
    page.get_by_role("link", name="Write in").click()
    fill(page, {"Unit name": "Jeep", "Cost in points": "25"})
    page.get_by_role("button", name="Add the unit").click()
    open_unit(page, "Jeep").get_by_role("link", name="Save it into my own game").click()
    assert_accessible(page)
    press(page, "Save the unit")
    expect(page.get_by_label("Cost in points")).to_have_value("25")
    go_to(page, "Publish")
    press(page, "Publish")

    page.goto(f"{builder}update/")
    press(page, "Move the list")
    add(page, "Jeep")
    expect(page.locator("#roster .unit", has_text="Jeep")).to_have_count(2)


def test_leaving_a_form_with_unsaved_typing_asks_first(page):
    copy_world_at_war(page)
    follow(page, "Add unit")
    page.get_by_label("Name", exact=True).press_sequentially("Jeep")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.get_by_role("link", name="Back", exact=True).click(no_wait_after=True)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Jeep")
    assert asked == ["beforeunload"]


def test_the_card_follows_the_typing_and_a_double_tap_saves_one_step_to_undo(sized_page):
    page = sized_page
    copy_world_at_war(page)
    follow(page, "Add unit")
    fill(page, {"Name": "Rifle Squad", "Cost in points": "80"})
    card, opener = page.locator("#card"), page.get_by_role("button", name="Card")
    if is_narrow := opener.is_visible():
        opener.click()
    expect(card.get_by_role("heading", name="Rifle Squad")).to_be_visible()
    expect(card).to_contain_text("80 points")
    assert_accessible(page)
    if is_narrow:
        card.get_by_role("button", name="Close").click()

    fill(page, {"Number of models": "0"})
    expect(card).to_contain_text("Number of models: Ensure")
    expect(card).to_contain_text("80 points")
    fill(page, {"Number of models": "8"})
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).dblclick()

    undo = page.get_by_role("button", name="Undo: Added Rifle Squad")
    message = page.get_by_text("Saved.").bounding_box()
    assert undo.bounding_box()["y"] >= message["y"] + message["height"]
    press(page, "Undo: Added Rifle Squad")
    expect(page.locator(".rows").get_by_text("Rifle Squad")).to_have_count(0)
    press(page, "Redo: Added Rifle Squad")
    expect(page.locator(".rows").get_by_text("Rifle Squad")).to_have_count(1)
