"""What each move is likely to cost. The expert, its hints and the review all read these numbers."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from companion.bots.five_crowns.knowledge import Knowledge
from companion.bots.five_crowns.neighbour import Neighbour
from companion.bots.five_crowns.outlook import Outlook
from companion.rules.five_crowns.cards import Card, in_order, read_card, without
from companion.rules.five_crowns.solver import melds_completely, split_wilds
from companion.rules.five_crowns.view import DISCARD, DRAW, TAKE, CrownsView

_DISCARDS_WEIGHED = 6
_CARE = 0.3  # The share of a discard's worth to the next player that lasts to the end of the round.
_DIGITS = 6  # Moves that differ by less are equal.


class CrownsValuation:
    """On a last turn a cost is the exact expected score. Before it, see `estimates`."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.known)

    @cached_property
    def neighbour(self) -> Neighbour:
        return Neighbour(self.known)

    @cached_property
    def discards(self) -> dict[Card, float]:
        """The cost of each discard that could be the best."""
        known = self.known
        lowest = known.solve(known.hand)
        if known.round.last_turns or lowest.goes_out:
            assert lowest.discard
            return {lowest.discard: self._discard(lowest.discard)}
        outlook = self.outlook
        naturals = dict.fromkeys(split_wilds(in_order(known.hand), known.round.wild)[0])
        likely = sorted(naturals, key=lambda card: outlook.now.cost(outlook.shape(outlook.without(card))))
        return {card: self._discard(card) for card in likely[:_DISCARDS_WEIGHED]}

    @cached_property
    def draws(self) -> dict[str, float]:
        return {TAKE: round(self._take(), _DIGITS), DRAW: round(self._draw(), _DIGITS)}

    def best_discard(self) -> Card:
        return min(self.discards, key=self.discards.__getitem__)

    def best_draw(self) -> str:
        return min(self.draws, key=self.draws.__getitem__)

    def cost(self, move: str) -> float:
        if move in (TAKE, DRAW):
            return self.draws[move]
        card = read_card(move.removeprefix(f"{DISCARD} "))
        return self.discards[card] if card in self.discards else self._discard(card)

    def gift(self, card: Card) -> float:
        """The part of a discard's cost that comes from helping the next player, who is one of the rivals."""
        return _CARE * self.outlook.now.scale * self.neighbour.worth(card) / (len(self.known.round.laid) - 1)

    def _take(self) -> float:
        known = self.known
        if known.round.last_turns:
            return known.solve((*known.hand, known.top)).score
        return self.outlook.now.cost(self.outlook.shape_with(self.outlook.whole, known.top))

    def _draw(self) -> float:
        if not self.known.round.last_turns:
            return self.outlook.after_stock()
        scores = self.known.scores_after_stock()
        return sum(score * cards for score, cards in scores.items()) / scores.total()

    def _discard(self, card: Card) -> float:
        known = self.known
        kept = without(known.hand, card)
        if known.round.last_turns:
            return known.solve(kept).score
        estimates = self.outlook.now
        if melds_completely(kept, known.round.wild):
            return -estimates.rivals_caught
        cost = self.outlook.after_a_turn(self.outlook.without(card)) + self.gift(card)
        if known.solve(known.hand).goes_out:
            cost = max(cost, estimates.scale - estimates.rivals_caught)
        return round(cost, _DIGITS)


def judge(decisions: Iterable[tuple[CrownsView, str]]) -> Iterator[tuple[str, float]]:
    """The best move, and how much more the one that was played costs."""
    for view, played in decisions:
        valuation = CrownsValuation(Knowledge.of(view))
        has_drawn = valuation.known.round.has_drawn
        best = f"{DISCARD} {valuation.best_discard()}" if has_drawn else valuation.best_draw()
        yield best, 0 if played == best else valuation.cost(played) - valuation.cost(best)
