"""The queries behind imports and exports."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from companion.rules.log import fold
from companion.rules.result import FINISHED, Result
from companion.store.database import db
from companion.store.database.models import Entry, Game, Player, Seat
from companion.store.games.rulesets import ruleset

_CHUNK = 200


@dataclass(frozen=True, slots=True)
class Logged:
    game: Game
    entries: Sequence[Any]  # Rows with an entry's columns, which are far cheaper than its model.

    def result(self) -> Result:
        log = {entry.id: entry.body for entry in self.entries}
        return fold(ruleset(self.game.kind, self.game.practice), self.game.setup, log).result()


class Outcome(NamedTuple):
    game_id: str
    kind: str
    played_at: datetime
    seats: list[tuple[str | None, int | None, int | None]]  # Player, total and place.


def _chunks(ids: Collection[str]) -> Iterator[list[str]]:
    listed = list(ids)
    return (listed[start : start + _CHUNK] for start in range(0, len(listed), _CHUNK))


def hides_cards(game: Game) -> bool:
    """An abandoned practice game can be taken up again, so its cards stay hidden too."""
    return game.practice and game.status != FINISHED


def game_ids(group_id: str, **only: object) -> Sequence[str]:
    """The oldest first."""
    query = select(Game.id).filter_by(group_id=group_id, **only)
    return db.session.scalars(query.order_by(Game.played_at, Game.id)).all()


def with_logs(ids: Collection[str]) -> Iterator[Logged]:
    """A few at a time. Seats and the last entry's number are read together, so a game in play stays whole."""
    for chunk in _chunks(ids):
        query = select(Game).where(Game.id.in_(chunk)).options(joinedload(Game.seats))
        games = {game.id: game for game in db.session.scalars(query).unique()}
        columns = (Entry.game_id, Entry.seq, Entry.id, Entry.body, Entry.at, Entry.author, Entry.claim)
        rows = db.session.execute(
            select(*columns).where(Entry.game_id.in_(chunk)).order_by(Entry.game_id, Entry.seq)
        )
        logs = {game_id: list(entries) for game_id, entries in groupby(rows, lambda entry: entry.game_id)}
        for game in filter(None, map(games.get, chunk)):
            yield Logged(game, logs.get(game.id, [])[: game.seq])


def every_player(group_id: str) -> Sequence[Player]:
    """Merged ones too."""
    query = select(Player).filter_by(group_id=group_id)
    return db.session.scalars(query.order_by(Player.name, Player.id)).all()


def ids_in_use(model: type[Game] | type[Player], ids: Collection[str]) -> set[str]:
    """By any group."""
    queries = (select(model.id).where(model.id.in_(chunk)) for chunk in _chunks(ids))
    return {found for query in queries for found in db.session.scalars(query)}


def outcomes(group_id: str) -> Iterator[Outcome]:
    """Of the group's finished real tables."""
    query = (
        select(Game.id, Game.kind, Game.played_at, Seat.player_id, Seat.total, Seat.place)
        .filter_by(group_id=group_id, practice=False, status=FINISHED, deleted_at=None)
        .join(Seat)
    )
    rows = db.session.execute(query.order_by(Game.id))
    for (game_id, kind, played_at), seats in groupby(rows, lambda seat: seat[:3]):
        yield Outcome(game_id, kind, played_at, [(seat.player_id, seat.total, seat.place) for seat in seats])
