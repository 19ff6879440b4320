"""Works out reviews in a process of their own, so that neither tables nor bots wait for one."""

from collections.abc import Callable
from threading import BoundedSemaphore
from typing import Any

from flask import abort

from companion.bots.review import Decision
from companion.practice.session import Session
from companion.processes import Worker, WorkerLost
from companion.store.database import db
from companion.store.database.models import SeatReview
from companion.store.stats.reviews import find_review, keep_review
from companion.web.practice import preferences
from companion.web.practice.stored import StoredGame

REVIEWS_AT_ONCE = 2  # Each holds one of the server's few threads. The page asks again if it is turned away.

_worker = Worker()
_places = BoundedSemaphore(REVIEWS_AT_ONCE)


def reviewed_session(stored: StoredGame, seat: int, *, seated: bool = False) -> Session:
    """The session of a finished game, with its review if that kind of game has one."""
    session = stored.session(seat=seat, seated=seated, run=_run, chosen=preferences.read(stored.game.kind))
    if kept := find_review(stored.game, seat):
        session.decisions = [Decision(*decision) for decision in kept.decisions]
    elif session.game.coach.critic and stored.match.state.outcome:
        review = session.review()
        counts = {"made": len(review.own), "well_chosen": review.well_chosen, **review.memory._asdict()}
        keep_review(
            stored.game, SeatReview(game_id=session.id, seat=seat, decisions=review.decisions, **counts)
        )
    return session


def _run(function: Callable[..., Any], *arguments: Any) -> Any:
    if not _places.acquire(blocking=False):
        abort(429)
    try:
        db.session.commit()  # No transaction stays open meanwhile.
        return _worker.call(function, *arguments)
    except WorkerLost:
        abort(429)
    finally:
        _places.release()
