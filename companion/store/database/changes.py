"""Tells listeners that a game has changed, once the change is on disk."""

import logging
from collections.abc import Callable
from contextlib import closing
from threading import Event
from typing import Any

from blinker import Signal
from sqlalchemy import Engine, event, func, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from companion.store.database import db

# Sent in the process that made the change, with the game's id, and `seq`, the number of its last entry.
game_changed = Signal()

_CHANNEL = "companion_games"
_RETRY_SECONDS = 1
_QUIET_SECONDS = 20


def announce(game_id: str, seq: int) -> None:
    db.session.info.setdefault("changed", {})[game_id] = seq
    if db.engine.dialect.name == "postgresql":
        db.session.execute(select(func.pg_notify(_CHANNEL, f"{game_id} {seq}")))  # Delivered on commit.


def listen(
    engine: Engine, changed: Callable[[str, int], None], connected: Callable[[], None], stop: Event
) -> None:
    """Hears every process that shares a PostgreSQL database. Changes before a `connected` went unheard."""
    from psycopg import Error

    while not stop.is_set():
        try:
            pooled = engine.raw_connection()
            connection: Any = pooled.driver_connection
            pooled.detach()
            with closing(connection):
                connection.autocommit = True
                connection.execute(f"LISTEN {_CHANNEL}")
                connected()
                while not stop.is_set():
                    for notice in connection.notifies(timeout=_QUIET_SECONDS):
                        game_id, _, seq = notice.payload.partition(" ")
                        if seq.isdecimal():
                            changed(game_id, int(seq))
        except (Error, DBAPIError) as error:
            logging.getLogger(__name__).warning("Listening again soon: %s", str(error).partition("\n")[0])
            stop.wait(_RETRY_SECONDS)


@event.listens_for(db.session, "after_commit")
def _send(session: Session) -> None:
    for game_id, seq in session.info.pop("changed", {}).items():
        game_changed.send(game_id, seq=seq)


@event.listens_for(db.session, "after_rollback")
def _forget(session: Session) -> None:
    session.info.pop("changed", None)
