"""How long a game took, from the times of its entries."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise

from sqlalchemy import bindparam, select

from companion.store.database import db
from companion.store.database.models import Entry, Game

LONGEST_PAUSE = timedelta(hours=1)  # Any longer and the game was put away, to be finished later.
MOST_MINUTES = 24 * 60

_TIMES = select(Entry.at).where(Entry.game_id == bindparam("game"))


def minutes_played(moments: Iterable[datetime]) -> int | None:
    """The game's length, or None if all its entries came at once, as when it was typed in afterwards."""
    gaps = (later - earlier for earlier, later in pairwise(sorted(moments)))
    seconds = sum(gap.total_seconds() for gap in gaps if gap <= LONGEST_PAUSE)
    return min(round(seconds / 60), MOST_MINUTES) or None


def measure_length(game: Game) -> None:
    """Sets the length of a real table that has just ended, counting from its set-up."""
    entered = db.session.connection().scalars(_TIMES, {"game": game.id})
    game.minutes = minutes_played([game.started_at, *entered])
