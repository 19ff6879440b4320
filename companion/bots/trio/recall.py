"""Where the cards that a seat has seen lie now."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.rules.trio.basics import COPIES
from companion.rules.trio.moves import CENTRE, HIGH, LOW, read_move
from companion.rules.trio.view import Event, Reveal, Swap, TrioView

Row = list[int | None]
# For each seat and then the centre: the cards of one number that have been seen and can be reached.
Exposed = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Recall:
    """The number at each place of each hand and of the centre, or None where it is not known."""

    view: TrioView
    hands: list[Row]
    centre: Row

    def behind(self, move: str) -> Row:
        """The cards that a reveal would turn if it were asked for again and again."""
        verb, target = read_move(move)
        if verb == CENTRE:
            return [self.centre[target]]
        face_up = [card.place for card in self.view.showing if card.holder == target]
        hidden = [card for place, card in enumerate(self.hands[target]) if place not in face_up]
        return hidden if verb == LOW else hidden[::-1]

    def routes(self) -> dict[int, list[str]]:
        """For each number, the reveals that are known to turn it, one for each card that can be reached."""
        routes: dict[int, list[str]] = {}
        for move in self.view.moves:
            cards = self.behind(move)
            number = cards[0]
            if number is None or (move.startswith(HIGH) and cards.count(number) == len(cards)):
                continue  # Unknown, or a hand of one number, which was counted from its low end.
            run = next((depth for depth, card in enumerate(cards) if card != number), len(cards))
            routes.setdefault(number, []).extend([move] * run)
        return routes

    def sure_trios(self) -> dict[int, list[str]]:
        """The trios that can be finished this turn from known cards alone, and their reveals."""
        showing = self.view.showing
        return {
            number: route
            for number, route in self.routes().items()
            if len(route) + len(showing) == COPIES and (not showing or showing[0].number == number)
        }


class Sightings:
    """The numbers seen at each place, followed through a game one event at a time."""

    def __init__(self, view: TrioView) -> None:
        seats = len(view.hand_sizes)
        self.hands: list[Row] = [[None] * view.variant.hand_sizes[seats] for _ in range(seats)]
        self.centre: Row = [None] * len(view.centre)
        self.turn: list[Reveal] = []  # The reveals of the latest turn.
        self.stale = 0  # How many reveals in a row have shown nothing new.

    def add(self, event: Event, *, remembered: bool = True) -> None:
        if isinstance(event, Reveal):
            self._reveal(event, remembered)
        elif event.result == "swapped":
            for holder, leaving, coming in exchanges(event):
                self.hands[holder] = _after_swap(self.hands[holder], leaving, coming)

    def add_as_onlooker(self, event: Event) -> None:
        self.add(event.seen_by(None) if isinstance(event, Swap) else event)

    def known_to_the_table(self, view: TrioView) -> Recall:
        return Recall(view, [list(hand) for hand in self.hands], list(self.centre))

    def known_to_the_seat(self, view: TrioView) -> Recall:
        known = self.known_to_the_table(view)
        known.hands[view.seat] = list(view.hand)
        return known

    def _reveal(self, card: Reveal, remembered: bool) -> None:
        self.turn = [*self.turn, card] if self.turn and self.turn[-1].result == "open" else [card]
        row = self.centre if card.holder is None else self.hands[card.holder]
        self.stale = 0 if row[card.place] is None or card.result == "trio" else self.stale + 1
        if remembered:
            row[card.place] = card.number
        if card.result == "trio":
            for taken in sorted(self.turn, key=lambda taken: -taken.place):
                if taken.holder is None:
                    self.centre[taken.place] = None
                else:
                    del self.hands[taken.holder][taken.place]


def recall(view: TrioView, remembers: Callable[[int], bool] = lambda index: True) -> Recall:
    """What the seat knows without any reasoning, if it `remembers` the event at each index of the history."""
    seen = Sightings(view)
    for index, event in enumerate(view.history):
        seen.add(event, remembered=remembers(index))
    return seen.known_to_the_seat(view)


def within_reach(seen: Recall | Sightings, number: int) -> Exposed:
    in_hands = (hand.count(number) if hand and number in (hand[0], hand[-1]) else 0 for hand in seen.hands)
    return (*in_hands, seen.centre.count(number))


def exchanges(swap: Swap) -> Iterator[tuple[int, int | None, int | None]]:
    """Each partner, with the card that left its hand and the card that came in."""
    yield swap.seat, swap.gave, swap.got
    yield swap.partner, swap.got, swap.gave


def _after_swap(hand: Row, leaving: int | None, coming: int | None) -> Row:
    """A secret swap can shift every card. After one's own, the known cards at each end can be followed."""
    if leaving is None or coming is None:
        return [None] * len(hand)
    lows = _low_end(hand, leaving, coming)
    highs = _low_end([card and -card for card in reversed(hand)], -leaving, -coming)
    after: Row = [None] * len(hand)
    after[: len(lows)] = lows
    after[len(hand) - len(highs) :] = [-card for card in reversed(highs)]
    return after


def _low_end(hand: Row, leaving: int, coming: int) -> list[int]:
    known = [card for card in hand[: [*hand, None].index(None)] if card is not None]
    if len(known) == len(hand) or (known and coming <= known[-1]):
        known = sorted([*known, coming])
    if leaving in known:
        known.remove(leaving)
    return known[: len(hand)]
