"""The hand solver with a cold cache: its mean, its lead over trying every partition, and its worst case."""

import time
from collections.abc import Callable, Iterable
from random import Random
from statistics import mean

from companion.rules.five_crowns import solver
from companion.rules.five_crowns.cards import DECK, SUITED, Cards, is_wild
from companion.rules.five_crowns.house import Values
from tests.rules.five_crowns.exhaustive import lowest_penalty

_WILD = 13
_WILDS = [card for card in DECK if is_wild(card, _WILD)]
_NATURALS = [card for card in DECK if not is_wild(card, _WILD)]
_RANDOM_HANDS = 5000
_COMPARED_HANDS = 100
_HARD_HANDS = 1000
_CLIMBS = 5


def main() -> None:
    rng = Random(1)
    hands = [tuple(rng.sample(DECK, 13)) for _ in range(_RANDOM_HANDS)]
    print(f"Random 13-card hands: {_mean(_solve, hands) * 1e6:.0f} µs on average (target: 150)")
    few = hands[:_COMPARED_HANDS]
    lead = _mean(lambda hand: lowest_penalty(hand, _WILD, Values()), few) / _mean(_solve, few)
    print(f"{lead:.0f} times as fast as trying every partition (target: 150)")

    print("Slowest hand of 14 cards, with the best discard (target: 10 ms):")
    kinds = hard_hands(rng)
    worst = [_report(kind, [deal() for _ in range(_HARD_HANDS)]) for kind, deal in kinds.items()]
    _report("bred to be slow", [_climb(hand, rng) for hand in worst for _ in range(_CLIMBS)])


def hard_hands(rng: Random) -> dict[str, Callable[[], Cards]]:
    """Ways to deal 14 cards, with the K wild, that make the search work hard."""
    one_suit = [card for card in _NATURALS if SUITED[card][1] == "H"]
    crowded = [card for card in _NATURALS if SUITED[card][0] <= 7 and SUITED[card][1] in "CDH"]
    return {
        "random": lambda: tuple(rng.sample(DECK, 14)),
        "wild-heavy": lambda: _mixed(_NATURALS, rng.randint(4, 14), rng),
        "one suit": lambda: _mixed(one_suit, rng.randint(0, 4), rng),
        "five ranks, three suits": lambda: _mixed(crowded, rng.randint(0, 3), rng),
    }


def _mixed(naturals: list[str], wilds: int, rng: Random) -> Cards:
    return (*rng.sample(naturals, 14 - wilds), *rng.sample(_WILDS, wilds))


def _climb(hand: Cards, rng: Random) -> Cards:
    """Changes one card at a time, and keeps each change that makes the hand slower."""
    slowest = _seconds(hand)
    for _ in range(300):
        changed = (*rng.sample(hand, 13), rng.choice(DECK))
        if changed.count(changed[-1]) <= DECK.count(changed[-1]) and (took := _seconds(changed)) > slowest:
            hand, slowest = changed, took
    return hand


def _report(kind: str, hands: list[Cards]) -> Cards:
    hand = max(hands, key=_seconds)
    print(f"  {kind:<24}{_seconds(hand) * 1e3:5.2f} ms  {' '.join(sorted(hand))}")
    return hand


def _solve(hand: Cards) -> object:
    solver._solve.cache_clear()
    return solver.solve(hand, _WILD, discard=len(hand) > _WILD)


def _seconds(hand: Cards) -> float:
    """The better of two tries, so that a hiccup of the machine is not taken for a slow hand."""
    return min(_mean(_solve, [hand]) for _ in range(2))


def _mean(work: Callable[[Cards], object], hands: Iterable[Cards]) -> float:
    def spent(hand: Cards) -> float:
        start = time.process_time()
        work(hand)
        return time.process_time() - start

    return mean(map(spent, hands))


if __name__ == "__main__":
    main()
