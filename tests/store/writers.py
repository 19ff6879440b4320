"""Calling the store directly, alone or as several requests at once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Barrier

from companion.store.database import db, new_id
from companion.store.games.creation import create_game
from companion.store.games.inputs import Person
from tests.games import FAMILY, player_id


def new_game(group_id, game_id=None, names=FAMILY, at="2026-11-14T20:00+01:00", **options):
    people = [Person(name, player_id(group_id, name)) for name in names]
    when = datetime.fromisoformat(at)
    return create_game(group_id, game_id or new_id(), "five-crowns", {}, people, when, **options)


def at_once(app, work, writers):
    """What `work(n)` gives in each of several threads, which have a connection each and start together."""
    together = Barrier(writers)

    def run(number):
        with app.app_context():
            db.session.connection()
            together.wait(30)
            return work(number)

    with ThreadPoolExecutor(writers) as pool:
        return list(pool.map(run, range(writers)))
