"""What mattered in a game of solitaire."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.practice.boards.piles import closes
from companion.practice.coaching.coach import Moment
from companion.practice.coaching.phrases import _, drawn
from companion.rules.five_crowns.cards import is_wild
from companion.rules.five_crowns.solitaire import SolitaireState


def moments(states: Sequence[SolitaireState], seat: int, names: Sequence[str]) -> Iterator[Moment]:
    never_closed = {pile.wild for pile in states[-1].piles if not pile.closed}
    for step, (state, after) in enumerate(pairwise(states)):
        drew, size, threw = after.plays[-1]
        closed = any(pile.closed and pile.wild == size for pile in after.piles)
        if closed:
            words = _("You closed pile %(pile)s with %(card)s.", pile=size, card=drawn(drew))
            yield Moment(step + 1, size, words, good=True)
        elif is_wild(threw, size) and size in never_closed:
            yield Moment(
                step, 30, _("You threw away %(card)s, a wild in pile %(pile)s.", card=drawn(threw), pile=size)
            )
        missed = [pile.wild for pile in state.piles if pile.wild in never_closed and closes(pile, drew)]
        if missed and not closed:
            words = _(
                "%(card)s would have closed pile %(pile)s, which stayed open.",
                card=drawn(drew),
                pile=missed[-1],
            )
            yield Moment(step, 50 + missed[-1], words)
