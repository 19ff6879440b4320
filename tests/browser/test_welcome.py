from playwright.sync_api import expect

from companion.store.database import writing
from companion.store.groups import links
from tests.browser.chromium import assert_accessible, assert_fits


def test_the_language_follows_the_browser_and_can_be_switched(open_phone, server):
    page = open_phone(f"http://table.test:{server.port}/", locale="es-MX")
    expect(page.get_by_text("Escanea la invitación para entrar")).to_be_visible()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_text("Scan the invite to come in")).to_be_visible()
    assert page.evaluate("isSecureContext") is False
    assert_accessible(page)
    assert_fits(page)


def test_a_pasted_invite_lets_a_phone_in_whichever_address_it_names(open_phone, server, invite):
    page = open_phone(f"http://other.test:{server.port}/")
    page.get_by_text("Paste a link instead").tap()
    for pasted, answer in [("hello", "That is not an invite."), (f"Join us: {invite}.", "Keep score")]:
        page.get_by_role("textbox", name="Invite link").fill(pasted)
        page.keyboard.press("Enter")
        expect(page.get_by_text(answer)).to_be_visible()
    assert page.url == f"http://other.test:{server.port}/"


def test_a_member_joins_a_second_group_by_pasting_its_invite(app, page):
    with app.app_context(), writing():
        club = links.new_group()
        club.name = "The club"
        token = links.link_to(club.id).token
    page.goto("/group")
    page.get_by_text("Join another group by its link").tap()
    page.get_by_role("textbox", name="Invite link").fill(f"https://club.test/join/{token}")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Keep score")).to_be_visible()
    page.goto("/group")
    expect(page.get_by_role("heading", name="The club")).to_be_visible()
    expect(page.get_by_role("button", name="Switch to")).to_have_count(1)
