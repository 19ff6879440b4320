import html
import re

import pytest

from companion.store.database import writing
from tests.games import play, player_id, score, start, trio
from tests.past import day, put_totals
from tests.practice import practice_game
from tests.web.screens.history.pages import evening, listed, post, read, totals, words


@pytest.mark.both_databases
def test_filters_by_game_player_and_date_work_together(member):
    first = totals(member, 1, Ana=1, Luis=2)
    second = play(member, [trio(7, 0)], "trio", at="2026-03-02T23:59:59-05:00")
    third = play(member, [{"kind": "abandon"}], names=["Luis", "Marta"], at="2026-03-03T00:00:00+09:00")
    open_table = start(member, "trio", ["Marta", "Iñigo", "Luis"], evening(4))
    ana, marta = (player_id(member.group_id, name) for name in ("Ana", "Marta"))
    for query, games in {
        "": [open_table, third, second, first],
        "game=five-crowns": [third, first],
        f"player={ana}": [second, first],
        f"player={marta}&game=five-crowns": [third],
        "from=2026-03-02&to=2026-03-02": [second],
        f"player={marta}&from=2026-03-03&game=": [open_table, third],
        "show=playing": [open_table],
        "to=2026-02-28": [],
    }.items():
        assert listed(member.get(f"/history?{query}")) == games, query


@pytest.mark.both_databases
def test_paging_shows_every_game_once_though_many_share_a_moment(app, member, group_id):
    with app.app_context(), writing():
        games = [put_totals(group_id, day(number // 15), Ana=1, Luis=2) for number in range(43)]
        newest_first = [game.id for game in sorted(games, key=lambda game: (game.played_at, game.id))][::-1]
    for path in ("/history", f"/history?player={player_id(group_id, 'Ana')}"):
        pages = [member.get(path)]
        while older := re.search(r'hx-get="([^"]*after=[^"]*)"', pages[-1].text):
            pages.append(member.get(html.unescape(older[1]), headers={"HX-Request": "true"}))
        assert [listed(page) for page in pages] == [newest_first[:20], newest_first[20:40], newest_first[40:]]
        assert sum(words(page).count("January 2026") for page in pages) == 3


def test_a_game_is_filed_under_the_day_on_which_it_ended_at_its_own_table(member):
    for day_of_month, ending in {
        "30 November": "2026-11-30T19:32:00-05:00",
        "1 January": "2026-01-01T00:10:00+14:00",
        "29 March": "2026-03-29T23:59:00-11:00",
    }.items():
        game = start(member, "trio", at="2025-12-31T23:50:00+14:00")
        member.post(
            f"/games/{game}/entries", json={"entries": [{"id": game, "body": trio(7, 0), "at": ending}]}
        )
        found = member.get(f"/history?from={ending[:10]}&to={ending[:10]}")
        assert listed(found) == [game]
        assert f"{day_of_month} 2026" in words(found)
        assert f"{day_of_month} 2026 · {ending[11:16]}" in read(member, f"/history/{game}")
    assert "November 30, 2026" in words(member.get("/history", headers={"Accept-Language": "en-US"}))
    assert "30 de noviembre de 2026" in words(member.get("/history", headers={"Accept-Language": "es-MX"}))


def test_practice_is_kept_apart_and_an_unfinished_game_shows_nothing_of_its_cards(app, member, group_id):
    real = totals(member, Ana=1, Luis=2)
    with app.app_context():
        kinds = ("trio", "five-crowns", "solitaire")
        unfinished = [
            [practice_game(group_id, kind, seed=seed, moves=seed) for seed in (2, 9)] for kind in kinds
        ]
        finished = [practice_game(group_id), practice_game(group_id, "solitaire")]
    assert listed(member.get("/history")) == [real]
    assert set(finished) < set(practice := listed(member.get("/history?practice=1")))
    assert real not in practice
    assert len(listed(member.get("/history?practice=1&show=playing"))) == 6
    for games in unfinished:
        assert len({member.get(f"/history/{game}").text.replace(game, "") for game in games}) == 1
    assert "The winning trio" in read(member, f"/history/{finished[0]}")
    assert "Finish a game" in read(member, "/stats", game="trio")
    for kind in ("trio", "solitaire"):
        assert "After 1 game" in read(member, "/stats", game=kind, practice=1)
    assert "Bot 2" in read(member, f"/stats/{player_id(group_id, 'Ana')}", game="trio", practice=1)


def test_a_deleted_game_counts_for_nothing_until_it_is_restored(member):
    kept, game = totals(member, 1, Ana=50, Luis=60), totals(member, 2, Ana=90, Luis=9)
    before = read(member, "/stats")
    after_deleting = post(member, f"/history/{game}/delete")
    assert listed(after_deleting) == [kept]
    assert f'action="/history/{game}/restore"' in after_deleting.text
    assert listed(member.get("/history?show=deleted")) == [game]
    assert "Lowest total 50 Ana" in read(member, "/stats")
    post(member, f"/history/{game}/restore")
    assert read(member, "/stats") == before


def test_a_group_sees_only_its_own_games_and_players(member, neighbour):
    play(member, [score(1, 0, 5)])
    game, ana = totals(member, Ana=1, Luis=2), player_id(member.group_id, "Ana")
    post(member, f"/history/{totals(member, Ana=1, Luis=2)}/delete")
    for query in ("", f"player={ana}", "show=deleted", f"deleted={game}"):
        assert listed(neighbour.get(f"/history?{query}")) == []
    assert "Ana" not in read(neighbour, "/stats") + read(neighbour, "/players")
    for path in (f"/history/{game}", f"/stats/{ana}", f"/players/{ana}", f"/group/{member.group_id}/erase"):
        assert neighbour.get(path).status_code == 404


def test_every_link_leads_somewhere(app, member, group_id):
    games = [play(member, [trio(7, 0)], "trio"), totals(member, Ana=1, Luis=2), start(member)]
    with app.app_context():
        games += [practice_game(group_id), practice_game(group_id, moves=3)]
    pages = ["/history", "/stats", "/players", "/group", f"/stats/{player_id(group_id, 'Ana')}"]
    markup = "".join(member.get(path).text for path in pages + [f"/history/{game}" for game in games])
    for link in set(re.findall(r'<a [^>]*href="(/[^"#]*)', markup)):
        assert member.get(html.unescape(link), follow_redirects=True).status_code == 200, link
    assert member.post(re.search(r'action="([^"]*rematch)"', markup)[1]).status_code == 303
