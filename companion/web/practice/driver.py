"""Plays the bots' turns, one move of one game at a time, and asks the expert for hints.

Nothing here is saved. Any phone that looks at a game wakes its bots, so they carry on after a restart.
"""

from contextlib import suppress
from queue import SimpleQueue
from threading import BoundedSemaphore, Lock, Thread

from flask import Flask, abort, current_app

from companion.bots.choice import Choice
from companion.bots.roster import LEVELS
from companion.bots.worker import Worker, WorkerLost
from companion.rules.errors import Refusal
from companion.store.database import db
from companion.store.games.lookup import find_game
from companion.web.practice import moves
from companion.web.practice.story import Story

# Each holds one of the server's few threads, which real tables need too.
HINTS_AT_ONCE = 3

_worker = Worker()
_hints = BoundedSemaphore(HINTS_AT_ONCE)
_line: SimpleQueue[tuple[Flask, str]] = SimpleQueue()
_in_line: set[tuple[Flask, str]] = set()
_lock = Lock()


def wake(story: Story) -> None:
    if story.waits_for_server:
        _line_up(current_app._get_current_object(), story.game.id)  # type: ignore[attr-defined]


def advice(story: Story, seat: int) -> Choice:
    """The expert's move from the seat's view. Asked twice, it says the same."""
    kind = story.game.kind
    if not _hints.acquire(blocking=False):
        abort(429)
    try:
        seed = f"{story.game.id} {len(story.moves)}"
        return _worker.choose(kind, LEVELS[kind]["best"], story.state.view(seat), seed)
    except WorkerLost:
        abort(429)
    finally:
        _hints.release()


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
    story = Story.of(game) if game else None
    if story is None or not story.waits_for_server:
        return False
    db.session.commit()  # No transaction stays open while a bot thinks.
    kind, seat = story.game.kind, story.state.turn
    try:
        if seat is None:
            moves.write(story.game, moves.shuffles_due(story.state), after=story.seq)
        else:
            bot = LEVELS[kind][story.match.levels[seat] or "best"]
            moves.play(story, _worker.choose(kind, bot, story.state.view(seat)).move)
    except Refusal:
        # Someone wrote first. Any other refusal would come again, so it is a fault.
        if story.game.seq == story.seq:
            raise
    return story.game.seq != story.seq


_thread = Thread(target=_drive, name="bots", daemon=True)
