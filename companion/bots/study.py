"""What the simulator measures in one kind of game. Each game's bots come with a `STUDY`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class StudyTable(NamedTuple):
    """Averages over the finished games. A "share" runs from 0 to 1."""

    name: str
    title: str
    unit: Literal["share", "points"]
    by_bot: bool


class Sample(NamedTuple):
    """One game's part in one row of a table: a value for each seat, or a single one if not `by_bot`."""

    table: str
    row: str
    values: Sequence[int]


@dataclass(frozen=True, slots=True)
class Study:
    """Each function takes the last state of a game."""

    score_name: str
    scores: Callable[[Any], Sequence[int]]
    turns: Callable[[Any], int]
    tables: Sequence[StudyTable]
    samples: Callable[[Any], Iterable[Sample]]
    alone: bool = False  # Each bot plays every deal by itself.
