from datetime import timedelta

from companion.store.database import utc_now
from companion.web.screens import home
from tests.games import start


def test_games_under_way_that_do_not_fit_are_one_tap_away(member):
    games = [start(member) for _ in range(home.TABLES_SHOWN)]
    assert "All games under way" not in member.get("/").text
    start(member)
    page = member.get("/").text
    assert games[0] not in page and 'href="/history?show=playing"' in page
    assert games[0] in member.get("/history?show=playing").text


def test_a_game_left_from_another_evening_shows_its_day(member, monkeypatch):
    start(member, at="2026-11-14T20:00:00+01:00")
    assert "14 Nov 2026" not in member.get("/").text
    monkeypatch.setattr(home, "utc_now", lambda: utc_now() + timedelta(days=1))
    assert "14 Nov 2026" in member.get("/").text
