"""Makes the README's pictures from sample games on a real server."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from companion.store.groups.links import home_group
from companion.web.app import create_app
from companion.web.settings import Settings
from tests.browser.chromium import PHONE, launch
from tests.browser.tables import settle, sit_at, tap
from tests.games import paper_game, play, scores, trio
from tests.serving import Phone, Server

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def _shoot(page: Page, name: str) -> None:
    page.wait_for_timeout(800)
    page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


def _past_games(member: Phone) -> str:
    rng = Random(1)
    for week in range(8):
        rounds = [rng.sample(hands, len(hands)) for hands in paper_game()]
        play(member, scores(rounds), at=(datetime(2026, 9, 5, 21) + timedelta(weeks=week)).isoformat())
    return str(play(member, scores(paper_game())))


def _tour(page: Page, member: Phone) -> None:
    page.goto(f"/history/{_past_games(member)}")
    _shoot(page, "history")
    sit_at(page, play(member, scores(paper_game()[:8])))
    _shoot(page, "play")
    tap(page, "Score round", 0, 4)
    settle(page)
    _shoot(page, "entry")
    sit_at(page, play(member, [trio(12, 0), trio(1, 2), trio(2, 2)], "trio", mode="spicy"))
    _shoot(page, "trio")
    page.goto("/practice/new/five-crowns")
    tap(page, "Start")
    page.wait_for_url("**/practice/*")
    page.wait_for_timeout(4000)
    _shoot(page, "practice")


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        with create_app(Settings.from_environment(server.environment)).app_context():
            member = Phone(server, server.invite_path, home_group().id)
        origin = f"http://table.test:{server.port}"
        page = launch(playwright).new_context(**PHONE, base_url=origin, device_scale_factor=1.5).new_page()
        page.goto(server.invite_path)
        _tour(page, member)


if __name__ == "__main__":
    main()
