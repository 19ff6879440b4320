"""What mattered in a game of Trio. Each claim rests on what the seat had seen by then."""

from collections.abc import Iterator, Sequence

from companion.bots.trio.recall import common_knowledge, recall
from companion.practice.coaching.coach import Moment
from companion.practice.coaching.phrases import _
from companion.rules.trio.state import TrioState
from companion.rules.trio.view import Reveal


def moments(states: Sequence[TrioState], seat: int, names: Sequence[str]) -> Iterator[Moment]:
    history = states[-1].view(seat).history
    turns = [
        (step - len(states[step].showing), step, card)
        for step, card in enumerate(history)
        if isinstance(card, Reveal) and card.result != "open"
    ]
    for index, (start, end, last) in enumerate(turns):
        if last.seat != seat:
            continue
        if last.result == "trio":
            yield _taken(states, start, end, last)
            continue
        yield from _missed(states, start, end, seat)
        for _start, later, taken in turns[index + 1 : index + len(names)]:
            if taken.result == "trio" and seat not in states[end].layout.side(taken.seat):
                yield from _given_away(states, start, end, taken, names, bool(states[later + 1].outcome))
    _start, end, last = turns[-1]
    if last.seat != seat:
        words = _(
            "%(name)s won the game with the trio of %(number)ss.", name=names[last.seat], number=last.number
        )
        yield Moment(end + 1, 10, words)


def _taken(states: Sequence[TrioState], start: int, end: int, card: Reveal) -> Moment:
    if states[end + 1].outcome:
        return Moment(
            end + 1, 70, _("You won the game with the trio of %(number)ss.", number=card.number), True
        )
    if card.number in recall(states[start].view(card.seat)).sure_trios():
        return Moment(
            end + 1, 30, _("You had seen all three %(number)ss, and took them.", number=card.number), True
        )
    return Moment(end + 1, 25, _("You found the trio of %(number)ss.", number=card.number), True)


def _missed(states: Sequence[TrioState], start: int, end: int, seat: int) -> Iterator[Moment]:
    """A trio that was sure at some point of a turn which then came to nothing."""
    for step in range(start, end + 1):
        view = states[step].view(seat)
        if sure := recall(view).sure_trios():
            winning = [number for number in sure if view.variant.won_by((*view.pooled(seat), number))]
            if winning:
                words = _(
                    "You had seen all three %(number)ss, and taking them would have won.", number=winning[0]
                )
            else:
                words = _("You had seen all three %(number)ss, and could have taken them.", number=min(sure))
            yield Moment(step, 100 if winning else 60, words)
            return


def _given_away(
    states: Sequence[TrioState], start: int, end: int, taken: Reveal, names: Sequence[str], won: bool
) -> Iterator[Moment]:
    """The seat showed the table a new card of a trio that a rival took before the seat's next turn."""
    seat = states[start].active
    known = common_knowledge(states[start].view(seat))
    for card in states[end + 1].view(seat).last_turn:
        row = known.centre if card.holder is None else known.hands[card.holder]
        if card.number == taken.number and row[card.place] is None:
            words = _(
                "You showed where one of the %(number)ss was, and then %(name)s took that trio.",
                number=card.number,
                name=names[taken.seat],
            )
            yield Moment(end + 1, 50 if won else 20, words)
            return
