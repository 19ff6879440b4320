"""Each claim in solitaire's look back is tried out on the state that it points to."""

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
