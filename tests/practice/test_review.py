"""The finish's review and second tries, with no server."""

import re
from random import Random

import pytest

from companion.bots import find_bot, play
from companion.bots.review import review
from companion.practice.rendering import set_language
from companion.rules import new_record, replay
from companion.rules.practice import move_entry
from tests.practice import played_record, session_at, spanish
from tests.rules.trio.positions import record_of
from tests.web.practice.phone import text

CARELESS = {
    "five-crowns": played_record("five-crowns", bot="novice", short=True),
    "trio": played_record("trio", bot="casual"),
}


@pytest.mark.parametrize("kind", CARELESS)
def test_the_panel_counts_good_decisions_and_offers_the_three_costliest(kind):
    session, decisions = session_at(CARELESS[kind]), review(CARELESS[kind], 0)
    assert f'data-load="{session.address}/costs"' in session.answer("", {}).html
    panel = session.answer("costs", {}).html
    worst = sorted(decisions, key=lambda decision: -decision.cost)[:3]
    assert re.findall(r"retry=(\d+)", panel) == [str(decision.move) for decision in worst]
    well = sum(decision.cost < (0.5 if kind == "five-crowns" else 1) for decision in decisions)
    assert f"{well} of {len(decisions)} decisions" in text(panel)


@pytest.mark.parametrize("kind", CARELESS)
def test_a_second_try_is_judged_like_the_first_and_changes_nothing(kind):
    session = session_at(CARELESS[kind])
    worst, entries = session.review().costliest[0], dict(session.log.entries)

    def tried(**move):
        return session.answer("review", {"retry": str(worst.move), **move}).html

    offered = set(re.findall(r'name="move"\s+value="([^"]+)"', tried()))
    assert offered == {*session.review().context(worst).view.legal_moves(), "best"}
    assert "Can you find a better move?" in tried() == tried(move="no such move")
    assert "Not that one." in tried(move=worst.played) and "bubble" not in tried(move=worst.played)
    assert "That is it!" in tried(move=worst.best)
    assert "That is it!" not in tried(move="best") and "bubble hint" in tried(move="best")
    assert session.log.entries == entries


def test_the_look_back_stops_at_each_mistake_in_spanish_too():
    set_language(spanish())
    session = session_at(CARELESS["five-crowns"])
    mistake = session.review().mistakes[-1]
    board = session.answer("review", {"step": str(mistake.move)}).html
    assert f"?retry={mistake.move}" in board and "En promedio" in board


@pytest.mark.parametrize("melds", ["shown", "hidden"])
def test_a_second_try_shows_melds_only_to_a_player_who_had_them_shown(melds):
    session = session_at(CARELESS["five-crowns"], chosen={"melds": melds})
    boards = [session.answer("review", {"retry": str(each.move)}).html for each in session.review().mistakes]
    assert any("melded" in board for board in boards) == (melds == "shown")


def test_the_finish_gives_the_places_and_the_review_before_the_long_sheet():
    record = played_record("five-crowns", ["Ana", "Bo", "Cy"], bot="novice", short=True)
    finish, totals = session_at(record).answer("", {}).html, replay(record).board.totals
    assert re.findall(r'class="points">(\d+)', finish) == [str(total) for total in sorted(totals)]
    assert finish.index('class="standings"') < finish.index("data-load") < finish.index("<table")


def test_a_game_that_follows_every_hint_has_nothing_to_try_again():
    rng, bots = Random(3), [find_bot("trio", name) for name in ("expert", "memory", "memory")]
    panel = session_at(play(new_record("trio", list("ABC"), rng, mode="spicy"), bots, rng)).answer(
        "costs", {}
    )
    assert "100%" in panel.html and "Well played!" in panel.html and "retry" not in panel.html


def test_moves_that_were_played_for_the_player_earn_no_credit():
    session = session_at({**CARELESS["trio"], "moves": []})
    for move in CARELESS["trio"]["moves"]:
        session.log.append(move_entry(move, assisted=session.log.match.state.turn == 0))
    assert "You made no choices of your own" in session.answer("costs", {}).html


def test_an_unfinished_game_has_no_review():
    assert session_at(played_record("trio", moves=6)).answer("costs", {}).status == 409


def test_memory_counts_only_shown_cards_that_were_needed():
    hands = "1 1 2 4 6 8 10 11 12 | 1 2 3 5 6 8 9 12 12 | 2 3 4 5 6 8 9 10 11"
    moves = [
        "centre 0, centre 1, low 1",  # Seat 1 shows two 7s,
        "centre 2, low 1",  # and seat 2 the third.
        "centre 0, centre 3",  # Seat 0 remembers one and forgets the next,
        "high 2, centre 3, high 2, centre 3",
        "centre 0, centre 1, centre 2",  # and then remembers all three.
    ]
    record = record_of(hands, "7 7 7 3 4 5 9 10 11", ", ".join(moves), first=1)
    assert session_at(record).review().memory == (5, 4)
