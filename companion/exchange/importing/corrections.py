"""A game that is already here, but that the file now tells differently."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache

from companion.exchange.importing import ids, logs
from companion.exchange.importing.duplicates import day_of, have_own_ids
from companion.exchange.importing.incoming import Arrival
from companion.exchange.importing.questions import Question, Reading, Sentence
from companion.rules.errors import Refusal
from companion.rules.fields import Json
from companion.rules.log import advance, fold
from companion.rules.result import ABANDONED, Result
from companion.store.games import transfer
from companion.store.games.inputs import NewEntry
from companion.store.games.rulesets import ruleset
from companion.store.games.transfer import GameSummary, Logged

UPDATE, KEEP, ADD = "update", "keep", "add"

_OPTIONS = {
    KEEP: Sentence("Keep the saved game"),
    UPDATE: Sentence("Update the saved game"),
    ADD: Sentence("Add it as another game"),
}
_MOST_CELLS = 2
_MOST_COMPARED = 30  # With each game of the file, so that the time stays in line with its size.
_CORRECTION = "corrected-"
_Players = Sequence[str | None]


def find_versions(
    arrivals: Sequence[Arrival], stored: Collection[GameSummary], used: Collection[str]
) -> dict[str, str]:
    """From an arrival's id to the stored game that differs least from it, if that is by little."""
    index = defaultdict(list)
    for game in stored:
        for key in _keys(game) if game.game_id not in used else ():
            index[key].append(game)
    result_of = cache(lambda game_id: next(transfer.with_logs([game_id])).result())
    pairs = []
    for number, arrival in enumerate(arrivals):
        mine = arrival.summary
        others = {other.game_id: other for key in _keys(mine) for other in index[key][:_MOST_COMPARED]}
        for other in others.values():
            if (most := _most_cells(mine, other)) is not None:
                cells = _cells_that_differ(arrival, result_of(other.game_id), other)
                pairs += [(cells, number, other.game_id)] * (cells <= most)
    found: dict[str, str] = {}
    taken = set()
    for _cells, number, game_id in sorted(pairs):
        if arrivals[number].id not in found and game_id not in taken:
            found[arrivals[number].id] = game_id
            taken.add(game_id)
    return found


def _scores(game: GameSummary) -> frozenset[tuple[str | None, int]]:
    return frozenset((player, total) for player, total, _place in game.seats if total is not None)


def _keys(game: GameSummary) -> list[object]:
    """A game is found by its players and its day, or by a total that has stayed the same."""
    who, day = (game.kind, frozenset(Counter(game.players).items())), game.played_at.date()
    return [(who, day), *((known, total) for total in _scores(game) for known in (who, day))]


def _most_cells(game: GameSummary, other: GameSummary) -> int | None:
    """How many cells may differ if the stored `other` is to be the same game. None if it cannot be."""
    mine, theirs, same_day = _scores(game), _scores(other), day_of(game) == day_of(other)
    if have_own_ids(game, other):
        return None
    if Counter(game.players) != Counter(other.players):  # A column has been added, or taken away.
        return 0 if same_day and len(mine & theirs) > 1 and (mine < theirs or theirs < mine) else None
    if None in (day_of(game), day_of(other)):
        kept = {seat[:2] for seat in game.seats} & {seat[:2] for seat in other.seats}
        return _MOST_CELLS if len(kept) * 2 >= len(game.seats) else None
    if not same_day:  # Its date has been corrected.
        return 0 if mine and mine == theirs and ids.source_of(other.game_id) != ids.OURS else None
    apart = game.timed and other.timed and abs(game.played_at - other.played_at) > timedelta(minutes=1)
    return None if apart and not mine else _MOST_CELLS


def _cells_that_differ(arrival: Arrival, stored: Result, summary: GameSummary) -> int:
    theirs = dict(zip(summary.players, stored.seats, strict=True))
    seats = zip(arrival.summary.players, arrival.result.seats, strict=True)
    pairs = [(seat, theirs[one]) for one, seat in seats if one in theirs]
    if logs.has_rounds(arrival.result) and logs.has_rounds(stored):
        # Only the rounds that both have, since a sheet may have been finished since.
        rows = [
            [(a or 0) - (b or 0) for a, b in zip(one.hands, two.hands, strict=False)] for one, two in pairs
        ]
        as_running = sum(bool(sum(row[:end])) for row in rows for end in range(1, len(row) + 1))
        return min(sum(map(bool, (cell for row in rows for cell in row))), as_running)
    if any(one.total is None or two.total is None for one, two in pairs):
        return sum((one.place == 1) != (two.place == 1) for one, two in pairs)
    return sum(one.total != two.total for one, two in pairs)


def _agree(one: Result, its_players: _Players, other: Result, other_players: _Players) -> bool:
    with_hands = logs.has_rounds(one) and logs.has_rounds(other)

    def facts(result: Result, players: _Players) -> object:
        seats = zip(players, result.seats, strict=True)
        return result.status, Counter(
            (one, s.total, s.place == 1, with_hands and s.hands) for one, s in seats
        )

    return len(one.seats) == len(its_players) and facts(one, its_players) == facts(other, other_players)


