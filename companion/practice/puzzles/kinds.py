"""Every kind of puzzle, and the one of each day."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from random import Random
from typing import NamedTuple, Protocol

from companion.practice.puzzles.five_crowns import BestDiscard, GoOut
from companion.practice.puzzles.trio import SureTrio

LEVELS = range(1, 6)
_LEVEL_BY_WEEKDAY = (1, 2, 2, 3, 3, 4, 4)  # From Monday.


class Puzzle(Protocol):
    def is_right(self, answer: str) -> bool:
        """Raises a `Refusal` for an answer that the puzzle does not offer."""


class Kind(NamedTuple):
    game: str
    # It may use only `Random.random`, whose sequence is the same in every version of Python.
    make: Callable[[int, Random], Puzzle]


KINDS: Mapping[str, Kind] = {
    "go-out": Kind("five-crowns", GoOut.make),
    "best-discard": Kind("five-crowns", BestDiscard.make),
    "sure-trio": Kind("trio", SureTrio.make),
}


class PuzzleId(NamedTuple):
    kind: str
    level: int
    seed: str

    @classmethod
    def of_the_day(cls, day: date) -> "PuzzleId":
        return cls([*KINDS][day.toordinal() % len(KINDS)], _LEVEL_BY_WEEKDAY[day.weekday()], day.isoformat())


@lru_cache(maxsize=64)
def puzzle(which: PuzzleId) -> Puzzle:
    return KINDS[which.kind].make(which.level, Random(" ".join(map(str, which))))
