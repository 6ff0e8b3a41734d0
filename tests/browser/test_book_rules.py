from playwright.sync_api import expect

from tests.browser.actions import add, assert_accessible, close_panel, open_unit, press, settle, start_list
from tests.catalog.packs.fen import fen_war
from tests.factories import GameFactory


def test_a_squad_is_built_by_its_books_rules(sized_page):
    page = sized_page
    game = GameFactory(pack=fen_war(), owner=None, visibility="listed")
    start_list(page, "Fen War", Points_limit="500")
    add(page, "Reed Guard")
    panel = open_unit(page, "Reed Guard")
    expect(panel.get_by_text("Reed Guard has no Crossbow for Steel bows to change.")).to_be_visible()
    press(panel, "Add Swivel team")
    for name in ("Thrower", "Crossbows", "Steel bows", "Great axe", "Lantern", "Horn"):
        panel.get_by_role("checkbox", name=name).first.check()
        settle(page)
    # 60, a team at 20, a thrower at 8, two crossbows at 3, and 5 + 6 + 2 + 3 for the rest.
    expect(page.locator("#roster .unit > a")).to_contain_text("110")
    expect(page.locator("#verdict")).to_contain_text("Legal")
    panel.get_by_role("button", name="Add Swivel team").dblclick()
    settle(page)
    expect(panel.get_by_text("each Swivel team takes 2").first).to_be_visible()
    assert_accessible(page)
    press(panel, "One fewer Swivel team")
    press(panel, "One fewer Swivel team")
    close_panel(page)
    builder = page.url.partition("?")[0]
    page.goto(f"{builder}?open=new-force&show=detail")
    expect(page.get_by_text("Fenfolk may bring 1 allied band of Riverfolk")).to_be_visible()
    page.goto(f"{builder}sheet/")
    expect(page.get_by_text("2 × Guard (Swivel team)").first).to_be_visible()
    page.goto(f"/games/{game.handle}/units/reed-guard/")
    expect(page.get_by_text("1 for every 5 × Guard")).to_be_visible()
    assert_accessible(page)
