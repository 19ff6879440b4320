"""Whether the review's costs rank the bots as their results do, and how long a review takes."""

import time
from random import Random
from statistics import mean, stdev
from typing import Any

from companion.bots import Simulation, find_bot, play
from companion.bots.review import chose_well, review
from companion.bots.roster import LEVELS
from companion.rules import new_record

SEED = 9000
GAMES = {"five-crowns": 60, "trio": 150}
REVIEWED = {"five-crowns": 10, "trio": 100}  # Of those. A game of Trio has few decisions.
TARGET_SECONDS = 5
# The tables whose reviews take longest: most turns for each seat, and most hidden hands.
LONGEST = [("five-crowns", 2), ("trio", 3), ("trio", 6)]


def main() -> None:
    print(
        "| Game | Bot | Wins | Average score | Cost of a decision | Chose well |\n|---|---|---|---|---|---|"
    )
    for game in GAMES:
        _rank(game)
    for game, seats in LONGEST:
        for bot in ("casual", "random"):
            seconds = max(_seconds_to_review(game, [bot] * seats, seed) for seed in range(4))
            print(f"Slowest review of {game} for {seats} {bot}: {seconds:.2f} s (target: {TARGET_SECONDS})")


def _rank(game: str) -> None:
    """All five rungs at one table, with the seats rotated."""
    names = list(LEVELS[game].values())
    simulation = Simulation(game, names, games=GAMES[game], seed=SEED)
    games = [simulation.play(number)[0] for number in range(1, GAMES[game] + 1)]
    for bot, name in enumerate(names):
        seats = [(played, played.seated.index(bot)) for played in games]
        wins = mean(seat in played.winners for played, seat in seats)
        scores = [played.scores[seat] for played, seat in seats]
        reviewed = seats[: REVIEWED[game]]
        decisions = [each for played, seat in reviewed for each in review(played.record or {}, seat)]
        cost = _with_interval([each.cost for each in decisions], 2)
        well = mean(chose_well(game, each) for each in decisions)
        print(
            f"| {game} | {name} | {wins:.0%} | {_with_interval(scores, 1)} | {cost} | {well:.0%} |",
            flush=True,
        )


def _with_interval(values: list[Any], digits: int) -> str:
    return f"{mean(values):.{digits}f} ± {1.96 * stdev(values) / len(values) ** 0.5:.{digits}f}"


def _seconds_to_review(game: str, bots: list[str], seed: int) -> float:
    """Of a whole game between weak players, which lasts longer than one between experts."""
    rng = Random(seed)
    record = play(new_record(game, bots, rng), [find_bot(game, bot) for bot in bots], rng)
    start = time.process_time()
    review(record, 0)
    return time.process_time() - start


if __name__ == "__main__":
    main()
