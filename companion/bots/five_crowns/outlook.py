"""How a hand is likely to fare after one more draw. Costs are expected points: see `estimates`."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from companion.bots.five_crowns.estimates import Estimates, Shape
from companion.bots.five_crowns.knowledge import Knowledge
from companion.rules.five_crowns.cards import JOKER, SUITED, Card, in_order, is_wild, value_of
from companion.rules.five_crowns.house import Values
from companion.rules.five_crowns.search import LONGEST_MELD, Meld, Search
from companion.rules.five_crowns.solver import split_wilds

_PER_CARD = 2  # A loose card costs this on top of its value, since it must be melded or replaced.
_COUNT_BITS = 4  # The search adds up one number, whose low bits count the loose cards.


class Kept(NamedTuple):
    """Some of the hand: its natural cards as the bits of an integer, and how many wilds."""

    naturals: int
    wilds: int


class Outlook:
    """Estimates for one hand. All subsets of the hand share one solver search."""

    def __init__(self, known: Knowledge) -> None:
        self._wild, values = known.round.wild, known.values
        self._wild_cards, self._costs = _wild_cards(self._wild), _costs(self._wild, values)
        self._naturals, wilds = split_wilds(in_order(known.hand), self._wild)
        self._faces = [SUITED[card] for card in self._naturals]
        self._draws: Counter[Card] = Counter()
        for card, copies in known.unseen().items():
            self._draws[JOKER if card in self._wild_cards else card] += copies
        # How likely each is to be the next top discard, which is never wild and more often dear.
        self._odds_on_top = [0 if card == JOKER else n * self._costs[card] for card, n in self._draws.items()]
        # Two more wilds: one may be drawn, and one stands for the perfect draw after that.
        self._search = Search(self._faces, [self._costs[card] for card in self._naturals], len(wilds) + 2)
        self._melds: dict[Card, list[Meld]] = {}
        self.whole = Kept(self._search.everything, len(wilds))
        players, turn = len(known.round.laid), len(known.round.turns)
        self.now = Estimates.at(self._wild, values, players, turn)
        self._next_turn = Estimates.at(self._wild, values, players, turn + players)

    def without(self, card: Card) -> Kept:
        if card in self._wild_cards:
            return Kept(self.whole.naturals, self.whole.wilds - 1)
        return Kept(self.whole.naturals ^ 1 << self._naturals.index(card), self.whole.wilds)

    def shape(self, kept: Kept, discards: int = 0) -> Shape:
        loose = self._search.cheapest(*kept, discards) if kept.naturals else 0
        nearly = loose and self._search.cheapest(kept.naturals, kept.wilds + 1, discards + 1)
        return _shape(loose, nearly, kept.wilds)

    def shape_with(self, kept: Kept, card: Card) -> Shape:
        """The hand's shape after adding `card` and making the best discard."""
        return self._shapes_with(kept, [card])[0]

    def after_stock(self) -> float:
        """The whole hand's cost if it draws from the stock now."""
        return self._mean(_priced(self._shapes_with(self.whole, self._draws), self.now))

    def after_a_turn(self, kept: Kept) -> float:
        """The cost of keeping these cards. The next turn is a last one if a rival goes out before it."""
        shapes = self._shapes_with(kept, self._draws)
        goes_on = self._best_draw(_priced(shapes, self._next_turn))
        ends = self._best_draw([shape.loose - _PER_CARD * shape.cards for shape in shapes])
        return goes_on + self.now.danger * (ends - self.now.rivals_caught_by_a_rival - goes_on)

    def chance_to_go_out(self, kept: Kept) -> float:
        """The chance of going out with one card from the stock."""
        return self._mean([not loose for loose in self._loose(kept, self._draws, 0)])

    def _best_draw(self, costs: Sequence[float]) -> float:
        """The cost after the better of two draws: the stock, or the next top discard."""
        stock, odds = self._mean(costs), self._odds_on_top
        gain = sum(
            [chance * (stock - cost) for chance, cost in zip(odds, costs, strict=True) if cost < stock]
        )
        return stock - gain / (sum(odds) or 1)

    def _mean(self, costs: Sequence[float]) -> float:
        """The expected cost, given one cost for each card of `_draws`."""
        total: float = sum(map(mul, costs, self._draws.values()))
        return total / self._draws.total()

    def _shapes_with(self, kept: Kept, cards: Collection[Card]) -> list[Shape]:
        now, after_a_wild = self._loose(kept, cards, 0), self._loose(kept, cards, 1)
        return [
            _shape(loose, loose and nearly, kept.wilds + (card in self._wild_cards))
            for card, loose, nearly in zip(cards, now, after_a_wild, strict=True)
        ]

    def _loose(self, kept: Kept, cards: Iterable[Card], perfect_draws: int) -> Iterator[int]:
        """For each card, the cost of what does not meld after drawing it and then so many wilds.

        Every draw is followed by a discard.
        """
        cheapest, held = self._search.cheapest, kept.naturals
        wilds, discards = kept.wilds + perfect_draws, 1 + perfect_draws
        if_thrown, if_left = cheapest(held, wilds, discards - 1), cheapest(held, wilds, discards)
        for card in cards:
            if card in self._wild_cards:
                yield cheapest(held, wilds + 1, discards) if held else 0
                continue
            best = min(if_thrown, self._costs[card] + if_left)
            for meld, needs in self._melds_with(card):
                if needs <= wilds and meld & held == meld:
                    best = min(best, cheapest(held ^ meld, wilds - needs, discards))
            yield best

    def _melds_with(self, card: Card) -> list[Meld]:
        """The melds that `card` would join, less the card itself."""
        if card not in self._melds:
            rank, suit = SUITED[card]
            book = {at: 0 for at, face in enumerate(self._faces) if face[0] == rank}
            run = {
                at: other - rank
                for at, (other, other_suit) in enumerate(self._faces)
                if other_suit == suit and 0 < abs(other - rank) < LONGEST_MELD
            }
            self._melds[card] = [(0, 2)] + [
                (sum(bits[index] for index in partners), needs)
                for near in (book, run)
                if (bits := [1 << at for at in near])
                for partners, needs in _partners(tuple(near.values()))
            ]
        return self._melds[card]


