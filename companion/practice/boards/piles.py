"""What a pile still lacks."""

from functools import lru_cache

from companion.bots.solitaire.closings import Closings
from companion.rules.five_crowns.cards import Card, Cards, in_order, is_wild
from companion.rules.five_crowns.solitaire import Pile, SolitaireView
from companion.rules.five_crowns.solver import solve

# Thirteen cards to a row, so that all 88 fit in seven rows.
ROWS = ((3, 10), (4, 9), (5, 8), (6, 7), (11,), (12,), (13,))


def closers(view: SolitaireView, pile: Pile) -> list[Card]:
    """The cards still to come, the drawn one included, that would close the pile by themselves."""
    return [card for card in in_order({*_to_come(view)}) if closes(pile, card)]


def lacking(view: SolitaireView, pile: Pile) -> Cards:
    """A few of the cards still to come that would close the pile together, if there are any."""
    return () if pile.closed else _fewest(pile, _to_come(view))


def _to_come(view: SolitaireView) -> Cards:
    return (view.drawn, *view.unseen) if view.drawn else view.unseen


@lru_cache(maxsize=512)
def _fewest(pile: Pile, stock: Cards) -> Cards:
    """Wilds suit any pile, so other cards say more about this one."""
    ways = [
        [card for place, card in enumerate(stock) if places >> place & 1]
        for places in Closings(pile, stock).smallest()
    ]
    ways.sort(key=lambda way: (len(way), sum(is_wild(card, pile.wild) for card in way)))
    return in_order(ways[0]) if ways else ()


@lru_cache(maxsize=8192)
def closes(pile: Pile, card: Card) -> bool:
    return not pile.closed and solve((*pile.cards, card), pile.wild, discard=True).goes_out
