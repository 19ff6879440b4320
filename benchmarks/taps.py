"""How soon a tap shows at a real table, and what a table weighs.

The clock runs in the page, from the tap's event until the frame that shows it has been drawn. The table has
eight players in their last round, and has tapped every turn, which makes the longest log of real use.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks._tables import app_in
from companion.store.groups.links import home_group
from tests.browser.chromium import PHONE, launch
from tests.browser.tables import button, cold_load, settle, sit_at
from tests.games import play, score
from tests.serving import Phone, Server

TARGET_MS, TARGET_KB = 50, 50
NAMES = [f"Player {number}" for number in range(1, 9)]
TAPS = ["Next turn", "Next turn", "Went out", "Score round", 7, 15, 23, "Undo", 4, 9, 31, 12, "Back"]
STOPWATCH = """() => {
    window.times = [];
    addEventListener("click", ({timeStamp}) => requestAnimationFrame(() => {
        const drawn = new MessageChannel();
        drawn.port1.onmessage = () => times.push(performance.now() - timeStamp);
        drawn.port2.postMessage(null);
    }), true);
}"""
BARE_PAGE = (
    '<meta name="viewport" content="width=device-width"><button onclick="this.textContent++">0</button>'
)
NETWORKS: dict[str, Callable[[Page], object]] = {
    "working": lambda page: None,
    "never answers": lambda page: page.route("**/entries*", lambda route: None),
    "gone": lambda page: page.context.set_offline(True),
}


def _ten_rounds() -> list[dict[str, Any]]:
    bodies = []
    for number in range(1, 11):
        bodies += [{"kind": "turn", "round": number, "seat": turn % len(NAMES)} for turn in range(32)]
        bodies += [score(number, seat, seat * 5) for seat in range(len(NAMES))]
    return bodies


def _time_taps(page: Page, taps: Sequence[object]) -> list[float]:
    page.evaluate(STOPWATCH)
    for name in taps:
        box = button(page, name).bounding_box()
        page.wait_for_timeout(700)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(200)
    times: list[float] = page.evaluate("times")
    assert len(times) == len(taps)
    return times


def _time_bare_page(browser: Browser) -> list[float]:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.set_content(BARE_PAGE)
        return _time_taps(page, range(len(TAPS)))


def _report(what: str, times: list[float]) -> None:
    quick = sum(time <= TARGET_MS for time in times)
    print(f"{what}: median {median(times):.0f} ms, slowest {max(times):.0f} ms, {quick} of {len(times)} met")


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        with app_in(Path(folder)).app_context():
            member = Phone(server, server.invite_path, home_group().id)
        print(f"From tap to frame (target {TARGET_MS} ms)")
        _report("A page of one button, for comparison", _time_bare_page(browser))
        for network, apply in NETWORKS.items():
            page = browser.new_context(**PHONE, base_url=f"http://table.test:{server.port}").new_page()
            page.goto(server.invite_path)
            sit_at(page, play(member, _ten_rounds(), names=NAMES))
            settle(page)
            apply(page)
            _report(f"Network {network}", _time_taps(page, TAPS))
            page.unroute_all(behavior="ignoreErrors")
            page.context.close()
        page = browser.new_context(**PHONE, base_url=f"http://table.test:{server.port}").new_page()
        page.goto(server.invite_path)
        sizes = cold_load(page, f"/table/five-crowns/{play(member, _ten_rounds(), names=NAMES)}")
        print(f"Cold load of that table: {sum(sizes.values()) / 1000:.1f} kB (target {TARGET_KB})")


if __name__ == "__main__":
    main()
