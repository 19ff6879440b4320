import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.rules.five_crowns.cards import DECK
from tests import games


def count(client, cards, wild=3, **values):
    query = {"cards": cards, "wild": wild, **values}
    return client.get("/hand/count", query_string=query, headers={"Accept": "application/json"})


def test_a_hand_is_counted_and_its_verdict_fits_its_size(member):
    for cards, score, verdict in [
        ("KH JK", 63, "2 of 3 cards so far."),
        ("5H 5H 6H", 16, "All 3 cards."),
        ("5H 6H JK", 0, "Everything melds!"),
        ("5H 6H JK KS", 0, "You can go out!</strong> Discard: K of spades."),
        ("5H 5H 6H KS", 16, "You cannot go out. Discard: K of spades."),
    ]:
        answer = count(member, cards).json
        assert (answer["score"], verdict in answer["verdict"]) == (score, True), cards
        assert sorted(re.findall(r'data-held="(\w+)"', answer["laid"])) == sorted(cards.split())


def test_house_values_change_the_score_and_a_free_card_does_not_go_out(member):
    assert count(member, "JK 3S", joker=25, wild_value=15).json["score"] == 40
    free = count(member, "JH QS KD 4C", face=[0, 0, 0]).json
    assert free["score"] == 0
    assert "You cannot go out." in free["verdict"]


def test_a_hand_that_cannot_be_is_refused_with_its_cause(member):
    for question, cause in [
        ({"cards": "8C 8C 8C"}, "no third 8C"),
        ({"cards": "JK " * 7, "wild": "K"}, "no seventh JK"),
        ({"cards": "4C 5C 6C 7C 8C"}, "This round deals 3 cards"),
        ({"cards": "2C"}, "“2C” is not a card"),
        ({"cards": "4C", "wild": "A"}, "“A” is not a rank"),
        ({"cards": "4C", "joker": "²"}, "“joker” must be a whole number"),
    ]:
        answer = count(member, **question)
        assert (answer.status_code, cause in answer.json["error"]) == (422, True), question


def test_the_page_starts_from_the_groups_own_values(member):
    games.start(member, joker=25)
    jokers = [
        re.search(r'name="joker"\s+value="(\d+)"', member.get(path).text)[1]
        for path in ("/hand", "/hand?joker=30", "/hand?wild=3")
    ]
    assert jokers == ["25", "30", "50"]


@pytest.mark.parametrize("path", ["/hand", "/hand/dialog?wild=3", "/hand/count?wild=3&cards=4C"])
def test_counting_needs_a_link(member, outsider, path):
    assert (member.get(path).status_code, outsider.get(path).status_code) == (200, 403)


ANYTHING = st.text(max_size=8) | st.integers(-1, 101).map(str)
QUERY = st.fixed_dictionaries(
    {"wild": st.sampled_from("379K") | ANYTHING},
    optional={
        "cards": st.lists(st.sampled_from(DECK), max_size=16).map(" ".join) | ANYTHING,
        "joker": ANYTHING,
        "wild_value": ANYTHING,
        "face": st.lists(ANYTHING, max_size=4),
    },
)


@settings(max_examples=80, suppress_health_check=list(HealthCheck))
@given(path=st.sampled_from(["/hand", "/hand/dialog", "/hand/count"]), query=QUERY)
def test_any_question_gets_an_answer_or_a_refusal(member, path, query):
    assert member.get(path, query_string=query).status_code in (200, 422)
