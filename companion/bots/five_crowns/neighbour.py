"""What a discard is likely to be worth to the next player, from what they took, passed and threw."""

from companion.bots.five_crowns.knowledge import Knowledge, one_short
from companion.rules.five_crowns.cards import SUITED, Card, is_wild
from companion.rules.five_crowns.house import RANKS

# In points, fitted to what discards were in fact worth to `greedy`.
_WILD = 25.0
_JOINS_BOOK = 5.7
_JOINS_RUN = 2.3
_RANK_REFUSED = -1.3
_PER_UNSEEN_OF_RANK = 0.35
_PER_RANK_AND_EXTRA_CARD = 0.036  # A big hand has more uses for a high card.
_MIDDLE_HAND = 8
_TEMPTING = 1.4
_TEMPTING_PER_POINT = -0.3
_TEMPTING_PER_LIKELY_POINT = -1.5


class Neighbour:
    def __init__(self, known: Knowledge) -> None:
        now, seat = known.round, known.next_seat
        self._wild = now.wild
        self._holds = [card for card in known.known_cards(seat) if not is_wild(card, now.wild)]
        self._unseen = [SUITED[card][0] for card in known.unseen().elements() if card in SUITED]
        refused = []
        for turn, top in zip(now.turns, (now.upcard, *(turn.threw for turn in now.turns)), strict=False):
            if turn.seat == seat:
                refused += [turn.threw] if turn.took else [turn.threw, top]
        self._refused = {SUITED[card][0] for card in refused if not is_wild(card, now.wild)}

    def collects(self, card: Card) -> bool:
        return any(one_short(card, held, self._wild) for held in self._holds)

    def refused(self, card: Card) -> bool:
        """Whether they have thrown away or passed over a card of this rank."""
        return card in SUITED and SUITED[card][0] in self._refused

    def worth(self, card: Card) -> float:
        """What the card is worth to the next player. Only differences between cards are meaningful."""
        if is_wild(card, self._wild):
            return _WILD
        rank, suit = SUITED[card]
        held = [SUITED[other] for other in self._holds]
        return (
            _JOINS_BOOK * any(other == rank for other, _ in held)
            + _JOINS_RUN
            * any(other_suit == suit and 0 < abs(other - rank) <= 2 for other, other_suit in held)
            + _RANK_REFUSED * (rank in self._refused)
            + _PER_UNSEEN_OF_RANK * self._unseen.count(rank)
            + _PER_RANK_AND_EXTRA_CARD * rank * (self._wild - _MIDDLE_HAND)
            + self._temptation(rank)
        )

    def _temptation(self, rank: int) -> float:
        """They may waste a draw on a card that is slightly cheaper than their worst loose one."""
        ceiling = min(self._refused, default=RANKS.stop)
        saving = ceiling - rank
        if saving <= 0:
            return 0
        nearness = (rank - RANKS.start + 1) / (ceiling - RANKS.start + 1)
        return _TEMPTING + saving * (_TEMPTING_PER_POINT + _TEMPTING_PER_LIKELY_POINT * nearness)
