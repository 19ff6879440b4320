"""How a hand is likely to fare after one more draw. Costs are expected points: see `estimates`."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from companion.bots.five_crowns.estimates import Estimates, Shape
from companion.bots.five_crowns.knowledge import Knowledge
from companion.rules.five_crowns.cards import JOKER, SUITED, Card, in_order, is_wild, value_of
from companion.rules.five_crowns.search import LONGEST_MELD, Meld, Search
from companion.rules.five_crowns.solver import split_wilds

_PER_CARD = 2  # A loose card costs this on top of its value, since it must be melded or replaced.
_COUNT_BITS = 4  # The search adds up one number, whose low bits count the loose cards.


class Kept(NamedTuple):
    """Some of the hand: its natural cards as the bits of an integer, and how many wilds."""

    naturals: int
    wilds: int


class Outlook:
    """Every part of one hand shares one search."""

    def __init__(self, known: Knowledge) -> None:
        self._wild, self._values = known.round.wild, known.values
        self._naturals, wilds = split_wilds(in_order(known.hand), self._wild)
        self._faces = [SUITED[card] for card in self._naturals]
        self._draws: Counter[Card] = Counter()
        for card, copies in known.unseen().items():
            self._draws[JOKER if is_wild(card, self._wild) else card] += copies
        # Two more wilds: one may be drawn, and one stands for the perfect draw after that.
        self._search = Search(self._faces, [self._cost(card) for card in self._naturals], len(wilds) + 2)
        self._melds: dict[Card, list[Meld]] = {}
        self.whole = Kept(self._search.everything, len(wilds))
        players, turn = len(known.round.laid), len(known.round.turns)
        self.now = Estimates.at(self._wild, self._values, players, turn)
        self._next_turn = Estimates.at(self._wild, self._values, players, turn + players)

    def without(self, card: Card) -> Kept:
        if is_wild(card, self._wild):
            return Kept(self.whole.naturals, self.whole.wilds - 1)
        return Kept(self.whole.naturals ^ 1 << self._naturals.index(card), self.whole.wilds)

    def shape(self, kept: Kept, discards: int = 0) -> Shape:
        loose = self._search.cheapest(*kept, discards) if kept.naturals else 0
        nearly = loose and self._search.cheapest(kept.naturals, kept.wilds + 1, discards + 1)
        return _shape(loose, nearly, kept.wilds)

    def shape_with(self, kept: Kept, card: Card) -> Shape:
        """After adding `card` and making the best discard."""
        loose = self._loose(kept, card, 0)
        return _shape(loose, loose and self._loose(kept, card, 1), kept.wilds + is_wild(card, self._wild))

    def after_stock(self) -> float:
        """The whole hand's cost if it draws from the stock now."""
        return self._mean({card: self.now.cost(self.shape_with(self.whole, card)) for card in self._draws})

    def after_a_turn(self, kept: Kept) -> float:
        """The cost of keeping these cards. The next turn is a last one if a rival goes out before it."""
        shapes = {card: self.shape_with(kept, card) for card in self._draws}
        goes_on = self._best_draw({card: self._next_turn.cost(shape) for card, shape in shapes.items()})
        ends = self._best_draw(
            {card: shape.loose - _PER_CARD * shape.cards for card, shape in shapes.items()}
        )
        return goes_on + self.now.danger * (ends - self.now.rivals_caught_by_a_rival - goes_on)

    def chance_to_go_out(self, kept: Kept) -> float:
        """With one card from the stock."""
        return self._mean({card: not self._loose(kept, card, 0) for card in self._draws})

    def _best_draw(self, costs: Mapping[Card, float]) -> float:
        """There will be a new top discard to choose from too. It is never wild, and more often dear."""
        stock = self._mean(costs)
        odds = {card: copies * self._cost(card) for card, copies in self._draws.items() if card != JOKER}
        gain = sum(chance * (stock - costs[card]) for card, chance in odds.items() if costs[card] < stock)
        return stock - gain / (sum(odds.values()) or 1)

    def _mean(self, costs: Mapping[Card, float]) -> float:
        return sum(costs[card] * copies for card, copies in self._draws.items()) / self._draws.total()

    def _cost(self, card: Card) -> int:
        return (value_of(card, self._wild, self._values) + _PER_CARD << _COUNT_BITS) + 1

    def _loose(self, kept: Kept, card: Card, perfect_draws: int) -> int:
        """The cost of what does not meld after drawing `card` and then so many wilds, each with a discard."""
        cheapest, held = self._search.cheapest, kept.naturals
        wilds, discards = kept.wilds + perfect_draws, 1 + perfect_draws
        if card == JOKER or SUITED[card][0] == self._wild:
            return cheapest(held, wilds + 1, discards) if held else 0
        best = min(cheapest(held, wilds, discards - 1), self._cost(card) + cheapest(held, wilds, discards))
        for meld, needs in self._melds_with(card):
            if needs <= wilds and meld & held == meld:
                best = min(best, cheapest(held ^ meld, wilds - needs, discards))
        return best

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
