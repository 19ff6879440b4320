"""Where things go on a chart, in percent of its size. The macros in _charts.html draw them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

_MOST_STEPS = 5
_LABEL_HEIGHT = 10.0


@dataclass(frozen=True, slots=True)
class Axis:
    ticks: range
    downwards: bool

    def at(self, value: float) -> float:
        """From the top."""
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(100 * (share if self.downwards else 1 - share), 2)

    def path(self, values: Sequence[float | None], step: float, height: int = 100) -> str:
        """A line with a gap wherever a value is missing. `h0` shows a value between two gaps as a dot."""
        heights = [None if value is None else round(self.at(value) * height / 100, 2) for value in values]
        return "".join(
            f"{'M' if before is None else 'L'}{round(index * step, 2)} {at}h0"
            for index, (before, at) in enumerate(pairwise([None, *heights]))
            if at is not None
        )

    def line_ends(self, series: Iterable[Sequence[float | None]]) -> list[float]:
        """Where each line's label goes."""
        known = ([value for value in values if value is not None] for values in series)
        return spread([self.at(values[-1] if values else self.ticks[-1]) for values in known])


def axis(values: Iterable[float | None], *, downwards: bool = False) -> Axis:
    """An axis that covers these values, with its ticks at round numbers."""
    known = [value for value in values if value is not None] or [0]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (max(known) - min(known)) / step <= _MOST_STEPS)
    low, high = int(min(known) // step), int(-(-max(known) // step))
    return Axis(range(low * step, max(high, low + 1) * step + 1, step), downwards)


def spread(heights: Sequence[float]) -> list[float]:
    """Moves labels apart, keeping their order, until none covers another."""
    gap = min(_LABEL_HEIGHT, 100 / max(len(heights) - 1, 1))
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved = list(heights)
    free = 0.0
    for rank, index in enumerate(order):
        room_below = gap * (len(order) - 1 - rank)
        moved[index] = round(min(max(heights[index], free), 100 - room_below), 2)
        free = moved[index] + gap
    return moved
