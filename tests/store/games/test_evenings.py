from datetime import datetime, timedelta

import pytest

from companion.store.database import new_id, writing
from companion.store.games import edits
from companion.store.games.evenings import evening_of, split_into_evenings
from companion.store.games.inputs import NewEntry
from companion.store.games.log import append
from tests.games import score
from tests.past import put_totals
from tests.store.writers import new_game

pytestmark = pytest.mark.usefixtures("store")


def hour(number):
    return datetime(2026, 3, 6) + timedelta(hours=number)


def ended(group_id, at):
    return put_totals(group_id, hour(at), Ana=1, Luis=2)


def played(group_id, start, end, last_entry):
    game = new_game(group_id, new_id(), ["Ana", "Luis"], hour(start).isoformat())
    append(game, [NewEntry(last_entry, at=hour(end))])
    return game


def test_an_evening_runs_past_midnight_until_six_hours_pass(group_id):
    games = [ended(group_id, at) for at in (19, 23, 28.9, 34.9, 40)]
    assert split_into_evenings(games[::-1]) == [games[:3], games[3:]]
    assert evening_of(games[1]) == games[:3]
    edits.delete_game(games[1])
    assert evening_of(games[0]) == games[:1]


def test_the_pause_is_counted_from_the_last_entry_to_the_next_start(group_id):
    under_way = played(group_id, 12, 15, score(1, 0, 5))
    long = played(group_id, 20, 23, {"kind": "result", "winners": [0]})
    assert evening_of(long) == [under_way, long]


def test_a_game_that_was_put_away_for_a_day_does_not_join_two_evenings(group_id):
    friday, saturday = ended(group_id, 19), ended(group_id, 45)
    put_away = played(group_id, 20, 44, {"kind": "result", "winners": [0]})
    assert split_into_evenings([friday, saturday, put_away]) == [[friday], [put_away, saturday]]


@pytest.mark.parametrize(("entries_at", "first"), [((15, 20, 25), 0), ((15, 21, 25), 1)])
def test_a_slow_game_holds_an_evening_together_while_no_six_hours_pass(group_id, entries_at, first):
    slow = new_game(group_id, new_id(), ["Ana", "Luis"], hour(10).isoformat())
    append(slow, [NewEntry(score(number, 0, 5), at=hour(at)) for number, at in enumerate(entries_at, 1)])
    games = [ended(group_id, 9), slow, ended(group_id, 30)]
    assert evening_of(slow) == games[first:]


def test_games_with_only_a_day_stay_apart_from_the_night_before(group_id):
    friday, *logged = (ended(group_id, at) for at in (22, 24, 24.001))
    with writing():
        for game in logged:
            game.timed = False
    assert split_into_evenings([friday, *logged]) == [[friday], logged]