@lru_cache(maxsize=16)
def _wild_cards(wild: int) -> frozenset[Card]:
    return frozenset(card for card in (*SUITED, JOKER) if is_wild(card, wild))


@lru_cache(maxsize=64)
def _costs(wild: int, values: Values) -> dict[Card, int]:
    """What the search adds for each card that is left loose."""
    return {card: (value_of(card, wild, values) + _PER_CARD << _COUNT_BITS) + 1 for card in SUITED}


def _priced(shapes: Sequence[Shape], estimates: Estimates) -> list[float]:
    """Most draws leave the same few shapes, so each is priced once."""
    prices = {shape: estimates.cost(shape) for shape in set(shapes)}
    return [prices[shape] for shape in shapes]


@lru_cache(maxsize=4096)
def _shape(loose: int, after_a_wild: int, wilds: int) -> Shape:
    return Shape(*divmod(loose, 1 << _COUNT_BITS), after_a_wild >> _COUNT_BITS, wilds)


@lru_cache(maxsize=1024)
def _partners(ranks: tuple[int, ...]) -> list[tuple[list[int], int]]:
    """Which of some cards of one suit can meld with its card of rank 0, and the wilds that they need."""
    place = sum(rank < 0 for rank in ranks)
    search = Search([(rank, "") for rank in sorted((*ranks, 0))], (), LONGEST_MELD)
    return [
        ([index for index in range(len(ranks)) if meld >> index + (index >= place) & 1], needs)
        for first in range(place + 1)
        for meld, needs in search.melds_from(first)
        if meld >> place & 1 and meld != 1 << place
    ]
