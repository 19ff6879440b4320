"""An installed phone, with the engine kept, as the server goes and comes back."""

import re
import signal
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, assert_fits
from tests.browser.engine.away import (
    all_sent,
    button,
    link,
    log_on_server,
    moves_on_phone,
    moves_on_server,
    play_for_me,
    query,
    start_practice,
)
from tests.browser.engine.seeded import EVERY_LEVEL, PLAY_ON_PHONE, play_here, seeded_game
from tests.browser.practice.players import HURRY
from tests.browser.tables import expect_text, expect_totals, score_rounds, set_up, tap
from tests.games import FAMILY, scores, trio
from tests.waiting import until

ROUNDS = [[0, 4, 68], [7, 0, 8], [10, 11, 0], [0, 14, 15], [0, 16, 17]]
ON_PHONE = "No connection. Playing on this phone."


def test_everything_is_played_with_no_server_and_arrives_once(kept, own):
    link(kept, "Ready to go away?").tap()
    expect(kept.get_by_role("heading", name="Yes, you are ready")).to_be_visible()
    assert_accessible(kept)
    before = {row[0] for row in query(own, "SELECT id FROM games")}
    own.kill()
    page = kept.context.new_page()
    kept.close()
    page.add_init_script(HURRY)

    page.goto("/")
    crowns = set_up(page, "Five Crowns", FAMILY[:3], ["Short"])
    tap(page, "Score round", 0, 4, "Count my hand", "joker, wild", "K of clubs", "5 of stars", "Enter 68")
    score_rounds(page, ROUNDS[1:])
    expect_text(page, "Ana wins!")
    link(page, "Home").first.tap()
    sevens = set_up(page, "Trio", FAMILY[:3])
    tap(page, 7, "Luis")
    expect_text(page, "Luis wins!")
    link(page, "Home").first.tap()
    finished = [re.compile(f"{name} wins.*waiting", re.S) for name in ("Luis", "Ana")]
    expect(page.locator("#finished-here li")).to_have_text(finished)
    expect(page.locator("#games")).not_to_contain_text("Ana")
    link(page, "History").tap()
    expect(page.locator("#finished-here li")).to_have_text(finished)
    expect(page.get_by_text(re.compile(r"last updated \d+ \w+ \d{4}"))).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Ana wins").tap()
    expect_totals(page, 17, 45, 108)

    played = {}
    for name, options in [
        ("Trio", "seat1=baseline&seat2=best"),
        ("Five Crowns", "seats=2&rounds=K+3&joker=25"),
        ("Solitaire", ""),
    ]:
        game = start_practice(page, name, options)
        play_for_me(page, 0)
        button(page, "Hint").tap()
        expect(page.locator(".bubble.hint")).to_be_visible()
        expect(page.get_by_text(ON_PHONE)).to_be_visible()
        play_for_me(page)
        played[game] = moves_on_phone(page, game)
    link(page, "Look back").tap()
    page.get_by_role("slider").fill("3")
    expect(page).to_have_url(re.compile("step=3"))
    assert_accessible(page)
    page.goto("/offline/ready")
    expect(page.locator("#waiting li")).to_have_count(5)
    assert_fits(page)

    own.start()
    expect(page.get_by_text("The server has every game from this phone.")).to_be_visible(timeout=60_000)
    arrived = dict(query(own, "SELECT id, status FROM games"))
    assert {game: arrived[game] for game in arrived.keys() - before} == dict.fromkeys(
        [crowns, sevens, *played], "finished"
    )
    assert [*log_on_server(own, crowns).values()] == scores(ROUNDS)
    assert [*log_on_server(own, sevens).values()] == [trio(7, 1)]
    for game, moves in played.items():
        assert moves_on_server(own, game) == moves
        assert len(log_on_server(own, game)) == len(moves) + 1


def test_a_game_carries_on_as_the_server_goes_and_comes(kept, own):
    kept.add_init_script(HURRY)
    game = start_practice(kept, "Five Crowns", "seats=2")
    play_for_me(kept, 2)
    served = moves_on_server(own, game)
    # A computer that falls asleep never says no, and it hears the lost move when it wakes.
    own.process.send_signal(signal.SIGSTOP)
    try:
        play_for_me(kept, 3)
        expect(kept.get_by_text(ON_PHONE)).to_be_visible()
        assert_accessible(kept)
    finally:
        own.process.send_signal(signal.SIGCONT)
    all_sent(kept)
    expect(kept.get_by_text(ON_PHONE)).to_be_hidden()
    play_for_me(kept, 1)
    all_sent(kept)
    away = moves_on_phone(kept, game)
    assert (away[: len(served)], moves_on_server(own, game)) == (served, away)

    kept.reload()
    play_for_me(kept, 2)
    assert not kept.workers
    back = moves_on_server(own, game)
    assert back[: len(away)] == away != back
    own.kill()
    kept.goto("/")
    kept.locator(f"#games a[href*='{game}']").tap()
    play_for_me(kept, 1)
    last = moves_on_phone(kept, game)
    assert last[: len(back)] == back != last
    kept.goto("about:blank")
    own.start()
    kept.goto(f"/practice/{game}")
    all_sent(kept)
    play_for_me(kept, 1)
    assert moves_on_server(own, game)[: len(last)] == last


