"""The phone's solver against Python's, whose own tests check every meld that it shows."""

import json
from pathlib import Path
from random import Random

from companion.rules.five_crowns.cards import DECK, SUITED, is_wild
from companion.rules.five_crowns.house import RANKS, Values
from companion.rules.five_crowns.solver import solve

CASES = Path(__file__).parents[1] / "cases/five_crowns_hands.jsonl"
SOLVE_ALL = """async (hands) => {
  const { version } = document.documentElement.dataset;
  const { solve } = await import(`/static/${version}/js/table/hand/solver.js`);
  return JSON.stringify(JSON.parse(hands).map((hand) => solve(...hand)));
}"""


def generated(count, seed=13):
    """Hands of every size, many of them crowded with melds, twins and wilds, under any house values."""
    rng = Random(seed)
    for _ in range(count):
        wild, low, suits = rng.choice(RANKS), rng.choice(RANKS[:-3]), rng.sample("CDHST", rng.randint(1, 3))
        wilds = [card for card in DECK if is_wild(card, wild)]
        naturals = [card for card in DECK if not is_wild(card, wild)]
        pool = rng.choice(
            [
                DECK,
                wilds + rng.sample(naturals, rng.randint(0, 30)),
                wilds[-3:] + [card for card in naturals if SUITED[card][1] == suits[0]],
                wilds[-3:] + [card for card in naturals if low <= SUITED[card][0] <= low + 1],
                wilds[:2] + [c for c in naturals if low <= SUITED[c][0] <= low + 4 and SUITED[c][1] in suits],
            ]
        )
        joker, wild_value, *faces = (rng.choice([0, 1, 10, rng.randint(0, 100)]) for _ in range(5))
        values = rng.choice([Values(), Values(joker, wild_value, tuple(faces))])
        yield rng.sample(pool, rng.randint(1, min(14, len(pool)))), wild, values, rng.random() < 0.5


def as_sent(hands):
    return json.dumps(
        [
            [cards, wild, {"joker": values.joker, "wild": values.wild, "faces": values.faces}, discard]
            for cards, wild, values, discard in hands
        ]
    )


def assert_agrees(page, hands):
    """The same score, melds, cards left over and discard, each in the same order."""
    answers = json.loads(page.evaluate(SOLVE_ALL, as_sent(hands)))
    for (cards, wild, values, discard), answer in zip(hands, answers, strict=True):
        assert answer == solve(cards, wild, values, discard=discard).as_json(), (cards, wild, values, discard)
    return answers


def test_the_known_hands_get_their_known_scores(page):
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    answers = assert_agrees(page, [(case["hand"], case["wild"], Values(), case["discard"]) for case in cases])
    assert [answer["score"] for answer in answers] == [case["score"] for case in cases]


def test_twenty_thousand_generated_hands_are_laid_down_alike(page):
    answers = assert_agrees(page, list(generated(20_000)))
    assert sum(len(answer["melds"]) > 1 for answer in answers) > 5_000


def test_hands_that_are_nearly_all_one_rank_are_laid_down_alike(page):
    rng = Random(5)
    fives, others = ([card for card in DECK if card.startswith("5") == five] for five in (True, False))
    sizes = [rng.randint(7, 10) for _ in range(200)]
    assert_agrees(
        page, [(rng.sample(fives, n) + rng.sample(others, 14 - n), 13, Values(), True) for n in sizes]
    )
