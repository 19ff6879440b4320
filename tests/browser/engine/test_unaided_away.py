"""The unaided mode, on a phone with no server."""

from playwright.sync_api import expect

from tests.browser.engine.away import SLOW_START_MS, all_sent, button
from tests.browser.practice.test_by_hand import drag, hand


def test_an_unaided_hand_is_dealt_arranged_and_kept_with_no_server(kept, own):
    own.kill()
    kept.goto("/practice/new/five-crowns?seats=2&rounds=3")
    kept.get_by_label("Unaided").check()
    button(kept, "Start").tap()
    button(kept, "Draw from the stock").tap(timeout=SLOW_START_MS)
    button(kept, "Go out").tap(timeout=SLOW_START_MS)
    expect(kept.locator(".game:not(.resting) #news")).to_contain_text("Going out?")
    expect(kept.get_by_text("Penalty")).to_have_count(0)
    first, second, third, fourth = hand(kept)
    drag(kept, 0, 2)

    button(kept, "Game options").tap()
    kept.get_by_label("Show me").check()
    expect(kept.get_by_text("Penalty")).to_be_visible()
    kept.get_by_label("Unaided").check()
    expect(kept.get_by_text("Drag to arrange")).to_be_visible()
    assert hand(kept) == [second, third, first, fourth]

    # The other tests share this phone.
    kept.context.clear_cookies(name="practice-five-crowns")
    own.start()
    kept.goto("/")
    all_sent(kept)
