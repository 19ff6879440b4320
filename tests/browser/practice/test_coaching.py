"""The review and the puzzles, by taps and by keyboard."""

from datetime import date

from playwright.sync_api import expect

from companion.practice.puzzles.kinds import PuzzleId, puzzle
from companion.rules import states
from tests.browser.practice.players import assert_sound, button, sit_at
from tests.practice import played_record, practice_game, session_at


def test_a_finished_game_is_reviewed_and_its_costliest_decision_tried_again(app, group_id, page):
    games = (played_record("trio", bot="casual", seed=seed) for seed in range(50))
    record = next(game for game in games if list(states(game))[-2].turn == 0)
    worst = session_at(record).review().costliest[0]
    sit_at(app, group_id, page, {**record, "moves": record["moves"][:-1]})
    page.locator(f'#board [value="{record["moves"][-1]}"]').first.tap()
    expect(page.get_by_text("Chose well")).to_be_visible(timeout=60_000)
    assert_sound(page)

    page.get_by_role("link", name="Try again").first.tap()
    page.locator(f'[value="{worst.played}"]').tap()
    expect(page.get_by_text("Not that one.")).to_be_visible()
    page.locator(f'[value="{worst.best}"]').press("Enter")
    expect(page.get_by_text("That is it!")).to_be_visible()
    assert_sound(page)


def solve(page, which):
    asked = puzzle(which)
    if which.kind != "sure-trio":
        answer = next(answer for answer in (*asked.cards, "no") if asked.is_right(answer))
        page.locator(f'[name=answer][value="{answer}"]').first.tap()
        return
    if asked.from_memory:
        button(page, "Turn them over").tap()
    for row, place in asked.places:
        page.locator(f'[name="pick-{row}.{place}"]').press("Space")
    button(page, "Check").tap()


def test_three_puzzles_in_a_row_win_a_crown_that_the_phone_remembers(page):
    page.goto("/puzzles")
    level = page.get_by_role("group", name="Where is the sure trio?").get_by_role("link", name="Level 3")
    level.tap()
    for number in "123":
        solve(page, PuzzleId("sure-trio", 3, number))
        if number != "3":
            page.get_by_role("link", name="Next puzzle").tap()
    expect(page.get_by_text("Level 3 is yours!")).to_be_visible()
    assert_sound(page)
    page.get_by_role("link", name="Next level").tap()
    expect(button(page, "Check")).to_be_visible()
    assert_sound(page)
    page.get_by_role("link", name="Back").tap()
    expect(level.get_by_role("img", name="passed")).to_be_visible()
    assert level.get_attribute("href").endswith("number=4")


def test_a_daily_answer_waits_on_the_phone_until_the_server_takes_it(app, group_id, page):
    with app.app_context():
        practice_game(group_id)
    page.goto("/puzzles")
    assert_sound(page, scrolls=True)
    page.route("**/puzzles/results/*", lambda route: route.abort())
    page.get_by_role("link", name="Ana").tap()
    solve(page, PuzzleId.of_the_day(date.today()))
    expect(page.get_by_text("That is it!")).to_be_visible()
    assert_sound(page)
    page.unroute("**/puzzles/results/*")
    page.get_by_role("link", name="See everyone’s results").tap()
    expect(page.get_by_text("1 day in a row")).to_be_visible()
    expect(page.get_by_role("link", name="Ana")).to_have_count(0)
