"""Recognising a game that is already here under another id, because it came by another way."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta

from companion.exchange.importing import ids
from companion.exchange.importing.questions import Question, Reading, Remark
from companion.rules.result import Result
from companion.store.games import transfer
from companion.store.games.transfer import Outcome

_SAME_MOMENT = timedelta(minutes=1)
_ONE_NIGHT = timedelta(hours=6)
# These give each game an id of its own, so two of their ids are two games however alike they look.
_KEEP_IDS = (ids.OURS, ids.BG_STATS)

Candidate = tuple[Outcome, Result, Sequence[str]]  # With its players' names.


def find_twins(
    group_id: str, candidates: Sequence[Candidate], spoken_for: Collection[str], reading: Reading
) -> dict[str, str]:
    """From a candidate's id to its stored twin's. A stored game stands for one candidate at most."""
    if not candidates:
        return {}
    stored: dict[object, list[Outcome]] = defaultdict(list)
    for game in transfer.outcomes(group_id):
        stored[_look(game), "any day"].append(game)
        stored[_look(game), _day(game)].append(game)
    used, twins = set(spoken_for), {}
    for asking in (False, True):  # The sure ones first, so that no question takes a game from them.
        for game, result, names in candidates:
            for other in _alike(game, stored) if game.game_id not in twins else ():
                if other.game_id in used or not _may_be_one(game, other, result):
                    continue
                if _surely_one(game, other) or (asking and _said_to_be_one(game, other, names, reading)):
                    used.add(other.game_id)
                    twins[game.game_id] = other.game_id
                    break
                if asking:
                    break
    return twins


def _totals(game: Outcome) -> tuple[int, ...]:
    return tuple(sorted(total for _player, total, _place in game.seats if total is not None))


def _winners(game: Outcome) -> frozenset[tuple[tuple[str | None, int | None, bool], int]]:
    return frozenset(Counter((player, total, place == 1) for player, total, place in game.seats).items())


def _look(game: Outcome) -> object:
    """Totals all but name a game. Without them, there is only who played and who won."""
    return game.kind, _totals(game) or _winners(game)


def _day(game: Outcome) -> date | None:
    return None if ids.source_of(game.game_id) == ids.UNDATED else game.played_at.date()


def _alike(game: Outcome, stored: dict[object, list[Outcome]]) -> Iterator[Outcome]:
    day = _day(game)
    days = ["any day"] if day is None else [day, None, day - timedelta(1), day + timedelta(1)]
    for key in days:
        yield from stored.get((_look(game), key), ())


def _may_be_one(game: Outcome, other: Outcome, result: Result) -> bool:
    source = ids.source_of(game.game_id)
    if source in _KEEP_IDS and source == ids.source_of(other.game_id):
        return False
    if not _totals(game):
        return _day(game) == _day(other) or abs(game.played_at - other.played_at) <= _ONE_NIGHT
    if _day(game) != _day(other) and len(_winners(game) & _winners(other)) * 2 < len(game.seats):
        return False
    mine, theirs = _hands(result), _hands(next(transfer.with_logs([other.game_id])).result())
    return not (mine and theirs) or mine == theirs


def _hands(result: Result) -> Counter[tuple[int, ...]]:
    """In any order of rounds, since a sheet may not say that they counted down."""
    return Counter(tuple(sorted(filter(None, seat.hands))) for seat in result.seats if any(seat.hands))


def _surely_one(game: Outcome, other: Outcome) -> bool:
    if _winners(game) != _winners(other):
        return False
    near = abs(game.played_at - other.played_at)
    if not _totals(game):
        return near <= _SAME_MOMENT
    return near <= _ONE_NIGHT or _day(game) == _day(other) or None in (_day(game), _day(other))


def _said_to_be_one(game: Outcome, other: Outcome, names: Sequence[str], reading: Reading) -> bool:
    text = Remark(
        "The game of %(names)s on %(date)s looks like one that is saved under %(other)s. "
        "Is it the same game?",
        names=", ".join(names),
        date=game.played_at.isoformat(" ", "minutes").removesuffix(" 00:00"),
        other=other.played_at.isoformat(" ", "minutes"),
    )
    options = {"same": Remark("The same game"), "different": Remark("Another game")}
    return reading.ask(Question("alike", text, options, about=game.game_id)) == "same"
