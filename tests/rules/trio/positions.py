"""Trio positions for tests."""

from random import Random

from companion.bots import find_bot, play
from companion.rules import new_record, replay, states

VARIANTS = [
    (seats, {"mode": mode, "teams": teams})
    for mode in ("simple", "spicy")
    for seats, teams in [(3, False), (4, False), (5, False), (6, False), (4, True), (6, True)]
] + [(seats, {"mode": "nana", "teams": False}) for seats in range(2, 6)]


def record_of(hands, centre="", moves="", **options):
    """Hands are written "1 1 2 | 3 4 5", and moves "low 0, centre 3"."""
    dealt = [[int(card) for card in hand.split()] for hand in hands.split("|")]
    return {
        "game": "trio",
        "players": ["Ana", "Luis", "Marta", "Iñigo", "Sam", "Li"][: len(dealt)],
        "hands": dealt,
        "centre": [int(card) for card in centre.split()],
        "moves": moves.split(", ") if moves else [],
        **options,
    }


def three_players(moves="", **options):
    hands = "1 1 2 4 6 8 10 11 12 | 1 2 3 5 6 8 9 12 12 | 2 3 4 5 6 8 9 10 11"
    return replay(record_of(hands, "7 7 7 3 4 5 9 10 11", moves, **options))


def two_teams(moves="", **options):
    hands = "1 1 1 2 2 2 3 3 3 | 4 4 4 5 5 5 6 6 6 | 7 7 7 8 8 8 9 9 9 | 10 10 10 11 11 11 12 12 12"
    return replay(record_of(hands, "", moves, teams=True, **options))


def played(seats, options, seed, bot="memory"):
    rng = Random(seed)
    return play(new_record("trio", ["Ana"] * seats, rng, **options), [find_bot("trio", bot)] * seats, rng)


def twin(record, seat, rng):
    """A game that `seat` cannot tell from this one at the table, though other cards lie elsewhere.

    It judges by the cards themselves, never by a view.
    """
    seen = _seen(record, seat)
    for _ in range(200):
        rows = [list(row) for row in (*record["hands"], record["centre"])]
        one, other = rng.sample([row for holder, row in enumerate(rows) if row and holder != seat], 2)
        here, there = rng.randrange(len(one)), rng.randrange(len(other))
        if one[here] == other[there]:
            continue
        one[here], other[there] = other[there], one[here]
        changed = {**record, "hands": rows[:-1], "centre": rows[-1]}
        if _seen(changed, seat) == seen:
            return changed
    return None


def _seen(record, seat):
    state, seen = replay({**record, "moves": []}), []
    for move in record["moves"]:
        if move not in state.legal_moves():
            return None
        verb, _, target = move.partition(" ")
        if verb == "centre":
            seen.append(state.layout.centre[int(target)])
        elif verb in ("low", "high"):
            end = sorted(state.layout.hands[int(target)], reverse=verb == "high")
            seen.append(end[sum(card.move == move for card in state.showing)])
        state = state.apply(move)
    return seen


def twins(seats, options, seed, step):
    """Pairs of states along one game that differ only in cards hidden from the seat to move."""
    record, rng = played(seats, options, seed), Random(seed)
    for count, state in list(enumerate(states(record)))[:-1:step]:
        if other := twin({**record, "moves": record["moves"][:count]}, state.turn, rng):
            yield state, replay(other)
