"""Bots play a game out."""

from collections.abc import Sequence
from random import Random
from typing import Any

from companion.bots.choice import Bot, Choice
from companion.rules.engine import State
from companion.rules.errors import Illegal, Malformed, Refusal
from companion.rules.fields import Json
from companion.rules.record import replay

# A game of Trio goes on for ever between bots that never find a trio.
MOST_MOVES = 20_000


def play(record: Json, bots: Sequence[Bot], rng: Random) -> dict[str, Any]:
    """A copy of the record, played on by one bot a seat to its end, or to 20,000 moves."""
    return play_out(record, bots, rng)[0]


def play_out(record: Json, bots: Sequence[Bot], rng: Random) -> tuple[dict[str, Any], State]:
    state, moves = replay(record), list(record["moves"])
    if len(bots) != len(record["players"]):
        raise Illegal("The game needs one bot for each seat.")
    # Bots get a separate random generator, so that they can neither foresee nor change the shuffles.
    chances = [Random(rng.getrandbits(64)) for _ in bots]
    while state.outcome is None and len(moves) < MOST_MOVES:
        seat = state.turn
        move = state.shuffle(rng) if seat is None else _ask(bots[seat], state, seat, chances[seat])
        assert move is not None
        try:
            state = state.apply(move)
        except Refusal as cause:
            raise Illegal(
                "The bot in seat %(seat)s chose “%(move)s”: %(cause)s", seat=seat, move=move, cause=cause
            ) from cause
        moves.append(move)
    return {**record, "moves": moves}, state


def _ask(bot: Bot, state: State, seat: int, rng: Random) -> str:
    choice = bot(state.view(seat), rng)
    if not isinstance(choice, Choice) or not isinstance(choice.move, str):
        raise Malformed("The bot in seat %(seat)s must return a Choice whose move is text.", seat=seat)
    return choice.move
