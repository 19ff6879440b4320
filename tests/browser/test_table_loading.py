"""A table that loses its connection just after it has opened."""

from playwright.sync_api import expect

from tests.browser.tables import cold_load, enter, expect_text, expect_totals, settle, sit_at, tap
from tests.games import start


def count_a_joker(page):
    tap(page, "Count my hand")
    page.locator("dialog[open].counter-dialog:not(.counter-resting)").wait_for()
    for card in ("JK", "4H", "9S"):
        page.locator(f"[data-card='{card}']").tap()
    tap(page, "Enter 63")


def test_an_untouched_table_has_all_but_the_counter_which_comes_back_with_the_server(page, member):
    cold_load(page, f"/games/{start(member, names=['Ana', 'Luis'], rounds=[3])}")
    page.context.set_offline(True)
    tap(page, "Menu", "Players and dealer")
    page.get_by_placeholder("Player name").fill("Marta")
    tap(page, "Join the game", "Score round")
    enter(page, 0, 5, 9)
    expect(page.get_by_role("list", name="Tonight")).to_contain_text("Marta")
    tap(page, "Rematch", "Score round", "Count my hand")
    expect(page.locator("#toast")).to_contain_text("The server cannot be reached.")
    page.context.set_offline(False)
    count_a_joker(page)
    expect_totals(page, 63, 0, 0)
    settle(page)


def test_a_phone_that_came_by_way_of_home_has_the_counter_too(page, member):
    page.wait_for_load_state("networkidle")
    sit_at(page, start(member))
    page.context.set_offline(True)
    tap(page, "Score round")
    count_a_joker(page)
    expect_text(page, "Score for Luis")
