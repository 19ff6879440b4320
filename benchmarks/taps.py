"""How soon a tap shows at a real table, against a page of one button, and what a table weighs.

The clock runs in the page, from the tap's event until the frame that shows it has been drawn. The table has
eight players in their last round, and has tapped every turn, which makes the longest log of real use. The two
pages take turns, tap by tap, so that a slow spell of the machine falls on both.
"""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks._tables import app_in
from companion.store.groups.links import home_group
from tests.browser.chromium import PHONE, launch
from tests.browser.tables import REST_MS, button, cold_load, loaded, settle, sit_at, tap
from tests.games import play, score
from tests.serving import Phone, Server

TARGET_MEDIAN, TARGET_SLOWEST, TARGET_KB = 1.4, 2, 50
NAMES = [f"Player {number}" for number in range(1, 9)]
TAPS = [
    "Next turn",
    "Next turn",
    "Went out",
    "Score round",
    7,
    15,
    23,
    "Undo",
    "More",
    4,
    1,
    "Save",
    9,
    "Back",
]
TAPS += ["Next turn", "Score round", 31, 12, "Back", "Undo"]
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
    "works": lambda page: None,
    "never answers": lambda page: page.route("**/entries*", lambda route: None),
    "is gone": lambda page: page.context.set_offline(True),
}


def _ten_rounds() -> list[dict[str, Any]]:
    bodies = []
    for number in range(1, 11):
        bodies += [{"kind": "turn", "round": number, "seat": turn % len(NAMES)} for turn in range(32)]
        bodies += [score(number, seat, seat * 5) for seat in range(len(NAMES))]
    return bodies


def _tap(page: Page, name: object) -> None:
    box = button(page, name).bounding_box()
    page.wait_for_timeout(REST_MS / 3)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(REST_MS / 2)


def _time_taps(browser: Browser, table: Page) -> tuple[list[float], list[float]]:
    """The table's times, and the bare page's."""
    with browser.new_context(**PHONE) as context:
        bare = context.new_page()
        bare.set_content(BARE_PAGE)
        for page in (table, bare):
            page.evaluate(STOPWATCH)
        for count, name in enumerate(TAPS):
            _tap(table, name)
            _tap(bare, count)
        times = table.evaluate("times"), bare.evaluate("times")
    assert len(times[0]) == len(times[1]) == len(TAPS)
    return times


def _report(what: str, times: list[float], bare: list[float]) -> None:
    middle, slowest = median(times), max(times)
    print(
        f"{what}: median {middle:.1f} ms, {middle / median(bare):.2f}×; "
        f"slowest {slowest:.1f} ms ({TAPS[times.index(slowest)]}), {slowest / max(bare):.2f}×"
    )


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        with app_in(Path(folder)).app_context():
            member = Phone(server, server.invite_path, home_group().id)

        def new_phone() -> Page:
            page: Page = browser.new_context(**PHONE, base_url=f"http://table.test:{server.port}").new_page()
            page.goto(server.invite_path)
            return page

        by_network, bare = {}, []
        for network, apply in NETWORKS.items():
            page = sit_at(new_phone(), play(member, _ten_rounds(), names=NAMES))
            settle(page)
            apply(page)
            by_network[network], beside_it = _time_taps(browser, page)
            bare += beside_it
            page.unroute_all(behavior="ignoreErrors")
            page.context.close()
        print(f"From tap to frame (targets: median {TARGET_MEDIAN}×, slowest {TARGET_SLOWEST}×)")
        print(f"A page of one button: median {median(bare):.1f} ms; slowest {max(bare):.1f} ms")
        for network, times in by_network.items():
            _report(f"The network {network}", times, bare)

        page = new_phone()
        first = cold_load(page, f"/table/five-crowns/{play(member, _ten_rounds(), names=NAMES)}")
        print(f"Cold load of that table: {sum(first.values()) / 1000:.1f} kB (target {TARGET_KB})")
        tap(page, "Next turn")
        page.wait_for_timeout(2_000)
        print(f"With the counter, which follows the first tap: {sum(loaded(page).values()) / 1000:.1f} kB")


if __name__ == "__main__":
    main()
