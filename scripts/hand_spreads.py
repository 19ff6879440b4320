"""Makes the spreads of hand scores from which win chances are worked out.

Run `python -m scripts.hand_spreads`. It plays seeded games between bots, for a few minutes on one core.
"""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean, pvariance

from benchmarks._mixed_games import mixed_game
from companion.rules.five_crowns.cards import JOKER, SUITED
from companion.rules.five_crowns.house import PLAYERS, RANKS
from companion.rules.five_crowns.view import Round, Scoreboard
from companion.store.stats.chances import SPREADS_FILE

SEATS_PER_SIZE = 600  # So every table size has about as many hands.


def counts_of_scores(rounds: Sequence[Round]) -> str:
    """How many hands scored 0, 1, 2 and so on."""
    counts = Counter(score for played in rounds for score in played.scores)
    return " ".join(str(counts[score]) for score in range(max(counts) + 1))


def counts_of_cards_left(rounds: Sequence[Round]) -> dict[str, int]:
    """By rank. They tell what other card values would have made of the same hands."""
    cards = (card for played in rounds for hand in played.laid if hand for card in hand.left)
    ranks = Counter("joker" if card == JOKER else str(SUITED[card][0]) for card in cards)
    return dict(ranks.most_common())


def swing(games: Sequence[Scoreboard]) -> float:
    """How much more the gap between two players moves than it would if their hands were independent.

    It matters most with two players, where one's 0 nearly always means points for the other.
    """
    seen = independent = 0.0
    for rounds in zip(*(game.past for game in games), strict=True):
        pairs = (pair for played in rounds for pair in combinations(played.scores, 2))
        seen += fmean((one - other) ** 2 for one, other in pairs)
        independent += 2 * pvariance([score for played in rounds for score in played.scores])
    return round(float((seen / independent) ** 0.5), 3)


def main() -> None:
    games = {
        size: [mixed_game(size, f"spreads {size} {number}") for number in range(SEATS_PER_SIZE // size)]
        for size in PLAYERS
    }

    def rounds(wild: int, sizes: Sequence[int]) -> list[Round]:
        return [game.past[RANKS.index(wild)] for size in sizes for game in games[size]]

    spreads = {
        "hands": {size: {wild: counts_of_scores(rounds(wild, [size])) for wild in RANKS} for size in PLAYERS},
        "left": {wild: counts_of_cards_left(rounds(wild, PLAYERS)) for wild in RANKS},
        "swing": {size: swing(games[size]) for size in PLAYERS},
    }
    SPREADS_FILE.write_text(json.dumps(spreads, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
