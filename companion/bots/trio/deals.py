"""A fair sample of the deals that fit what a seat has seen.

A set of sampled deals is an int with one bit for each, so that "and" is `&` and a chance is a count of bits.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from companion.bots.trio.counting import SAMPLES, Counts, sample_counts
from companion.bots.trio.evidence import UNSEEN, Hand
from companion.bots.trio.recall import Recall
from companion.rules.trio.basics import COPIES

EVERY_DEAL = (1 << SAMPLES) - 1

Card = dict[int, int]  # For each number, the deals in which a card shows it.


class Deals(NamedTuple):
    hands: list[Counts]
    centre: list[Card]  # Up to three unseen centre cards, as they would come if turned at random.


def sample_deals(known: Recall, weights: Sequence[Hand], rng: Random) -> Deals:
    view = known.view
    # Hands that nobody has looked at form one heap with the unseen centre, which saves much counting.
    blank = dict.fromkeys(weights[0], UNSEEN)
    seen = [seat for seat, hand in enumerate(weights) if hand != blank]
    supply = {number: COPIES - known.centre.count(number) for number in blank}
    sizes = [view.hand_sizes[seat] for seat in seen]
    holders = [*(weights[seat] for seat in seen), blank]
    *counted, heap = sample_counts(holders, [*sizes, sum(supply.values()) - sum(sizes)], supply, rng)
    hands, heaps = dict(zip(seen, counted, strict=True)), _spread(heap)
    for seat, size in enumerate(view.hand_sizes):
        if seat not in hands:
            hands[seat] = _count([_draw(heaps, rng) for _ in range(size)], supply)
    return Deals([hands[seat] for seat in sorted(hands)], [_draw(heaps, rng) for _ in heaps[0][:COPIES]])


def end_cards(hand: Counts, from_low: bool) -> list[Card]:
    """The three cards at one end of a hand, outermost first."""
    cards: list[Card] = [{} for _ in range(COPIES)]
    passed = [EVERY_DEAL, *[0] * (COPIES - 1)]  # The deals in which so many cards lie farther out.
    for number in sorted(hand, reverse=not from_low):
        after = [0] * COPIES
        for depth, deals in enumerate(passed):
            for count, holding in enumerate(hand[number] if deals else ()):
                if both := deals & holding:
                    for card in cards[depth : depth + count]:
                        card[number] = card.get(number, 0) | both
                    if depth + count < COPIES:
                        after[depth + count] |= both
        passed = after
    return cards


def _spread(heap: Counts) -> list[list[int]]:
    """The cards of the heap in each deal."""
    heaps: list[list[int]] = [[] for _ in range(SAMPLES)]
    for number, holding in heap.items():
        for count, deals in enumerate(holding[1:], 1):
            for cards, bit in zip(heaps, reversed(f"{deals:b}"), strict=False):
                if bit == "1":
                    cards += [number] * count
    return heaps


def _draw(heaps: Sequence[list[int]], rng: Random) -> Card:
    card: Card = defaultdict(int)
    for index, cards in enumerate(heaps):
        card[cards.pop(int(rng.random() * len(cards)))] |= 1 << index
    return card


def _count(cards: Sequence[Card], numbers: Iterable[int]) -> Counts:
    counts = {number: [EVERY_DEAL, *[0] * COPIES] for number in numbers}
    for card in cards:
        for number, deals in card.items():
            holding = counts[number]
            counts[number] = [same & ~deals | fewer & deals for fewer, same in pairwise([0, *holding])]
    return counts
