"""The words of a Five Crowns review."""

from typing import NamedTuple

from markupsafe import Markup, escape

from companion.bots.five_crowns.knowledge import Knowledge
from companion.practice.answers import Form
from companion.practice.boards.hand import Held, held
from companion.practice.coaching.coach import Critic, SeatContext
from companion.practice.coaching.phrases import _, drawn, ngettext, whole
from companion.rules.five_crowns.cards import Card, read_card
from companion.rules.five_crowns.house import rank_name
from companion.rules.five_crowns.view import DRAW, TAKE, CrownsView


class CardsInView(NamedTuple):
    wild: str
    hand: list[Held]
    next_seat: int
    picked_up: list[Card]  # What the next seat is known to hold, if it has a turn to come.


def _when(context: SeatContext[CrownsView]) -> Markup:
    """A round is named by its wild, as on the score sheet."""
    now = Knowledge.of(context.view).round
    if now.last_turns:
        return _("Wild %(rank)s, last turn", rank=rank_name(now.wild))
    return _(
        "Wild %(rank)s, turn %(turn)s", rank=rank_name(now.wild), turn=len(now.turns) // len(now.laid) + 1
    )


def _played(context: SeatContext[CrownsView], move: str) -> Markup:
    top = Knowledge.of(context.view).top if move in (DRAW, TAKE) else None
    if top is None:
        return _("You discarded %(card)s.", card=drawn(read_card(move.partition(" ")[2])))
    if move == TAKE:
        return _("You took %(card)s.", card=drawn(top))
    return _("You passed over %(card)s.", card=drawn(top))


def _cost(points: float) -> Markup:
    return escape(
        ngettext(
            "On average that costs about %(num)s point.",
            "On average that costs about %(num)s points.",
            whole(points),
        )
    )


def _layout(view: CrownsView, preferences: Form) -> CardsInView:
    """The hand is sorted as in the game. A player who is unaided finds the melds alone here too."""
    known, sort = Knowledge.of(view), preferences["sort"]
    if preferences["melds"] == "hidden" and sort == "melds":
        sort = "rank"
    hand = held(view.hand, known.round.wild, sort, known.values).in_rows
    picked_up = [] if known.round.last_turns else known.known_cards(known.next_seat)
    return CardsInView(rank_name(known.round.wild), hand, known.next_seat, picked_up)


CRITIC = Critic(_when, _played, _cost, _layout)
