"""A review claims only what the engine can show: each claim is tried out on the state that it points to."""

import re

import pytest

from companion.practice.games import GAMES
from companion.practice.look_back import MOST_MOMENTS, key_moments
from companion.rules.record import states
from tests.practice import SEATS, played_record
from tests.web.practice.phone import Table, text


@pytest.fixture
def claims(app):
    """The moments with these words in some careless games, each with its state and the game's last."""

    def find(kind, words, games=6, **options):
        found = []
        for seed in range(games):
            game = list(states(played_record(kind, seed=seed, **options)))
            with app.test_request_context():
                moments = list(GAMES[kind].coach.moments(game, 0, SEATS[kind]))
            for moment in moments:
                if said := re.search(words, text(moment.words)):
                    found.append((said, game[moment.step], game[-1]))
        assert found
        return found

    return find


def endings(state, moves):
    """Every state that the seat on turn can reach within so many moves of its own."""
    for move in state.legal_moves() if moves and state.turn == 0 else ():
        yield (after := state.apply(move))
        yield from endings(after, moves - 1)


def test_a_trio_said_to_be_missed_could_be_taken_that_turn(claims):
    for said, state, _end in claims("trio", r"three (\d+)s, and (could|taking)", bot="casual", games=12):
        number = int(said[1])
        taken = [after for after in endings(state, 3) if number in after.layout.trios[0]]
        assert taken and bool(taken[0].outcome) == (said[2] == "taking")
        view = state.view(0)
        shown = {(card.holder, card.place) for card in view.history if card.number == number}
        assert view.hand.count(number) + len(shown) >= 3


def test_a_trio_said_to_be_given_away_went_to_that_rival(claims):
    for said, state, end in claims("trio", r"one of the (\d+)s was, and then Bot (\d)"):
        assert int(said[1]) in [card.number for card in state.view(0).last_turn]
        assert int(said[1]) in end.layout.trios[int(said[2])]


def test_a_chance_to_go_out_said_to_be_missed_was_there(claims):
    found = claims("five-crowns", r"gone out by (taking|discarding)", bot="random", games=2, short=True)
    assert {said[1] for said, _state, _end in found} == {"taking", "discarding"}
    for said, state, _end in found:
        state = state.apply("take") if said[1] == "taking" else state
        assert any(after.round.went_out == 0 for after in endings(state, 1))


def test_a_better_last_discard_scores_what_is_said(claims):
    words = r"scored (\d+) instead of (\d+)"
    for said, state, end in claims("five-crowns", words, bot="random", games=2, short=True):
        number = len(state.board.past)
        scores = [(after.round or after.board.past[number]).scores[0] for after in endings(state, 1)]
        assert (int(said[1]), int(said[2])) == (min(scores), end.board.past[number].scores[0])


def test_a_pile_said_to_be_missed_could_be_closed_and_never_was(claims):
    for said, state, end in claims("solitaire", r"would have closed pile (\d+)", bot="random", games=2):
        assert any(int(said[1]) in after.summary()["closed"] for after in endings(state, 1))
        assert int(said[1]) not in end.summary()["closed"]


def test_only_a_few_moments_are_pointed_out_in_the_order_played(app, member):
    record = played_record("solitaire", bot="random")
    table = Table.at(member, {**record, "moves": record["moves"][:-1]})
    finish = table.move(record["moves"][-1]).text
    stored = table.stored
    with app.test_request_context():
        steps = [moment.step for moment in key_moments("solitaire", stored.states, 0, stored.names)]
    assert len(steps) == MOST_MOMENTS and steps == sorted(set(steps))
    assert all(f"review?step={step}" in finish for step in steps)
