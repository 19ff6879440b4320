"""What a seat can work out from its view when it is to move."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from companion.rules.errors import Illegal
from companion.rules.five_crowns.cards import DECK, JOKER, Card, Cards, is_wild
from companion.rules.five_crowns.house import Values
from companion.rules.five_crowns.solver import Solution, melds_completely, solve
from companion.rules.five_crowns.view import CrownsView, Round

_COPIES = Counter(DECK)


@dataclass(frozen=True, slots=True)
class Knowledge:
    seat: int
    hand: Cards
    round: Round
    values: Values

    @classmethod
    def of(cls, view: CrownsView) -> Self:
        if view.round is None:
            raise Illegal("The cards must be shuffled first.")
        return cls(view.seat, view.hand, view.round, view.board.rules.values)

    @property
    def top(self) -> Card:
        return self.round.discards[-1]

    @property
    def next_seat(self) -> int:
        return (self.seat + 1) % len(self.round.laid)

    def solve(self, cards: Cards) -> Solution:
        """Solves these cards, making the best discard first if there is one card too many."""
        return solve(cards, self.round.wild, self.values, discard=len(cards) > self.round.wild)

    def known_cards(self, seat: int) -> list[Card]:
        """What another seat has laid down, or else has picked up and not thrown since."""
        if laid := self.round.laid[seat]:
            return [*sum(laid.melds, laid.left)]
        cards: list[Card] = []
        for turn in self.round.turns:
            if turn.seat == seat:
                if turn.took:
                    cards.append(turn.took)
                if turn.threw in cards:
                    cards.remove(turn.threw)
        return cards

    def unseen(self) -> Counter[Card]:
        """The cards that the stock may hold, or will once it is refilled."""
        if not self.round.stock_size and self.round.discards:
            return Counter(self.round.discards)
        seen = [*self.hand, *self.round.discards]
        for seat in range(len(self.round.laid)):
            if seat != self.seat:
                seen += self.known_cards(seat)
        unseen = _COPIES - Counter(seen)
        return unseen & Counter(self.round.refills[-1].cards) if self.round.refills else unseen

    def scores_after_stock(self) -> Counter[int]:
        """For each score, how many unseen cards would leave it after the best discard."""
        scores: Counter[int] = Counter()
        for card, copies in self.unseen().items():
            scores[self.solve((*self.hand, card)).score] += copies
        return scores


def one_short(card: Card, other: Card, wild: int) -> bool:
    """Whether two natural cards need just one more to meld."""
    natural = not is_wild(card, wild) and not is_wild(other, wild)
    return natural and melds_completely((card, other, JOKER), wild)
