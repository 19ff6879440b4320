"""The 116 cards. A card is its name: rank then suit, as in `10H` and `QT`, or `JK` for a joker."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from companion.rules.errors import Illegal, Malformed, excerpt
from companion.rules.five_crowns.house import COPIES, JOKERS, RANKS, SUITS, Values, rank_name

Card = str
Cards = tuple[Card, ...]

JOKER = "JK"
SUITED = {rank_name(rank) + suit: (rank, suit) for rank in RANKS for suit in SUITS}
DECK: Cards = (*(card for card in SUITED for _ in range(COPIES)), *[JOKER] * JOKERS)

_PLACE = {card: place for place, card in enumerate(DECK)}
# Phones put an invisible selector after a suit, to choose between text and emoji.
_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤★☆⭐", "CCDDHHSSTTT", "\ufe0e\ufe0f")


def read_card(text: str) -> Card:
    """Also takes lower case and suit symbols."""
    card = text.upper().translate(_SUIT_SYMBOLS)
    if card not in _PLACE:
        raise Malformed(
            "“%(card)s” is not a card. Write 10H, QT or JK; the suits are C, D, H, S and T.",
            card=excerpt(text),
        )
    return card


def read_cards(text: str) -> Cards:
    """Cards with spaces or commas between them."""
    return tuple(read_card(word) for word in text.replace(",", " ").split())


def check_copies(cards: Cards) -> None:
    """Refuses cards that one deck cannot supply."""
    if len(set(cards)) == len(cards):
        return
    for card, copies in Counter(cards).items():
        if card == JOKER and copies > JOKERS:
            raise Illegal("There is no seventh JK: the deck has six jokers.")
        if card != JOKER and copies > COPIES:
            raise Illegal("There is no third %(card)s: the deck has two of each card.", card=card)


def in_order(cards: Iterable[Card]) -> Cards:
    """By rank, then suit, with jokers last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: Cards, card: Card) -> Cards:
    """Less one copy of `card`."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def is_wild(card: Card, wild: int) -> bool:
    return card == JOKER or SUITED[card][0] == wild


def value_of(card: Card, wild: int, values: Values) -> int:
    return values.joker if card == JOKER else values.of_rank(SUITED[card][0], wild)


def shuffled(cards: Iterable[Card], rng: Random) -> list[Card]:
    """Uses `random()` alone, the one method whose sequence Python promises never to change."""
    return sorted(cards, key=lambda _: rng.random())


def check_same_cards(cards: Cards, expected: Cards) -> None:
    """A shuffle or a deal may put cards in any order, but cannot add or lose one."""
    for card in Counter(cards) - Counter(expected):
        raise Illegal("There is one %(card)s too many.", card=card)
    for card in Counter(expected) - Counter(cards):
        raise Illegal("A %(card)s is missing.", card=card)
