from types import SimpleNamespace

import pytest

from companion.store.database import db, steps
from companion.store.database.models import Game, Group
from companion.store.groups import links, management
from tests.past import day, filed, put_totals


def test_a_long_history_is_erased_in_steps_that_each_leave_it_true(store, group_id, monkeypatch):
    def stop_the_server(_seconds):
        raise SystemExit

    club = links.new_group().id
    for number in (2, 0, 4, 1, 3):
        put_totals(club, day(number), Ana=5 + number, Luis=7)
    put_totals(group_id, Ana=5, Luis=9)
    before = filed(club)
    monkeypatch.setattr(management, "GAMES_ERASED_PER_STEP", 2)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(steps, "time", SimpleNamespace(perf_counter=float, sleep=stop_the_server))
        management.erase_group(db.session.get_one(Group, club))
    assert filed(club) == before[:6]
    management.erase_group(db.session.get_one(Group, club))
    assert [game.group_id for game in db.session.query(Game)] == [group_id]
