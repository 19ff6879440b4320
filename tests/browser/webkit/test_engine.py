"""The phone's engine in the engine of every iPhone browser."""

import re
import shutil

import pytest

from tests.browser.engine.away import PLAY_FOR_ME, moves_on_server, query
from tests.browser.engine.seeded import EVERY_LEVEL, PLAY_ON_PHONE, play_here, seeded_game
from tests.browser.seeded_server import SeededServer
from tests.browser.webkit.driver import WORKER_READY, until, webkit

pytestmark = pytest.mark.skipif(
    not shutil.which("WebKitWebDriver"), reason="scripts/test installs WebKit only on Debian and Ubuntu"
)


def test_a_game_is_dealt_and_played_with_no_server_and_arrives(tmp_path):
    with SeededServer(tmp_path) as server, webkit(tmp_path / "webkit", server.port) as phone:
        origin = f"http://localhost:{server.port}"
        phone.open(origin + server.invite_path)
        phone.run(f"return ({WORKER_READY})()")
        phone.tap("Practice", "Keep on this phone")
        phone.expect("Ready with no connection", 180)
        server.kill()

        phone.open(f"{origin}/")
        phone.expect("the copy kept on this phone")
        phone.tap("Count my hand", "3")
        phone.expect("Tap your cards", 20)
        for card in ("JK", "KC", "5T"):
            phone.driver.find_element("css selector", f"[data-card='{card}']").click()
        phone.expect(r"68\s*points")
        phone.open(f"{origin}/")
        phone.tap("Practice", "Solitaire", "Start", "Hint")
        phone.expect("Playing on this phone")
        game = re.search(r"/practice/(\w+)", phone.driver.current_url)[1]
        phone.run(f"return ({PLAY_FOR_ME})(-1)")
        phone.expect("You win|ran out")

        seeded = seeded_game("trio", 1, EVERY_LEVEL)
        phone.run(f"({PLAY_ON_PHONE})(...arguments)", seeded, 30)
        assert until(lambda: phone.run("return self.played"), "the moves")[0] == play_here(seeded, 30).moves

        server.start()
        until(lambda: query(server, "SELECT id, status FROM games") == [(game, "finished")], "it to arrive")
        assert len(moves_on_server(server, game)) > 10
