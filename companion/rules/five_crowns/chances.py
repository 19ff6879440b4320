"""Each player's chance of winning, from the totals so far and the spread of the hands still to come.

Nothing is sampled. The spreads of the remaining rounds are added up exactly, so a sheet always gives the same
answer, and equal totals have equal chances.
"""

import sys
from array import array
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import prod
from operator import mul

from companion.rules.five_crowns.latecomers import points_by_rule
from companion.rules.five_crowns.sheet import Sheet

Spread = Sequence[float]  # The chance of each score, from 0 up.
Sums = dict[tuple[Spread, ...], Spread]

LEAST_CHANCE = 0.001  # Real hands can be worse than any that was simulated.
# A lead hints at skill. It is expected to grow at the rate it would have had over so many more, level rounds.
_LEVEL_ROUNDS = 40
_WHOLE = 2**24  # A chance of 1, when chances are multiplied as whole numbers.
_NEGLIGIBLE = 1e-6


def chances_after(
    sheet: Sheet, finished: int, spreads: Mapping[int, Spread], scale: float = 1, sums: Sums | None = None
) -> list[float]:
    """By seat, once so many rounds were finished and at least one remained.

    `spreads` holds one hand's spread for each wild. A point in them is worth `scale` points on this sheet.
    Calls for several rounds of one game can share `sums`, and then add up the later rounds only once.
    """
    remaining = tuple(tuple(spreads[wild]) for wild in sheet.house.wilds[finished:])
    totals = _contenders(sheet, finished, [scale * mean_of(spread) for spread in remaining])
    lead = min(totals.values())
    growth = 1 + len(remaining) / (finished + _LEVEL_ROUNDS)
    to_come = _added_up(remaining, {} if sums is None else sums)
    chances = _race([(total - lead) * growth / scale for total in totals.values()], to_come)
    spare = 1 - LEAST_CHANCE * len(chances)
    by_seat = {seat: LEAST_CHANCE + spare * chance for seat, chance in zip(totals, chances, strict=True)}
    return [by_seat.get(seat, 0) for seat in range(len(sheet.order))]


def mean_of(spread: Spread) -> float:
    return sum(score * chance for score, chance in enumerate(spread))


def _contenders(sheet: Sheet, finished: int, usual_hands: Sequence[float]) -> dict[int, float]:
    """The totals of those who could still win, as if each played every remaining round."""
    totals = sheet.totals(finished)
    seated = [totals[seat] for seat in sheet.playing(finished + 1)]
    if finished < sheet.finished_rounds:
        return {seat: totals[seat] for seat in sheet.playing(finished + 1)}
    contenders: dict[int, float] = {seat: totals[seat] for seat in sheet.playing(sheet.last_round)}
    for join in sheet.joins:
        if join.round > finished + 1 and join.seat in contenders:
            if isinstance(join.start, int):
                contenders[join.seat] += join.start - sum(usual_hands[: join.round - finished - 1])
            else:
                contenders[join.seat] += points_by_rule(join.start, seated, totals[join.seat], 0)
    return contenders


def _added_up(spreads: tuple[Spread, ...], sums: Sums) -> Spread:
    """The spread of the sum. Laid side by side in long integers, one product does a whole convolution."""
    if not spreads:
        return [1]
    if spreads not in sums:
        first, rest = spreads[0], _added_up(spreads[1:], sums)
        length = len(first) + len(rest) - 1
        product = array("Q", (_packed(first) * _packed(rest)).to_bytes(8 * length, sys.byteorder))
        while product[-1] < _NEGLIGIBLE * _WHOLE**2:
            product.pop()
        sums[spreads] = [chance / _WHOLE**2 for chance in product]
    return sums[spreads]


def _packed(spread: Spread) -> int:
    return int.from_bytes(array("Q", [round(chance * _WHOLE) for chance in spread]), sys.byteorder)


def _race(behind: Sequence[float], to_come: Spread) -> list[float]:
    """Who ends lowest, when each adds a score from `to_come`. A tie is split."""
    length, whole = len(to_come) + 1, sum(to_come)
    ends = [_moved_up(to_come, min(points, length))[:length] for points in behind]
    # By player and final total: the chance of ending above it, with half the chance of ending on it.
    above = [[whole - up_to + on / 2 for up_to, on in zip(accumulate(end), end, strict=True)] for end in ends]
    wins = []
    for player, end in enumerate(ends):
        others_above = map(prod, zip(*above[:player], *above[player + 1 :], strict=True))
        wins.append(max(0, sum(map(mul, end, others_above))))
    return [win / sum(wins) for win in wins]


def _moved_up(spread: Spread, points: float) -> list[float]:
    """A fraction of a point shares each chance between two scores."""
    whole, part = divmod(points, 1)
    pairs = zip([*spread, 0], [0, *spread], strict=True)
    return [0] * int(whole) + [same + part * (lower - same) for same, lower in pairs]
