"""Games' logs as last folded, so that one more entry need not read and replay all those before it."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from threading import Lock

from sqlalchemy import select

from companion.rules.fields import Json
from companion.rules.log import Position, fold
from companion.store.database import db
from companion.store.database.models import Entry, Game
from companion.store.games.rulesets import ruleset

MOST_ENTRIES = 40_000  # Over all games: about 25 MB.
_GAME_WEIGHT = 20  # What a game costs beside its entries, counted in entries.


@dataclass(frozen=True, slots=True)
class Folded:
    log: Mapping[str, Json]
    position: Position


# A log only grows, and stamps its game when it does. So another process's entry, a rollback, or a game
# erased and brought in again each leave a stamp that does not match.
_kept: OrderedDict[str, tuple[tuple[int, datetime], Folded]] = OrderedDict()
_weight = 0
_lock = Lock()


def folded(game: Game) -> Folded:
    with _lock:
        stamp, kept = _kept.get(game.id, (None, None))
    if kept and stamp == (game.seq, game.updated_at):
        return kept
    query = select(Entry.id, Entry.body).where(Entry.game_id == game.id, Entry.seq <= game.seq)
    log = {row.id: row.body for row in db.session.execute(query.order_by(Entry.seq))}
    fresh = Folded(log, fold(ruleset(game.kind, game.practice), game.setup, log))
    keep(game, fresh)
    return fresh


def keep(game: Game, latest: Folded) -> None:
    global _weight
    with _lock:
        if replaced := _kept.pop(game.id, None):
            _weight -= _weigh(replaced[1])
        _kept[game.id] = ((game.seq, game.updated_at), latest)
        _weight += _weigh(latest)
        while _weight > MOST_ENTRIES:
            _, (_, oldest) = _kept.popitem(last=False)
            _weight -= _weigh(oldest)


def _weigh(game: Folded) -> int:
    return _GAME_WEIGHT + len(game.log)
