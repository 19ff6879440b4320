"""What must hold in every game and variant, checked at every move of seeded games."""

import json
from collections import Counter
from random import Random

import pytest

from companion.bots.roster import BOTS, LEVELS
from companion.rules import Illegal, new_record, replay, states
from companion.rules.five_crowns.cards import DECK
from companion.rules.games import ENGINES
from tests.rules.trio.positions import VARIANTS

GAMES = [
    *(("trio", seats, options) for seats, options in VARIANTS),
    *(("five-crowns", seats, {"short": True, "first": 1}) for seats in range(2, 8)),
    ("five-crowns", 2, {}),
    ("five-crowns", 8, {"count_down": True}),
    ("five-crowns", 3, {"short": True, "count_down": True, "joker": 25, "wild": 15, "faces": [10, 10, 10]}),
    ("five-crowns", 4, {"rounds": [9, 3, 13]}),
    ("solitaire", 1, {}),
]
CARDS = sorted(set(DECK))
READABLE_MOVES = {
    "trio": ["keep", *(f"{verb} {n}" for verb in ("centre", "low", "high", "give") for n in range(13))],
    "five-crowns": ["draw", "take", "shuffle 3C", *(f"discard {card}" for card in CARDS)],
    "solitaire": [f"pile {size} {card}" for size in range(2, 15) for card in CARDS],
}


def trio_is_whole(state):
    layout = state.layout
    cards = [card for row in (*layout.hands, layout.centre, *layout.trios * 3) for card in row if card]
    return sorted(cards) == sorted([*state.view(0).numbers] * 3)


def five_crowns_is_whole(state):
    if state.round is None:
        return not any(state.hands) and not state.stock
    return Counter(sum(state.hands, state.stock + state.round.discards)) == Counter(DECK)


def solitaire_is_whole(state):
    cards = [*state.stock, *(play.threw for play in state.plays)]
    return Counter(cards + [card for pile in state.piles for card in pile.cards]) == Counter(DECK)


IS_WHOLE = {"trio": trio_is_whole, "five-crowns": five_crowns_is_whole, "solitaire": solitaire_is_whole}


def test_every_game_is_covered():
    assert {game for game, _, _ in GAMES} == set(ENGINES) == set(BOTS) == set(LEVELS)


def accepts(state, move):
    try:
        state.apply(move)
    except Illegal:
        return False
    return True


def check(game, state, seats):
    listed = list(state.legal_moves())
    assert IS_WHOLE[game](state)
    assert sorted(listed) == sorted(move for move in READABLE_MOVES[game] if accepts(state, move))
    for seat in range(seats):
        assert list(state.view(seat).legal_moves()) == (listed if seat == state.turn else [])


@pytest.mark.parametrize(("game", "seats", "options"), GAMES, ids=str)
def test_a_game_keeps_its_cards_takes_only_listed_moves_ends_and_replays(game, seats, options):
    rng = Random(f"{game} {seats} {options}")
    record = new_record(game, [f"Player {seat}" for seat in range(seats)], rng, **options)
    baseline = BOTS[game][LEVELS[game]["baseline"]]
    seen = [state := replay(record)]
    while not state.outcome:
        assert len(seen) < 5000
        check(game, state, seats)
        # Random moves reach odd positions; the baseline's bring the game to an end.
        bot = BOTS[game]["random"] if rng.random() < 0.25 else baseline
        move = state.shuffle(rng) or bot(state.view(state.turn), rng).move
        record["moves"].append(move)
        seen.append(state := state.apply(move))
    check(game, state, seats)
    assert (state.turn, state.shuffle(rng)) == (None, None)
    assert json.loads(json.dumps(state.summary()))["winners"] == list(state.outcome.winners)
    assert list(states(json.loads(json.dumps(record)))) == seen
