"""A large import is stored in short transactions, and is still all or nothing."""

import subprocess
import sys
from datetime import timedelta

import pytest
from sqlalchemy import select

from companion.exchange.importing.apply import apply_plan
from companion.exchange.importing.plan import plan_import
from companion.exchange.importing.questions import Reading
from companion.rules.errors import Illegal
from companion.store.database import db
from companion.store.database.models import Game, Group, Seat
from companion.store.games import edits, staging, transfer
from companion.store.groups import links
from companion.store.groups.merging import merge
from companion.store.groups.players import players_of
from companion.store.stats import ratings
from companion.store.stats.standings import Board, standings
from tests.files import as_bytes, bring_in, exported
from tests.past import day, filed, player, put_totals

pytestmark = pytest.mark.usefixtures("store")
FILE = as_bytes(
    [["Date", "Ana", "Luis", "Sam"]]
    + [
        [day(0).date() + timedelta(2 * n), 60 + n * 37 % 90, 60 + n * 53 % 91, 61 + n * 11 % 89]
        for n in range(12)
    ]
)
KILLED_HALFWAY = """
import os, sys
from companion.exchange.importing.apply import apply_plan
from companion.exchange.importing.plan import plan_import
from companion.exchange.importing.questions import Reading
from companion.store.games import staging
from companion.web.app import create_app

staging.ROWS_PER_STEP = 1
with create_app().app_context():
    plan = plan_import(sys.argv[1], sys.stdin.buffer.read(), Reading())
    apply_plan(plan, lambda done: done == 6 and os.kill(os.getpid(), 9))
"""


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(staging, "ROWS_PER_STEP", 1)
    monkeypatch.setattr(ratings, "SEATS_PER_STEP", 7)


def seen(group_id):
    db.session.rollback()
    ana = player(group_id, "Ana").id  # Some queries ask by player alone.
    own = [
        db.session.execute(select(table).filter_by(player_id=ana)).all()
        for table in (standings, Seat.__table__)
    ]
    return exported(group_id), filed(group_id), own


def import_with(group_id, meanwhile):
    apply_plan(plan_import(group_id, FILE, Reading()), lambda done: done == 6 and meanwhile())


def test_an_import_that_is_killed_leaves_nothing_to_see_and_can_be_done_again(group_id):
    put_totals(group_id, Ana=5, Luis=9)
    before = seen(group_id)
    killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY, group_id], input=FILE, check=False)
    assert killed.returncode != 0 and db.session.query(Game).count() == 7
    assert seen(group_id) == before
    assert len(bring_in(group_id, FILE).arrivals) == 12
    assert (db.session.query(Game).count(), db.session.query(Group).count()) == (13, 1)


def test_games_played_meanwhile_are_saved_and_rated_with_the_imported_ones(group_id):
    def play():
        assert (staging.progress(group_id), len(players_of(group_id))) == ((6, 12), 2)
        put_totals(group_id, day(3), Ana=5, Luis=9)

    other = links.new_group().id
    for one in (group_id, other):
        put_totals(one, day(8), Ana=9, Luis=5)
    import_with(group_id, play)
    put_totals(other, day(3), Ana=5, Luis=9)
    bring_in(other, FILE)
    assert (filed(group_id), staging.progress(group_id)) == (filed(other), None)
    ratings.rebuild_from(Board(other, False, "five-crowns"), day(-9))
    db.session.commit()
    assert filed(group_id) == filed(other)


def test_a_second_import_takes_over_and_nothing_doubles(group_id):
    with pytest.raises(Illegal, match="Another import"):
        import_with(group_id, lambda: bring_in(group_id, FILE))
    assert db.session.query(Game).count() == 12


def test_a_merge_meanwhile_stops_the_import(group_id):
    put_totals(group_id, Ana=5, Luis=9)
    put_totals(group_id, Anita=5, Luis=9)
    with pytest.raises(Illegal, match="players changed"):
        import_with(group_id, lambda: merge(player(group_id, "Ana"), player(group_id, "Anita")))
    assert db.session.query(Game).count() == 2


def test_a_rebuild_that_is_cut_short_is_finished_later(group_id, monkeypatch):
    other = links.new_group().id
    for one in (other, group_id):
        bring_in(one, FILE)
        with monkeypatch.context() as patch:
            if one == group_id:
                patch.setattr(ratings, "finish_rebuilds", lambda *_: True)
            edits.delete_game(db.session.get_one(Game, transfer.game_ids(one)[0]))
    assert len(ratings.unfinished_boards()) == 1 and filed(group_id) != filed(other)
    assert ratings.finish_rebuilds()
    assert (filed(group_id), ratings.unfinished_boards()) == (filed(other), [])
