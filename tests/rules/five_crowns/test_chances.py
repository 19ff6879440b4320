from itertools import product
from math import prod

import pytest

from companion.rules.five_crowns.chances import LEAST_CHANCE, chances_after
from companion.rules.games import TABLES
from companion.rules.log import fold
from tests.games import scores

SPREAD = [0.5, 0, 0, 0.3, 0, 0, 0, 0, 0, 0, 0.2]


def chances(bodies, seats, scale=1, **options):
    rules = TABLES["five-crowns"]
    sheet = fold(rules, rules.setup(options, seats), {str(n): body for n, body in enumerate(bodies)}).play
    return chances_after(sheet, sheet.finished_rounds, dict.fromkeys(range(3, 14), SPREAD), scale)


@pytest.mark.parametrize("seats", [2, 5, 12])
def test_everyone_starts_level(seats):
    assert chances([], seats) == pytest.approx([1 / seats] * seats)


def test_the_sum_of_two_rounds_matches_counting_every_way_they_could_go():
    hands = [(score, chance) for score, chance in enumerate(SPREAD) if chance]
    # The lead of 6 is expected to grow by 2 parts in 41, which this scale takes out again.
    said = chances(scores([[0, 6]]), 2, scale=1 + 2 / 41, rounds=[3, 4, 5])
    wins = 0
    for ways in product(hands, repeat=4):
        (first, _), (second, _), (third, _), (fourth, _) = ways
        margin = 6 + third + fourth - first - second
        wins += prod(chance for _, chance in ways) * ((margin > 0) + (margin == 0) / 2)
    assert said[0] == pytest.approx(wins, abs=2 * LEAST_CHANCE)


def test_fewer_points_are_better_and_equal_points_are_equal():
    low, same, level, high = chances(scores([[0, 8, 8, 9]]), 4)
    assert low > same > high and same == pytest.approx(level)
    assert low + same + level + high == pytest.approx(1)


def test_a_lead_is_worth_more_the_fewer_rounds_remain():
    early, late = (chances(scores([[0, 9], *[[0, 0]] * level]), 2)[0] for level in (0, 8))
    assert 0.5 < early < late


def test_nobody_is_out_of_it_while_a_round_remains():
    assert chances(scores([[0, 150]] * 10), 2) == pytest.approx([1 - LEAST_CHANCE, LEAST_CHANCE])


def test_a_round_counts_only_once_it_is_finished():
    assert chances(scores([[0, 5, 9], [40, None, 0]]), 3) == chances(scores([[0, 5, 9]]), 3)


def test_someone_who_left_has_no_chance_however_low_their_total():
    left = chances([*scores([[0, 20, 20]]), {"kind": "leave", "round": 2, "seat": 0}], 3)
    assert left == pytest.approx([0, 0.5, 0.5])


@pytest.mark.parametrize("joins_in", [2, 3])
def test_a_latecomer_who_starts_as_last_place_has_the_chance_of_last_place(joins_in):
    join = {"kind": "join", "round": joins_in, "seat": 2, "start": "last"}
    leader, last, latecomer = chances([*scores([[0, 12]]), join], 2)
    assert leader > last == pytest.approx(latecomer)


def test_a_fixed_start_for_a_later_round_counts_with_the_hand_that_is_missed():
    def latecomer(joins_in):
        return chances([*scores([[0, 12]]), {"kind": "join", "round": joins_in, "seat": 2, "start": 12}], 2)[
            2
        ]

    assert latecomer(2) < latecomer(3) < 0.5
