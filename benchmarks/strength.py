"""The strength tables of docs/bots.md. `python -m benchmarks.strength [GAME…|ladder]` prints part of them."""

import sys
import time
from random import Random
from typing import Any, NamedTuple

from companion.bots import Choice, Simulation, find_bot, simulate
from companion.bots.simulator.run import all_cores

SEED = 9000  # No bot was tuned on these games.
_MOVE_TARGET_MS = 300


class Match(NamedTuple):
    """The first bot's win rate is the result."""

    game: str
    bots: str
    options: dict[str, Any]
    games: int
    target: str = ""


_TEAMS = "expert,memory,expert,memory"
MATCHES = [
    Match("trio", "expert,memory,memory", {}, 600, "55%, aim 65%"),
    Match("trio", "expert,memory,memory", {"mode": "spicy"}, 200),
    Match("trio", "expert,memory,memory,memory,memory", {}, 100),
    Match("trio", _TEAMS, {"teams": True}, 100),
    Match("trio", _TEAMS, {"mode": "spicy", "teams": True}, 400),
    Match("five-crowns", "expert,greedy", {}, 400, "73%, aim 80%"),
    Match("five-crowns", "expert,greedy,greedy,greedy", {}, 1200, "45%, aim 55%"),
    Match("solitaire", "expert", {}, 200),
    Match("solitaire", "greedy", {}, 200),
]
# Each rung against the one below. Equal bots would win a third of these Trio games, and half of the others.
LADDER = [
    Match("five-crowns", "casual,novice", {}, 200),
    Match("five-crowns", "greedy,casual", {}, 200),
    Match("five-crowns", "sharp,greedy", {}, 200),
    Match("five-crowns", "expert,sharp", {}, 300),
    Match("trio", "casual,novice,novice", {}, 150),
    Match("trio", "memory,casual,casual", {}, 150),
    Match("trio", "sharp,memory,memory", {}, 300),
    Match("trio", "expert,sharp,sharp", {}, 150),
]
# Tables of experts alone, at the sizes that make them think longest.
TIMED = [
    Match("trio", ",".join(["expert"] * 6), {}, 10),
    Match("five-crowns", "expert,expert", {}, 3),
    Match("solitaire", "expert", {}, 10),
]


def main() -> None:
    wanted = sys.argv[1:] or ["ladder", *(match.game for match in MATCHES)]
    print("| Game | Bots | Games | The first wins | 95% interval | Target |\n|---|---|---|---|---|---|")
    for match in LADDER if "ladder" in wanted else ():
        print(_row(match), flush=True)
    for match in MATCHES:
        if match.game in wanted:
            print(_row(match), flush=True)
    for match in TIMED:
        if match.game in wanted:
            slowest = _slowest_ms(match)
            print(f"Slowest expert move in {match.game}: {slowest:.0f} ms (target: {_MOVE_TARGET_MS})")


def _row(match: Match) -> str:
    bots = match.bots.split(",")
    simulation = Simulation(match.game, bots, games=match.games, seed=SEED, **match.options)
    first = simulate(simulation, all_cores())["bots"][0]
    variant = [name if value is True else value for name, value in match.options.items()]
    interval = "{:.1%} – {:.1%}".format(*first["ci95"])
    cells = [", ".join([match.game, *variant]), ", ".join(bots), match.games, f"{first['win_rate']:.1%}"]
    return f"| {' | '.join(map(str, [*cells, interval, match.target]))} |"


def _slowest_ms(match: Match) -> float:
    expert, seconds = find_bot(match.game, "expert"), []

    def timed(view: Any, rng: Random) -> Choice:
        start = time.process_time()
        choice = expert(view, rng)
        seconds.append(time.process_time() - start)
        return choice

    seats = len(match.bots.split(","))
    simulate(Simulation(match.game, [timed] * seats, games=match.games, seed=SEED, **match.options))
    return 1000 * max(seconds)


if __name__ == "__main__":
    main()
