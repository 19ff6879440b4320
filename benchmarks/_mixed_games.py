"""Games of Five Crowns between mixed bots, which make the win chances and, with other seeds, test them."""

from random import Random
from typing import Any

from companion.bots.playing import play_out
from companion.bots.roster import find_bot
from companion.rules.five_crowns.play import CrownsState
from companion.rules.five_crowns.view import Scoreboard
from companion.rules.record import new_record

# A family's table: mostly fair players, with now and then a sharp one.
MIX = {"casual": 2, "greedy": 2, "expert": 1}


def mixed_game(players: int, seed: str, **options: Any) -> Scoreboard:
    """A finished game between bots drawn from `MIX`."""
    rng = Random(seed)
    names = rng.choices(list(MIX), list(MIX.values()), k=players)
    record = new_record("five-crowns", [f"{name} {seat}" for seat, name in enumerate(names)], rng, **options)
    _, state = play_out(record, [find_bot("five-crowns", name) for name in names], rng)
    assert isinstance(state, CrownsState)
    return state.board
