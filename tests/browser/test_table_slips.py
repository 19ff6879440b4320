"""Slips and second thoughts at one phone, none of which may move a score."""

from playwright.sync_api import expect

from tests.browser.tables import (
    button,
    expect_text,
    expect_totals,
    settle,
    sit_at,
    stored,
    tap,
    without_rests,
)
from tests.games import FAMILY, paper_game, play, scores, send, start, trio


def tap_twice(page, name):
    box = button(page, name).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 10, box["y"] + 10)


def test_a_double_tap_does_not_dismiss_the_question_that_it_opened(page, member):
    page.clock.install()
    sit_at(page, start(member))
    tap(page, "Score round")
    settle(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    tap_twice(page, 2)
    expect_text(page, "No hand scores 2")


def test_a_set_up_outlives_a_double_tap_and_a_look_at_the_rules(page, member):
    start(member)
    page.goto("/new/trio")
    tap(page, "Marta", "Luis")
    tap_twice(page, "Ana")
    page.get_by_role("radio", name="Spicy").check()
    page.get_by_role("radio", name="Luis").check()
    page.get_by_role("link", name="Rules").tap()
    page.wait_for_url("**/rules/**")
    page.go_back()
    expect(page.locator("#seats > li")).to_have_text(["Marta", "Luis", "Ana"])
    for choice in ("Spicy", "Luis"):
        expect(page.get_by_role("radio", name=choice)).to_be_checked()
    page.goto("/new/trio")
    expect(button(page, "Ana")).to_have_attribute("aria-pressed", "false")


def test_a_break_costs_the_worst_hand_of_each_round_missed_and_no_more(page, member):
    without_rests(page)
    bodies = [
        *scores([[0, 5, 90, 6]]),
        {"kind": "leave", "round": 2, "seat": 0},
        *scores([[None, 0, 7, 8], [None, 0, 20, 4]], first=2),
        {"kind": "leave", "round": 4, "seat": 1},
    ]
    sit_at(page, play(member, bodies))
    tap(page, "Menu", "Players and dealer")
    expect(button(page, "Luis: Comes back +0")).to_be_visible()
    tap(page, "Ana: Comes back +28")
    expect_totals(page, 28, 5, 117, 18)


def test_a_game_logged_by_totals_offers_no_change_that_would_lose_them_or_not_count(page, member):
    without_rests(page)
    game = start(member)
    sit_at(page, game)
    entry = {"id": "logged-by-this-phone", "body": {"kind": "result", "totals": [9, 8, 7, 6]}}
    page.evaluate(
        """([game, entry]) => fetch(`/games/${game}/entries`, {
            method: "POST", headers: {"Content-Type": "application/json"},
            body: JSON.stringify({entries: [entry]}),
        })""",
        [game, entry],
    )
    expect_text(page, "Iñigo wins!")
    tap(page, "Sheet")
    expect(page.locator("#sheet").get_by_role("button")).to_have_text(["Undo", "Done"])
    expect(button(page, "Undo")).to_be_disabled()


def test_the_sheet_opens_at_the_latest_round_and_returns_to_a_corrected_cell(page, member):
    without_rests(page)
    page.set_viewport_size({"width": 664, "height": 390})
    sit_at(page, play(member, scores(paper_game()[:10])))
    tap(page, "Sheet")
    expect(button(page, f"Round 10, Ana: {paper_game()[9][0]}")).to_be_in_viewport()
    tap(page, "Round 6, Ana: 26", 15)
    expect(button(page, "Round 6, Ana: 15")).to_be_in_viewport()


def test_a_rematch_passes_the_deal_on_from_the_corrected_first_dealer(page, member):
    bodies = [{"kind": "dealer", "round": 1, "seat": 2}, *scores(paper_game())]
    page.goto(f"/table/five-crowns/{play(member, bodies)}#rematch")
    expect_text(page, "Iñigo deals")


def test_a_rematch_passes_the_deal_left_of_a_first_dealer_who_has_gone(page, member):
    leaves = {"kind": "leave", "round": 2, "seat": 2}
    bodies = [*scores([[0, 5, 6, 7]]), leaves, *scores([[0, 5, None, 7]], first=2)]
    tap(sit_at(page, play(member, bodies, rounds=[3, 4], dealer=2)), "Rematch")
    expect_text(page, "Iñigo deals")


def test_home_catches_up_when_the_phone_wakes(page, member):
    start(member)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("link", name="Round 1 of 11")).to_be_visible()


def test_a_corrected_trio_leaves_a_turn_that_has_moved_on_and_undo_drops_a_pick(page, member):
    without_rests(page)
    game = start(member, "trio", FAMILY)
    send(member, game, trio(5, 0), {"kind": "turn", "seat": 3})
    sit_at(page, game)
    tap(page, 5, "Luis")
    expect_text(page, "Iñigo’s turn")
    tap(page, 5, "Undo", 5, "Marta")
    settle(page)
    assert stored(member, game)[-1] == trio(5, 2, was=0)
