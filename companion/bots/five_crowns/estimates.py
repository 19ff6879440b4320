"""What a hand is likely to cost by the end of its round, from weights fitted to games between bots.

A cost is the seat's own score for the round less its rivals' average, so lower is better, and going out
first is worth what the others are caught with.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, prod
from operator import mul
from typing import NamedTuple

from companion.bots.five_crowns import weights
from companion.rules.five_crowns.house import RANKS, Values

_EARLINESS_PER_TURN = 0.65


class Shape(NamedTuple):
    """What the estimate knows of a hand after its discard."""

    loose: int  # What the cards outside melds cost. 0 if the hand goes out.
    cards: int  # How many of them there are.
    after_a_wild: int  # What would still be loose after drawing a wild.
    wilds: int


def stage_features(wild: int, turns_each: int) -> tuple[float, ...]:
    """How far a round has got. Hands of three, six, nine and twelve split into melds most easily."""
    early, size = _EARLINESS_PER_TURN**turns_each, wild / 10
    return (1, early, size, early * size, wild == 3, wild == 4, wild == 5, wild % 3 == 0, wild % 3 == 2)


def shape_features(shape: Shape, scale: float = 1) -> tuple[float, ...]:
    """Points count as they are. The rest grows with `scale`, the worth of a card under the house's values."""
    loose, cards, after_a_wild, wilds = shape
    return (scale, loose, after_a_wild, scale * (cards == 1), scale * (after_a_wild > 0), scale * wilds)


def danger(wild: int, players: int, turn: int, fitted: Sequence[float]) -> float:
    """The chance that a rival goes out between this turn of the round and the same seat's next."""
    odds = (exp(_dot(fitted, stage_features(wild, (turn + wait) // players))) for wait in range(1, players))
    return 1 - prod(1 / (1 + each) for each in odds)


@dataclass(frozen=True, slots=True)
class Estimates:
    """The estimates for one turn of a round in which nobody has gone out."""

    scale: float
    danger: float
    rivals_caught: float  # The rivals' average score if this seat goes out now.
    rivals_caught_by_a_rival: float  # The rivals' average score if one of them goes out first.
    _stage_cost: float
    _shape_weights: tuple[float, ...]

    @staticmethod
    @lru_cache(maxsize=1024)
    def at(wild: int, values: Values, players: int, turn: int) -> "Estimates":
        scale = _worth_of_naturals(wild, values) / _worth_of_naturals(wild, Values())
        stage = stage_features(wild, turn // players)
        risk, caught = danger(wild, players, turn, weights.GOES_OUT), scale * _dot(weights.CAUGHT, stage)
        shape = tuple(calm + risk * more for calm, more in zip(weights.SHAPE, weights.DANGER, strict=True))
        by_a_rival = caught * (players - 2) / (players - 1)
        return Estimates(scale, risk, caught, by_a_rival, scale * _dot(weights.STAGE, stage), shape)

    def cost(self, shape: Shape) -> float:
        if not shape.loose:
            return -self.rivals_caught
        fitted = self._stage_cost + _dot(self._shape_weights, shape_features(shape, self.scale))
        # A straight-line fit can promise too much of a hand full of wilds. None beats going out.
        return max(fitted, self.scale - self.rivals_caught)


def _worth_of_naturals(wild: int, values: Values) -> int:
    return sum(values.of_rank(rank, wild) for rank in RANKS if rank != wild)


def _dot(fitted: Sequence[float], features: Sequence[float]) -> float:
    total: float = sum(map(mul, fitted, features))
    return total
