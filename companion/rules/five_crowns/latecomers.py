"""What someone starts with who joins a game of Five Crowns late, or comes back to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.fields import as_choice, as_whole
from companion.rules.log import HIGHEST_TOTAL

# Level with last place, level with the average, or the worst hand of each round missed.
START_RULES = ("last", "average", "missed")


@dataclass(frozen=True, slots=True)
class Join:
    round: int
    seat: int
    start: int | str  # Fixed points, or one of START_RULES.


def read_start(value: object) -> int | str:
    if isinstance(value, str):
        return as_choice(value, "start", START_RULES)
    return as_whole(value, "start", 0, HIGHEST_TOTAL)


def points_by_rule(rule: str, totals: Sequence[int], own_total: int, missed: int) -> int:
    """`totals` belong to the players of the round before. Nobody gains points back by leaving."""
    if rule == "missed":
        return missed
    if not totals:
        return 0
    average = (2 * sum(totals) + len(totals)) // (2 * len(totals))  # A half rounds up.
    return max(0, (max(totals) if rule == "last" else average) - own_total)
