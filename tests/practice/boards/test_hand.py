import pytest

from companion.practice.boards.hand import ROW, SORTS, held

HAND = ("KC", "7H", "JK", "9S", "5H", "KC", "6H", "4D")


@pytest.mark.parametrize(
    ("sort", "order"), [("rank", "4D 5H 6H 7H 9S KC KC JK"), ("suit", "KC KC 5H 6H 7H 9S 4D JK")]
)
def test_a_hand_is_sorted_with_its_wilds_last(sort, order):
    cards = held(HAND, 8, sort).cards
    assert [each.card for each in cards] == order.split()
    assert [each.card for each in cards if each.wild] == ["JK"]
    assert [each.twin for each in cards if each.card == "KC"] == [0, 1]


def test_sorting_into_melds_puts_them_first_and_the_penalty_is_what_is_left():
    hand = held(HAND, 8, "melds")
    assert [each.meld for each in hand.cards] == ["first", "middle", "last"] * 2 + [None, None]
    cards = [each.card for each in hand.cards]
    assert sorted([sorted(cards[:3]), sorted(cards[3:6])]) == [["5H", "6H", "7H"], ["JK", "KC", "KC"]]
    assert (cards[6:], hand.best.score) == (["4D", "9S"], 13)


@pytest.mark.parametrize(
    "cards",
    [
        "4D 4T 4H 5C 5S 5H 9C 10C JC 3T 6H 8S QD QH",
        "3C 4C 5C 6C 7C 9H 9S 9T QD JS 4H",
        "3C 3D 3H 5S 5T 5D 9H 10H JH QH 7C 7S 7T 4S",
    ],
)
def test_no_meld_is_cut_by_the_end_of_a_row(cards):
    hand = held(tuple(cards.split()), 13)
    assert hand.cards[ROW].meld in ("middle", "last")
    assert hand.in_rows[ROW].meld in (None, "first")
    assert sorted(hand.in_rows) == sorted(hand.cards)


@pytest.mark.parametrize("sort", SORTS)
def test_rows_leave_alone_a_hand_that_they_do_not_cut(sort):
    for cards in (HAND, HAND[:6]):
        hand = held(cards, 8, sort)
        assert hand.in_rows == hand.cards
