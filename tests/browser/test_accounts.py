import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.accounts.conftest import PASSWORD
from tests.browser.actions import assert_accessible, start_list
from tests.factories import PlayerFactory


def press(page, name, role="button"):
    page.get_by_role(role, name=name).last.click()
    page.wait_for_load_state()


def sign_in(page, name, password):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_label("Password").press("Enter")


def test_a_guest_signs_up_out_and_in_then_takes_their_data_and_leaves(sized_page):
    page = sized_page
    start_list(page, "Battlefield Evolution: World at War", Name="First troop")
    list_url = page.url
    page.goto("/lists/")
    assert_accessible(page)
    press(page, "Create an account", "link")
    expect(page.get_by_text("The list in this browser will come along.")).to_be_visible()
    page.get_by_label("Username").fill("Marta")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password, again").fill("a slip")
    press(page, "Create the account")
    expect(page.get_by_text("didn’t match")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password, again").fill(PASSWORD)
    press(page, "Create the account")
    expect(page.get_by_role("link", name="First troop")).to_be_visible()

    press(page, "Account", "link")
    assert_accessible(page)
    page.evaluate("localStorage.setItem('left behind', 'a sheet')")
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out")).to_be_visible()
    assert page.evaluate("localStorage.getItem('left behind')") is None
    assert page.goto(list_url).status == 404
    assert_accessible(page)

    press(page, "sign in", "link")
    assert_accessible(page)
    sign_in(page, "marta", PASSWORD)
    expect(page.get_by_role("link", name="First troop")).to_be_visible()

    press(page, "Account", "link")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    assert "lists/first-troop.yaml" in ZipFile(download.value.path()).namelist()
    press(page, "Delete account", "link")
    assert_accessible(page)
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete for good")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()


def test_the_policy_stops_an_inline_script(page):
    other = page.context.new_page()  # The `page` fixture would take the blocked script for a fault.
    other.goto("/")
    other.evaluate("document.body.insertAdjacentHTML('beforeend', '<b id=x onclick=\"window.ran=1\">x</b>')")
    other.click("#x")
    assert other.evaluate("window.ran") is None


def test_the_site_may_frame_its_own_pages(page):
    page.goto("/")
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<iframe src=/lists/></iframe>')")
    expect(page.frame_locator("iframe").get_by_role("heading", name="My lists")).to_be_visible()


def test_the_admin_works_under_the_policy(page):
    admin = PlayerFactory(is_staff=True, is_superuser=True)
    page.goto("/admin/")
    sign_in(page, admin.username, PASSWORD)
    page.wait_for_url("**/admin/")
    page.goto(f"/admin/accounts/player/{admin.pk}/change/")
    expect(page.locator(".selector-available").first).to_be_visible()  # The admin's own script draws this.
    page.goto("/admin/catalog/unit/")
    page.locator("#result_list tbody a").first.click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text(re.compile("was changed successfully"))).to_be_visible()
