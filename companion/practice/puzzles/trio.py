"""Where is the sure trio? Exactly one can be taken with no risk, and the answer is its three cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from companion.practice.puzzles.deduction import Row, possibilities
from companion.rules.errors import Malformed
from companion.rules.trio.basics import COPIES, NUMBERS, SEVEN, Variant

Place = tuple[int, int]  # A row, and a card of it.


class _Level(NamedTuple):
    players: int
    taken: int  # How many trios have left the table.
    seen: float  # The chance that a card within reach has been shown.
    decoy: bool = False  # All three cards of another number are known, but one cannot be reached.
    from_memory: bool = False  # The shown cards are turned down again before the answer.
    deduced: bool = False  # A card of the trio has never been shown.
    teams: bool = False  # A game in teams has no centre.


_LEVELS = (
    _Level(3, taken=4, seen=0.45),
    _Level(3, taken=2, seen=0.65, decoy=True),
    _Level(3, taken=3, seen=0.45, from_memory=True),
    _Level(4, taken=3, seen=0.6, deduced=True, teams=True),
    _Level(3, taken=2, seen=0.8, deduced=True),
)


@dataclass(frozen=True)
class SureTrio:
    """Row 0 is the player's own hand, and the last row is the centre."""

    rows: Sequence[Row]  # None where a card has not been shown.
    taken: Sequence[int]
    from_memory: bool

    @classmethod
    def make(cls, level: int, rng: Random) -> Self:
        wanted = _LEVELS[level - 1]
        while not (made := cls._dealt(wanted, rng))._suits(wanted):
            pass
        return made

    @cached_property
    def certain(self) -> Sequence[Row]:
        """`rows`, with each card filled in if only one number is possible for it."""
        numbers = [number for number in NUMBERS if number not in self.taken]
        options = possibilities(self.rows[:-1], self.rows[-1], numbers)
        return [[min(card) if len(card) == 1 else None for card in row] for row in options]

    @cached_property
    def number(self) -> int:
        [number] = _sure_trios(self.certain)
        return number

    @property
    def places(self) -> list[Place]:
        return _places_of(self.certain, self.number)

    @property
    def deduced(self) -> int:
        """How many cards of the trio have not been shown."""
        return sum(self.rows[row][place] is None for row, place in self.places)

    def picked(self, answer: str) -> list[Place]:
        """An answer names three cards, as in "0.0 1.6 3.2"."""
        named = {
            f"{at}.{place}": (at, place) for at, row in enumerate(self.rows) for place in range(len(row))
        }
        names = set(answer.split())
        if len(names) != COPIES or not names <= named.keys():
            raise Malformed("Choose three cards.")
        return sorted(named[name] for name in names)

    def is_right(self, answer: str) -> bool:
        return self.picked(answer) == self.places

    def is_buried(self, answer: str) -> bool:
        """Whether another card lies between one of these and the end of its hand."""
        return not _within_reach(self.rows, self.picked(answer))

    def _suits(self, level: _Level) -> bool:
        if not all(self.rows[:-1]) or len(_sure_trios(self.rows)) != (0 if level.deduced else 1):
            return False
        known = sum(len(_places_of(self.rows, number)) == COPIES for number in NUMBERS)
        if not level.deduced and (known > 1) != level.decoy:
            return False
        most_own = 1 if level.from_memory else 2
        return len(_sure_trios(self.certain)) == 1 and self.rows[0].count(self.number) <= most_own

    @classmethod
    def _dealt(cls, level: _Level, rng: Random) -> Self:
        deck = sorted([*NUMBERS] * COPIES, key=lambda _: rng.random())
        taken = sorted((number for number in NUMBERS if number != SEVEN), key=lambda _: rng.random())[
            : level.taken
        ]
        size = Variant(teams=level.teams).hand_sizes[level.players]
        hands = [sorted(deck[seat * size : (seat + 1) * size]) for seat in range(level.players)]
        own, *others, centre = (
            [card for card in row if card not in taken] for row in (*hands, deck[level.players * size :])
        )
        rows = [own, *(_ends_shown(hand, level.seen, rng) for hand in others)]
        shown = [card if rng.random() < level.seen else None for card in centre]
        return cls([*rows, shown], sorted(taken), level.from_memory)


def _ends_shown(hand: Sequence[int], chance: float, rng: Random) -> Row:
    """At each end the outer card may have been shown, and then perhaps the next."""
    low, high = (sum(luck < chance / depth for depth in (1, 2)) for luck in (rng.random(), rng.random()))
    return [card if place < low or place >= len(hand) - high else None for place, card in enumerate(hand)]


def _places_of(rows: Sequence[Row], number: int) -> list[Place]:
    return [(at, place) for at, row in enumerate(rows) for place, card in enumerate(row) if card == number]


def _within_reach(rows: Sequence[Row], places: Sequence[Place]) -> bool:
    return all(
        all((at, lower) in places for lower in range(place))
        or all((at, higher) in places for higher in range(place, len(rows[at])))
        for at, place in places
        if at < len(rows) - 1
    )


def _sure_trios(rows: Sequence[Row]) -> list[int]:
    found = {number: _places_of(rows, number) for number in NUMBERS}
    return [
        number for number, places in found.items() if len(places) == COPIES and _within_reach(rows, places)
    ]
