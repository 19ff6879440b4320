"""With melds hidden, nothing gives them away, and going out is the player's call."""

import re

import pytest

from companion.rules.five_crowns.solver import solve
from tests.practice import played_record, record_until, session_at

UNAIDED = {"melds": "hidden", "tips": "on"}
GIVEAWAYS = (
    "Penalty",
    "in a meld",
    "melded",
    "in-meld",
    "closes",
    "it helps",
    "loose",
    "beckons",
    "bubble tip",
)


def way_out(state):
    now = state.round
    if now and now.turn == 0 and now.has_drawn and not now.last_turns:
        return [move for move in state.legal_moves() if state.apply(move).round.went_out == 0]
    return []


@pytest.fixture(scope="module")
def can_go_out():
    return record_until(lambda state: 0 < len(way_out(state)) < len(state.legal_moves()), "five-crowns")


def tap(session, action, **form):
    return session.answer(action, {"after": str(session.seq), **form})


def test_no_meld_or_penalty_shows(can_go_out):
    for record in (can_go_out, played_record("solitaire", moves=2)):
        aided, unaided = (tap(session_at(record, chosen=chosen), "").html for chosen in ({}, UNAIDED))
        assert any(word in aided for word in GIVEAWAYS)
        assert [word for word in GIVEAWAYS if word in unaided] == []


def test_cards_stay_as_they_came_and_going_out_is_offered_whether_possible_or_not():
    def is_stuck(state):
        return len(state.hands[0]) == 6 and not solve(state.hands[0], 5, discard=True).goes_out

    record = record_until(
        lambda state: state.round and state.round.wild == 5 and is_stuck(state), "five-crowns"
    )
    session = session_at(record, chosen=UNAIDED)
    board = tap(session, "").html
    assert tuple(re.findall(r'data-held="(\w+)"', board)) == session.log.match.state.hands[0]
    assert "Go out" in board


@pytest.mark.parametrize(("right", "claimed"), [(True, True), (True, False), (False, True), (False, False)])
def test_a_discard_stands_only_if_the_claim_fits_it(can_go_out, right, claimed):
    session = session_at(can_go_out, chosen=UNAIDED)
    state, before = session.log.match.state, session.seq
    move = next(move for move in state.legal_moves() if (move in way_out(state)) == right)
    reply = tap(session, "move", move=move, claim="yes" if claimed else "")
    assert (reply.status, session.seq - before) == ((200, 1) if right == claimed else (409, 0))
    assert (session.log.match.state.round.went_out == 0) == (right and claimed)
