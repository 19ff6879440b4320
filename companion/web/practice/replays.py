"""The latest games' positions, move by move, so that a request plays only the entries that are new."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from companion.rules.fields import Json
from companion.rules.games import PRACTICES
from companion.rules.practice import Match
from companion.store.database.models import Game

MOST_POSITIONS = 6_000  # Over all games. A full game of Five Crowns for four has about 300.


class _Replay(NamedTuple):
    setup: Json
    entries: Sequence[Json]
    matches: Sequence[Match]


_kept: OrderedDict[str, _Replay] = OrderedDict()
_lock = Lock()


def replayed(game: Game, entries: Sequence[Json]) -> Sequence[Match]:
    """As dealt, then after each entry. What was kept is used only as far as it had the same entries."""
    with _lock:
        kept = _kept.get(game.id)
    if kept and kept.setup == game.setup:
        same = [ours == theirs for ours, theirs in zip(entries, kept.entries, strict=False)]
        matches = [*kept.matches[: [*same, False].index(False) + 1]]
    else:
        matches = [PRACTICES[game.kind].start(game.setup)]
    for entry in entries[len(matches) - 1 :]:
        matches.append(matches[-1].enter(entry))
    with _lock:
        _kept[game.id] = _Replay(game.setup, entries, matches)
        _kept.move_to_end(game.id)
        while sum(len(replay.matches) for replay in _kept.values()) > MOST_POSITIONS:
            _kept.popitem(last=False)
    return matches
