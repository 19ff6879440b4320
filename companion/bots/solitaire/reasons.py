"""Why a solitaire bot moved."""

from typing import Any

from companion.bots.choice import Choice
from companion.rules.five_crowns.cards import Card, without
from companion.rules.five_crowns.solitaire import Pile
from companion.rules.five_crowns.solver import solve

# Every code, with its details. `card` is the drawn card, and `pile` is a pile's size.
REASONS = {
    "close": ("card", "pile", "discard"),  # The pile now melds completely.
    "lower": ("card", "pile", "discard", "before", "after"),  # No move lowers a pile's score more.
    "plan": ("card", "pile", "discard", "needs"),  # `needs`, all still in the stock, will close the pile.
    "useless": ("card",),  # It lowers no pile's score, so it is thrown away.
    "spare": ("card",),  # The plan has no need of it, so it is thrown away.
}


def play(pile: Pile, card: Card, discard: Card, reason: str, **details: Any) -> Choice:
    """The choice that plays a card on a pile. If it closes the pile, that becomes its reason."""
    if solve(without((*pile.cards, card), discard), pile.wild).goes_out:
        reason, details = "close", {}
    return Choice(
        pile.move(discard), reason, {"card": card, "pile": pile.wild, "discard": discard, **details}
    )


def throw_away(pile: Pile, card: Card, reason: str) -> Choice:
    return Choice(pile.move(card), reason, {"card": card})
