"""Plays the bots' turns, one move of one game at a time, and asks the expert for hints.

Nothing here is saved. Any phone that looks at a game wakes its bots, so they carry on after a restart.
"""

from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import BoundedSemaphore, Lock, Thread
from typing import Any

from flask import Flask, abort, current_app

from companion.practice.session import Session
from companion.processes import Worker, WorkerLost
from companion.rules.errors import Refusal
from companion.store.database import db
from companion.store.games.lookup import find_game
from companion.web.practice.stored import StoredGame

# Each holds one of the server's few threads, which real tables need too.
HINTS_AT_ONCE = 3

_worker = Worker()
_hints = BoundedSemaphore(HINTS_AT_ONCE)
_line: SimpleQueue[tuple[Flask, str]] = SimpleQueue()
_in_line: set[tuple[Flask, str]] = set()
_lock = Lock()


def wake(session: Session) -> None:
    if session.can_advance:
        _line_up(current_app._get_current_object(), session.id)  # type: ignore[attr-defined]


def run_for_request(function: Callable[..., Any], *arguments: Any) -> Any:
    """Work that a phone waits for, such as a hint."""
    if not _hints.acquire(blocking=False):
        abort(429)
    try:
        return _run(function, *arguments)
    except WorkerLost:
        abort(429)
    finally:
        _hints.release()


def _run(function: Callable[..., Any], *arguments: Any) -> Any:
    db.session.commit()  # No transaction stays open while a bot thinks.
    return _worker.call(function, *arguments)


def _line_up(app: Flask, game_id: str) -> None:
    with _lock:
        if _thread.ident is None:
            _thread.start()
        if (app, game_id) not in _in_line:
            _in_line.add((app, game_id))
            _line.put((app, game_id))


def _drive() -> None:
    while True:
        app, game_id = _line.get()
        with _lock:
            _in_line.remove((app, game_id))
        try:
            with app.app_context(), suppress(WorkerLost):
                if _move(game_id):
                    _line_up(app, game_id)
        except Exception:
            app.logger.exception("A bot could not move.")


def _move(game_id: str) -> bool:
    """Whether the game is worth another look."""
    game = find_game(game_id)
    if game is None:
        return False
    session = StoredGame(game).session(run=_run)
    before = session.seq
    try:
        return session.advance()
    except Refusal:
        # Someone wrote first. Any other refusal would come again, so it is a fault.
        if session.seq == before:
            raise
        return True


_thread = Thread(target=_drive, name="bots", daemon=True)
