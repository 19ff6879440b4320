"""Recognising a game that is already here under another id, because it came by another way."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta

from companion.exchange.importing import ids
from companion.exchange.importing.incoming import Arrival
from companion.exchange.importing.questions import Question, Reading, Sentence
from companion.rules.result import FINISHED, Result
from companion.store.games import transfer
from companion.store.games.transfer import GameSummary

_SAME_MOMENT = timedelta(minutes=1)
_ONE_NIGHT = timedelta(hours=6)


def find_duplicates(
    arrivals: Sequence[Arrival], summaries: Collection[GameSummary], used: set[str], reading: Reading | None
) -> dict[str, str]:
    """From an arrival's id to its duplicate's, which joins `used`. With no `reading`, only sure ones."""
    stored: dict[object, list[GameSummary]] = defaultdict(list)
    for game in summaries:
        if game.status == FINISHED and game.game_id not in used:
            stored[_look(game), "any day"].append(game)
            stored[_look(game), day_of(game)].append(game)
    found = {}
    for arrival in arrivals if stored else ():
        game = arrival.summary
        for other in _alike(game, stored) if game.status == FINISHED else ():
            if other.game_id in used or not _may_be_one(game, other, arrival.result):
                continue
            if _surely_one(game, other) or (reading and _said_to_be_one(arrival, other, reading)):
                used.add(other.game_id)
                found[arrival.id] = other.game_id
            if reading or arrival.id in found:
                break
    return found


def have_own_ids(game: GameSummary, other: GameSummary) -> bool:
    """These sources give each game an id, so two of their ids are two games however alike they look."""
    source = ids.source_of(game.game_id)
    return source in (ids.OURS, ids.BG_STATS, ids.BGG) and source == ids.source_of(other.game_id)


def _totals(game: GameSummary) -> tuple[int, ...]:
    return tuple(sorted(total for _player, total, _place in game.seats if total is not None))


def _winners(game: GameSummary) -> frozenset[tuple[tuple[str | None, int | None, bool], int]]:
    return frozenset(Counter((player, total, place == 1) for player, total, place in game.seats).items())


def _look(game: GameSummary) -> object:
    """Totals all but name a game. Without them, there is only who played and who won."""
    return game.kind, _totals(game) or _winners(game)


def day_of(game: GameSummary) -> date | None:
    return None if ids.source_of(game.game_id) == ids.UNDATED else game.played_at.date()


def _alike(game: GameSummary, stored: dict[object, list[GameSummary]]) -> Iterator[GameSummary]:
    day = day_of(game)
    days = ["any day"] if day is None else [day, None, day - timedelta(1), day + timedelta(1)]
    for key in days:
        yield from stored.get((_look(game), key), ())


def _may_be_one(game: GameSummary, other: GameSummary, result: Result) -> bool:
    if have_own_ids(game, other):
        return False
    if not _totals(game):
        return day_of(game) == day_of(other) or abs(game.played_at - other.played_at) <= _ONE_NIGHT
    if day_of(game) != day_of(other) and len(_winners(game) & _winners(other)) * 2 < len(game.seats):
        return False
    mine, theirs = _hands(result), _hands(next(transfer.with_logs([other.game_id])).result())
    return not (mine and theirs) or mine == theirs


def _hands(result: Result) -> Counter[tuple[int, ...]]:
    """In any order of rounds, since a sheet may not say that they counted down."""
    return Counter(tuple(sorted(filter(None, seat.hands))) for seat in result.seats if any(seat.hands))


def _surely_one(game: GameSummary, other: GameSummary) -> bool:
    if _winners(game) != _winners(other):
        return False
    near = abs(game.played_at - other.played_at)
    if not _totals(game):
        return near <= _SAME_MOMENT or (not (game.timed or other.timed) and day_of(game) == day_of(other))
    return near <= _ONE_NIGHT or day_of(game) == day_of(other) or None in (day_of(game), day_of(other))


def _said_to_be_one(arrival: Arrival, other: GameSummary, reading: Reading) -> bool:
    text = Sentence(
        "The game of %(names)s on %(date)s looks like one that is saved under %(other)s. "
        "Is it the same game?",
        names=", ".join(arrival.names),
        date=arrival.game.played_at.isoformat(" ", "minutes").removesuffix(" 00:00"),
        other=other.played_at.isoformat(" ", "minutes").removesuffix(" 00:00"),
    )
    options = {"same": Sentence("The same game"), "different": Sentence("Another game")}
    return reading.ask(Question("alike", text, options, game=arrival.game.origin)) == "same"
