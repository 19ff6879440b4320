"""What each face-down Trio card can be, given that hands are sorted and that each number has three cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from companion.rules.trio.basics import COPIES

Row = Sequence[int | None]
_Filled = tuple[int, ...]  # How many cards of each hand, from its low end, have been given a number.


def possibilities(hands: Sequence[Row], centre: Row, numbers: Sequence[int]) -> list[list[set[int]]]:
    """For each card of each hand, and then of the centre, every number that it has in some possible deal.

    It deals the numbers in order, then walks back over the ways that filled every hand.
    """
    in_centre = Counter(centre)
    steps: list[list[tuple[_Filled, _Filled]]] = []
    reached = {(0,) * len(hands)}
    for number in numbers:
        supply = COPIES - in_centre[number]
        steps.append([(old, new) for old in reached for new in _dealt(hands, old, number, supply)])
        reached = {new for _, new in steps[-1]}

    rows: list[list[set[int]]] = [[set() for _ in hand] for hand in hands]
    face_down: set[int] = set()
    reached &= {tuple(map(len, hands))}
    for number, ways in zip(reversed(numbers), reversed(steps), strict=True):
        possible = [(old, new) for old, new in ways if new in reached]
        for old, new in possible:
            for row, start, stop in zip(rows, old, new, strict=True):
                for card in row[start:stop]:
                    card.add(number)
            if sum(new) - sum(old) + in_centre[number] < COPIES:
                face_down.add(number)
        reached = {old for old, _ in possible}
    return [*rows, [face_down if card is None else {card} for card in centre]]


def _dealt(hands: Sequence[Row], filled: _Filled, number: int, supply: int) -> Iterator[_Filled]:
    """The ways to give hands their cards of one number. What is left over lies in the centre."""
    stops = []
    for hand, start in zip(hands, filled, strict=True):
        last = start
        while last < min(len(hand), start + supply) and hand[last] in (None, number):
            last += 1
        stops.append([stop for stop in range(start, last + 1) if number not in hand[stop:]])
    return (new for new in product(*stops) if sum(new) - sum(filled) <= supply)