def test_a_game_that_moved_on_elsewhere_asks_and_both_are_kept(kept, own, open_phone):
    game = start_practice(kept, "Solitaire")
    play_for_me(kept, 1)
    own.kill()
    play_for_me(kept, 3)
    here = moves_on_phone(kept, game)
    kept.goto("about:blank")
    own.start()
    other = open_phone(f"http://table.test:{own.port}{own.invite_path}")
    other.goto(f"/practice/{game}")
    other.get_by_role("button", name="Continue as").tap()
    play_for_me(other, 1)
    there = moves_on_server(own, game)

    kept.goto("/")
    kept.get_by_role("link", name="It has moved on elsewhere").tap()
    expect(kept.get_by_role("dialog", name="This game has moved on elsewhere.")).to_be_visible()
    assert_accessible(kept)
    button(kept, "This phone’s game").tap()
    expect(kept.locator(f"#game:not([data-game='{game}'])")).to_be_visible()
    all_sent(kept)
    assert moves_on_server(own, kept.locator("#game").get_attribute("data-game")) == here
    assert moves_on_server(own, game) == there != here


def test_after_a_backup_is_restored_the_phone_sends_its_moves_again(kept, own):
    kept.add_init_script(HURRY)
    older = start_practice(kept, "Five Crowns", "seats=2")
    play_for_me(kept, 1)
    live = own.data_dir / "companion.sqlite3"
    with closing(sqlite3.connect(":memory:")) as backup, closing(sqlite3.connect(live)) as database:
        database.backup(backup)
        play_for_me(kept, 3)
        newer = start_practice(kept, "Solitaire")
        play_for_me(kept, 2)
        played = {game: moves_on_server(own, game) for game in (older, newer)}
        kept.goto("about:blank")
        own.kill()
        backup.backup(database)
    assert len(moves_on_server(own, older)) < len(played[older])
    own.start()

    # The backup lacks the newer game altogether. It goes back with its next move.
    with kept.expect_response(f"**/{newer}/log"):
        kept.goto(f"/practice/{newer}")
    play_for_me(kept, 1)
    all_sent(kept)
    assert moves_on_server(own, newer)[:-1] == played[newer]
    kept.goto("/")
    until(lambda: moves_on_server(own, older) == played[older])


def test_a_game_with_friends_stays_on_the_server(kept, own):
    kept.goto("/practice/new/trio?seat1=friend")
    button(kept, "Start").tap()
    kept.wait_for_url("**/seats")
    game = kept.url.split("/")[-2]
    kept.goto(f"/practice/{game}")
    play_for_me(kept, 0)
    kept.goto("/offline/ready")
    expect(kept.get_by_role("heading", name="Yes, you are ready")).to_be_visible()
    assert game not in kept.evaluate("JSON.stringify(localStorage)")
    own.kill()
    kept.goto("/")
    expect(kept.locator(f"#games a[href*='{game}']")).to_be_disabled()
    kept.goto(f"/practice/{game}")
    expect(kept.get_by_text("Games with friends are played only on the server.")).to_be_visible()
    kept.goto("/practice/new/trio?seat1=friend")
    button(kept, "Start").tap()
    expect(kept.get_by_text("A game with friends needs the server.")).to_be_visible()
    assert_accessible(kept)


def test_the_same_seed_gives_the_same_game_against_every_level(kept):
    kept.goto("/hand")
    for kind, answers in [("trio", EVERY_LEVEL), ("five-crowns", EVERY_LEVEL), ("solitaire", {})]:
        game = seeded_game(kind, 2, answers)
        kept.evaluate(f"([game, most]) => ({PLAY_ON_PHONE})(game, most)", [game, 40])
        moves = play_here(game, 40).moves
        assert kept.wait_for_function("() => self.played", timeout=120_000).json_value()[0] == moves


def test_puzzles_and_the_guided_hand_open_with_no_server(kept, own):
    own.kill()
    kept.goto("/practice")
    kept.locator("a[href^='/practice/learn/']").first.tap()
    expect(kept.locator("#board")).to_be_visible()
    kept.goto("/practice")
    link(kept, "Puzzles").tap()
    kept.locator(".levels a").first.tap()
    expect(kept.locator("#puzzle")).to_be_visible()