def was_once(arrival: Arrival, logged: Logged) -> bool:
    """The file tells the game as it stood before some edit here, so it has nothing new to say."""
    rules, setup, seats = ruleset(logged.game.kind, False), logged.game.setup, range(len(arrival.names))
    log: dict[str, Json] = {}
    position, numbers = fold(rules, setup, log), list(map(str, seats))
    for entry in logged.entries:
        position = advance(rules, setup, log, position, entry.body)
        log[entry.id] = entry.body
        if _agree(position.result(), numbers, arrival.result, numbers):
            return True
    return False


def is_edited(logged: Logged) -> bool:
    return not all(entry.id.startswith((logs.FROM_A_FILE, _CORRECTION)) for entry in logged.entries)


def _is_stored_as(arrival: Arrival, logged: Logged, result: Result) -> bool:
    same_rules = result.variant == arrival.result.variant or is_edited(logged)
    players = [seat.player_id for seat in logged.game.seats]
    return same_rules and _agree(result, players, arrival.result, arrival.summary.players)


def is_redated(arrival: Arrival, logged: Logged) -> bool:
    return day_of(arrival.summary) not in (None, logged.game.played_at.date())


def ask_which(arrival: Arrival, logged: Logged, reading: Reading) -> str:
    stored = logged.result()
    if _is_stored_as(arrival, logged, stored) and not is_redated(arrival, logged):
        return KEEP
    text = Sentence(
        "A game like this is already saved. Saved: %(saved)s. In the file: %(file)s.",
        saved=_described(logged.game.played_at, [seat.name for seat in logged.game.seats], stored),
        file=_described(arrival.game.played_at, arrival.names, arrival.result),
    )
    rounds = _rounds_that_differ(arrival, logged, stored)
    if 0 < len(rounds) <= 2 * _MOST_CELLS:
        text = Sentence("%(text)s Rounds that differ: %(rounds)s.", text=text, rounds=", ".join(rounds))
    if is_edited(logged):
        text = Sentence("%(text)s Updating it overwrites what was entered in the app.", text=text)
    about = ids.source_key(logged.game.seq, arrival.result, day_of(arrival.summary))
    return reading.ask(Question("changed", text, _OPTIONS, about, game=arrival.game.origin))


def ask_about_table(arrivals: Sequence[Arrival], stored_ids: Sequence[str], reading: Reading) -> str:
    """For a table that was cut into other games the last time."""
    text = Sentence(
        "This table was read another way before. Games saved from it: %(saved)s. Games in it now: %(file)s. "
        "Updating replaces them, with any changes made in the app.",
        saved=len(stored_ids),
        file=len(arrivals),
    )
    return reading.ask(Question("changed", text, _OPTIONS, "table", game=arrivals[0].game.origin))


def _described(at: datetime, names: Sequence[str], result: Result) -> Sentence:
    seats = (
        name if seat.total is None else f"{name} {seat.total}"
        for name, seat in zip(names, result.seats, strict=True)
    )
    scores = ", ".join([at.date().isoformat(), *seats])
    if result.status == ABANDONED:
        return Sentence("%(scores)s (abandoned)", scores=scores)
    winners = ", ".join(names[seat] for seat in result.winners)
    return Sentence("%(scores)s (won by %(winners)s)", scores=scores, winners=winners)


def _rounds_that_differ(arrival: Arrival, logged: Logged, stored: Result) -> list[str]:
    changed = {body["round"] for body in _changed_scores(arrival, _seats_in(logged), stored)}
    return list(map(str, sorted(changed))) if logs.has_rounds(stored) else []


def _seats_in(logged: Logged) -> dict[str | None, int]:
    return {seat.player_id: seat.number for seat in logged.game.seats}


def _changed_scores(arrival: Arrival, seats: Mapping[str | None, int], stored: Result) -> list[Json]:
    return [
        {"kind": "score", "round": number, "seat": seats[player], "value": value, "was": was}
        for player, seat in zip(arrival.summary.players, arrival.result.seats, strict=True)
        if player in seats
        for number, (value, was) in enumerate(
            zip(seat.hands, stored.seats[seats[player]].hands, strict=False), 1
        )
        if value not in (was, None)
    ]


def correcting_entries(arrival: Arrival, logged: Logged) -> list[NewEntry] | None:
    """Entries that turn the stored game into the file's, or None if it can only be replaced."""
    seats, players = _seats_in(logged), arrival.summary.players
    if seats.keys() != set(players) or len(seats) != len(players):
        return None
    bodies = _changed_scores(arrival, seats, logged.result())
    if (last := arrival.game.log()[-1].body)["kind"] == "result":
        order = [players.index(player) for player in seats]
        totals = last.get("totals") and [last["totals"][seat] for seat in order]
        bodies.append(logs.declared(totals, [seats[players[seat]] for seat in last.get("winners") or ()]))
    game = logged.game
    entries = [
        NewEntry(body, f"{_CORRECTION}{seq}", game.played_at) for seq, body in enumerate(bodies, game.seq)
    ]
    log = {entry.id: entry.body for entry in (*logged.entries, *entries)}
    with suppress(Refusal):
        if _is_stored_as(arrival, logged, fold(ruleset(game.kind, False), game.setup, log).result()):
            return entries
    return None
