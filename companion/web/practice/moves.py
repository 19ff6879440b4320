"""Writing to a practice game's log."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone
from random import SystemRandom

from companion.rules.engine import State
from companion.rules.fields import Json
from companion.rules.practice import move_entry
from companion.store.database.models import Game
from companion.store.games.inputs import NewEntry, local_now
from companion.store.games.log import append
from companion.web.practice.story import Story


def table_time(game: Game) -> datetime:
    """By the clock of the phone that started the game, which may be far from the server."""
    if game.utc_offset is None:
        return local_now()
    return datetime.now(UTC).astimezone(timezone(timedelta(minutes=game.utc_offset)))


def write(
    game: Game,
    bodies: Sequence[Json],
    phone_id: str | None = None,
    after: int | None = None,
    seat: int | None = None,
) -> None:
    entries = [NewEntry(body, at=table_time(game), author=phone_id, claim=seat) for body in bodies]
    if refusal := append(game, entries, after=after).refusal:
        raise refusal


def shuffles_due(state: State) -> list[Json]:
    shuffle = state.shuffle(SystemRandom())
    return [move_entry(shuffle)] if shuffle else []


def play(story: Story, move: str, phone_id: str | None = None) -> None:
    """Stores a move with any shuffle that it calls for, unless the game has changed since it was read."""
    bodies = [move_entry(move), *shuffles_due(story.state.apply(move))]
    write(story.game, bodies, phone_id, story.seq)
