"""Whole games, put straight into the store. Call these inside an app context."""

from datetime import datetime, timedelta

from sqlalchemy import select

from companion.store.database import db, new_id
from companion.store.database.models import Player
from companion.store.games.creation import create_game
from companion.store.games.inputs import NewEntry, Person
from companion.store.stats.standings import OLDEST_FIRST, row, standings
from tests.games import FAMILY, player_id


def day(number):
    return datetime(2026, 1, 1, 20) + timedelta(days=number)


def put(group_id, bodies, names=FAMILY, at=None, kind="five-crowns", **options):
    at = at or day(0)
    people = [Person(name, player_id(group_id, name)) for name in names]
    entries = [NewEntry(body, at=at) for body in bodies]
    return create_game(group_id, new_id(), kind, options, people, at, entries=entries)


def put_totals(group_id, at=None, **totals):
    return put(group_id, [{"kind": "result", "totals": list(totals.values())}], list(totals), at)


def player(group_id, name):
    return db.session.get_one(Player, player_id(group_id, name))


def filed(group_id):
    """Every row of the group's standings, without the ids that differ from group to group."""
    figures = [column for column in row if column.name not in ("game_id", "group_id", "player_id")]
    query = select(Player.name, *figures).select_from(standings).outerjoin(Player)
    return db.session.execute(query.where(row.group_id == group_id).order_by(*OLDEST_FIRST, row.seat)).all()
