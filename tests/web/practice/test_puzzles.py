from datetime import date, timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest

from companion.practice.puzzles.kinds import KINDS, LEVELS, PuzzleId, puzzle
from companion.practice.puzzles.page import page
from companion.store.database import db
from companion.store.database.models import Player
from companion.store.groups.merging import merge
from tests.web.practice.phone import text

TODAY = date.today()


def answer_to(which, right=True):
    asked = puzzle(which)
    if which.kind == "sure-trio":
        return " ".join(f"{row}.{place}" for row, place in asked.places) if right else "0.0 0.1 0.2"
    offered = (*asked.cards, "no") if which.kind == "go-out" else asked.cards
    return next(answer for answer in offered if asked.is_right(answer) == right)


@pytest.fixture
def family(app, member):
    with app.app_context():
        players = [Player(group_id=member.group_id, name=name, colour=0) for name in ("Ana", "<b>Li</b>")]
        db.session.add_all(players)
        db.session.commit()
        return [player.id for player in players]


def send(client, player, days_ago=0, right=True):
    day = TODAY - timedelta(days_ago)
    answer = answer_to(PuzzleId.of_the_day(day), right)
    return client.post(f"/puzzles/results/{player}", data={"day": day.isoformat(), "answer": answer})


@pytest.mark.parametrize("kind", KINDS)
def test_each_level_is_asked_and_judged(member, kind):
    for level in LEVELS:
        which, asked = PuzzleId(kind, level, "1"), {"kind": kind, "level": level}
        assert "verdict" not in member.get("/puzzles", query_string=asked).text
        for right, words in ((True, "That is it!"), (False, "Not this time.")):
            assert (
                words
                in member.get("/puzzles", query_string={**asked, "answer": answer_to(which, right)}).text
            )


def test_three_right_in_a_row_lead_up_a_level_and_a_slip_starts_the_run_again():
    values, levels = {"kind": "go-out", "level": "1", "number": "1"}, []
    for right in (True, True, False, True, True, True):
        answer = answer_to(PuzzleId("go-out", int(values["level"]), values["number"]), right)
        values = dict(parse_qsl(urlsplit(page({**values, "answer": answer})[1]["onward"]).query))
        levels.append(values["level"])
    assert levels == list("111112")


def test_two_ticked_cards_are_no_answer_and_stay_ticked(member):
    html = member.get("/puzzles?kind=sure-trio&pick-0.0=on&pick-1.0=on&answer=").text
    assert "Choose three cards." in html and html.count("checked") == 2 and "data-answer" not in html


@pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
def test_a_streak_counts_days_in_a_row_and_only_first_answers(member, family):
    ana, li = family
    for days_ago in (1, 2, 4):
        send(member, ana, days_ago)
    send(member, li, 1)
    assert "<b>Li</b> 1 day in a row Ana 2 days in a row" in text(member.get("/puzzles").text)
    send(member, li, right=False)
    send(member, li)
    results = send(member, ana).text
    assert text(results) == "<b>Li</b> Ana 3 days in a row" and "<b>Li" not in results
    assert results.index('aria-label="Wrong"') < results.index('aria-label="Right"')


def test_merged_players_share_a_streak(app, member, family):
    send(member, family[0], 1)
    send(member, family[1], 2)
    with app.app_context():
        merge(db.session.get(Player, family[1]), db.session.get(Player, family[0]))
    assert "Ana 2 days in a row" in text(member.get("/puzzles").text)


def test_results_belong_to_the_group_and_to_days_that_have_come(member, neighbour, outsider, family):
    assert send(neighbour, family[0]).status_code == 404
    assert send(outsider, family[0]).status_code == 403
    assert "That day has not come yet." in send(member, family[0], -3).text
    assert "Ana" not in neighbour.get("/puzzles").text
    assert f'data-today="{TODAY}"' in member.get("/puzzles?today=2036-01-01").text


@pytest.mark.parametrize(
    "query", ["kind=x", "kind=go-out&level=6", "kind=go-out&run=3", "day=0001-01-01", "day="]
)
def test_a_bad_address_gets_its_reason(member, query):
    assert member.get(f"/puzzles?{query}").status_code == 422
