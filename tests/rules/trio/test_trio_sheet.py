from itertools import combinations

import pytest

from companion.rules.errors import Clash, Illegal
from companion.rules.games import TABLES
from companion.rules.log import fold
from companion.rules.trio.basics import OPTIONS, Variant
from tests.games import trio

RULES = TABLES["trio"]


def folded(bodies, seats=4, **options):
    return fold(RULES, RULES.setup(options, seats), dict(enumerate(bodies)))


def result_of(bodies, seats=4, **options):
    return folded(bodies, seats, **options).result()


@pytest.mark.parametrize(
    ("mode", "numbers", "won_by"),
    [
        ("simple", [1, 6], None),
        ("simple", [1, 2, 3], "three"),
        ("simple", [7], "sevens"),
        ("simple", [1, 2, 7], "sevens"),
        ("spicy", [1, 2, 3, 11, 12], None),
        ("spicy", [1, 6], "linked"),
        ("spicy", [12, 1, 5], "linked"),
        ("spicy", [7], "sevens"),
    ],
)
def test_the_game_ends_by_itself_and_says_why(mode, numbers, won_by):
    result = result_of([trio(number, 1) for number in numbers], mode=mode)
    assert (result.won_by, result.winners) == (won_by, (1,) if won_by else ())


def test_partners_sit_opposite_and_pool_their_trios():
    assert result_of([trio(3, 1), trio(4, 2)], 6, mode="spicy", teams=True).winners == ()
    result = result_of([trio(3, 1), trio(4, 4)], 6, mode="spicy", teams=True)
    assert [seat.place for seat in result.seats] == [3, 1, 3, 3, 1, 3]


def test_teams_need_four_or_six():
    with pytest.raises(Illegal, match="4 or 6"):
        RULES.setup({"teams": True}, 5)


def test_no_trio_is_taken_after_the_win():
    with pytest.raises(Illegal, match="already finished"):
        result_of([trio(7, 0), trio(1, 1)])


def test_a_correction_keeps_the_order_and_a_trio_can_be_put_back():
    result = result_of([trio(1, 0), trio(2, 1), trio(7, 1), trio(1, 2, was=0), trio(7, None, was=1)])
    assert (result.status, result.trios) == ("playing", ((1, 2), (2, 1)))


def test_a_correction_that_would_end_the_game_earlier_is_refused():
    with pytest.raises(Illegal, match="ended earlier"):
        result_of([trio(1, 0), trio(6, 1), trio(2, 2), trio(6, 0, was=1)], mode="spicy")


def test_giving_a_trio_that_someone_else_was_given_is_a_clash():
    with pytest.raises(Clash):
        result_of([trio(1, 0), trio(1, 1)])


@pytest.mark.parametrize("options", list(OPTIONS.mixes()))
def test_looking_a_win_up_in_the_facts_agrees_with_the_rules(options):
    wins = RULES.facts(options)["wins"]
    for held in (set(trios) for size in range(5) for trios in combinations(range(1, 13), size)):
        found = next((reason for reason, sets in wins if any(held >= set(trios) for trios in sets)), None)
        assert found == Variant.read(options).won_by(held)


MOVED_ON = [trio(3, 0), trio(5, 1), {"kind": "turn", "seat": 3}]


@pytest.mark.parametrize(
    ("bodies", "turn", "just_taken"),
    [
        ([], 0, None),
        ([trio(3, 2)], 3, 3),
        ([trio(3, 2), trio(3, 0, was=2)], 1, 3),
        ([trio(3, 2), trio(3, None, was=2), trio(4, 0)], 1, 4),
        ([*MOVED_ON, trio(3, 2, was=0)], 3, None),
        ([*MOVED_ON, trio(3, None, was=0), trio(4, 0)], 3, None),
        ([*MOVED_ON, trio(3, None, was=0), trio(4, 1)], 3, None),
        ([*MOVED_ON, trio(3, None, was=0), trio(4, 3)], 0, 4),
        ([*MOVED_ON[:2], trio(3, None, was=0), trio(4, 0)], 2, 5),
    ],
)
def test_a_trio_ends_a_turn_and_mending_an_older_one_does_not(bodies, turn, just_taken):
    sheet = folded(bodies, teams=True).play
    assert (sheet.turn, sheet.just_taken) == (turn, just_taken)


@pytest.mark.parametrize(("winner", "won_by"), [(0, "sevens"), (1, None)])
def test_a_written_result_claims_no_way_of_winning_that_was_someone_elses(winner, won_by):
    result = result_of([trio(7, 0), {"kind": "result", "winners": [winner]}])
    assert (result.winners, result.won_by) == ((winner,), won_by)
