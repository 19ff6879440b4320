"""What a seat knows in a game of Five Crowns. A `Round` is open to everyone; a `View` adds one hand."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.engine import Outcome, places
from companion.rules.five_crowns.cards import Card, Cards
from companion.rules.five_crowns.house import HouseRules
from companion.rules.five_crowns.solver import Solution

DRAW = "draw"
TAKE = "take"
DISCARD = "discard"

# A big table can hold every card that anyone needs, and then nobody can ever go out.
MOST_TURNS = 200


class Turn(NamedTuple):
    """`took` is the discard that was picked up, or None for a card from the stock."""

    seat: int
    took: Card | None
    threw: Card


class Refill(NamedTuple):
    """The discards that were shuffled into a new stock, in the order thrown, after so many turns."""

    after: int
    cards: Cards


class Round(NamedTuple):
    wild: int
    dealer: int
    upcard: Card  # The card that started the discard pile.
    discards: Cards  # The top card is last.
    stock_size: int
    laid: tuple[Solution | None, ...]  # By seat, once that seat has had its last turn.
    turns: tuple[Turn, ...] = ()
    refills: tuple[Refill, ...] = ()
    has_drawn: bool = False  # The seat on turn holds a card too many.
    took: Card | None = None  # That card, if it came from the discard pile.
    went_out: int | None = None

    @property
    def turn(self) -> int | None:
        """None while the stock waits to be refilled."""
        if self.stock_size or self.has_drawn:
            return (self.dealer + 1 + len(self.turns)) % len(self.laid)
        return None

    @property
    def last_turns(self) -> bool:
        """Someone has gone out, or the round is blocked: a seat lays its cards down after its turn."""
        return self.went_out is not None or len(self.turns) >= MOST_TURNS

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, with 0 for a seat that has not laid down yet."""
        return tuple(hand.score if hand else 0 for hand in self.laid)

    def moves(self, hand: Cards) -> list[str]:
        """For the seat on turn."""
        return [f"{DISCARD} {card}" for card in dict.fromkeys(hand)] if self.has_drawn else [DRAW, TAKE]


class Scoreboard(NamedTuple):
    """The game's set-up and its finished rounds."""

    rules: HouseRules
    players: int
    first: int
    past: tuple[Round, ...] = ()

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(played.scores[seat] for played in self.past) for seat in range(self.players))

    @property
    def outcome(self) -> Outcome | None:
        if len(self.past) < len(self.rules.wilds):
            return None
        winners = tuple(seat for seat, place in enumerate(places(self.totals)) if place == 1)
        return Outcome(winners, "lowest")


@dataclass(frozen=True, slots=True)
class CrownsView:
    seat: int
    board: Scoreboard
    round: Round | None  # None between rounds and after the last.
    hand: Cards  # In the order received, so a card just drawn is last.
    received: tuple[Cards, ...]  # For each round so far: the cards dealt, then those drawn from the stock.

    def legal_moves(self) -> list[str]:
        return self.round.moves(self.hand) if self.round and self.round.turn == self.seat else []
