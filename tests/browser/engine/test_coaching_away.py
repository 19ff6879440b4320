"""The review and the puzzle of the day, on a phone with no server."""

from datetime import date

from playwright.sync_api import expect

from companion.practice.puzzles.kinds import PuzzleId
from tests.browser.engine.away import SLOW_START_MS, all_sent, button, link, start_practice
from tests.browser.practice.players import HURRY
from tests.browser.practice.test_coaching import solve
from tests.browser.tables import set_up

# Always the first card that can be turned, which is sure to be a mistake before long.
PLAY_BADLY = """async () => {
    const usable = "button[name=move]:not([aria-disabled=true], .resting *)";
    while (!document.querySelector("#rematch")) {
        document.querySelector(`#far ${usable}, [data-onward]`)?.click();
        await new Promise((done) => setTimeout(done, 20));
    }
}"""


def test_a_game_is_reviewed_and_a_decision_tried_again(kept, own):
    own.kill()
    kept.add_init_script(HURRY)
    start_practice(kept, "Trio", "seat1=baseline&seat2=baseline")
    kept.evaluate(f"() => {{ ({PLAY_BADLY})() }}")
    expect(kept.get_by_text("Chose well")).to_be_visible(timeout=SLOW_START_MS)
    kept.get_by_role("link", name="Try again").first.tap()
    button(kept, "Show me").tap(timeout=SLOW_START_MS)
    expect(kept.locator(".bubble.hint")).to_contain_text("Turn over")


def test_the_days_answer_counts_once_the_server_is_back(kept, own):
    set_up(kept, "Trio", ["Uxue", "Vera", "Wen"])
    all_sent(kept)
    kept.goto("/")
    kept.wait_for_function("() => localStorage.getItem('companion:puzzle-solvers')?.includes('Uxue')")
    own.kill()
    kept.goto("/puzzles")
    link(kept, "Uxue").tap(timeout=SLOW_START_MS)
    solve(kept, PuzzleId.of_the_day(date.today()))
    expect(kept.get_by_text("That is it!")).to_be_visible(timeout=SLOW_START_MS)
    link(kept, "See everyone’s results").tap()
    row = kept.get_by_role("listitem").filter(has_text="Uxue")
    expect(row.get_by_role("img", name="Right")).to_be_visible(timeout=SLOW_START_MS)
    expect(link(kept, "Vera")).to_be_visible()
    own.start()
    with kept.expect_response("**/puzzles/results/*"):
        kept.goto("/")
    kept.goto("/puzzles")
    expect(row).to_contain_text("1 day in a row")
