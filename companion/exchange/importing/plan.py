"""What importing a file would do to a group. Working it out changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.exchange.formats.detect import read_file
from companion.exchange.importing import ids
from companion.exchange.importing.catch_up import catch_up
from companion.exchange.importing.duplicates import find_twins
from companion.exchange.importing.incoming import Batch, Incoming
from companion.exchange.importing.names import Match, Names
from companion.exchange.importing.questions import Reading, Remark
from companion.rules.errors import Illegal, Refusal
from companion.rules.result import FINISHED, Result
from companion.store.database.models import Game
from companion.store.games import transfer
from companion.store.games.inputs import NewEntry, Person, is_future
from companion.store.games.rulesets import ruleset


@dataclass(frozen=True, slots=True)
class Arrival:
    """A new game, or one that gains entries."""

    id: str  # In this group.
    game: Incoming
    result: Result
    names: Sequence[str]
    # Entries to add one by one, as a phone would. With None, the game is new and comes in whole.
    entries: Sequence[NewEntry] | None = None
    is_new: bool = True

    @property
    def totals(self) -> list[int | None] | None:
        totals = [seat.total for seat in self.result.seats]
        return None if all(total is None for total in totals) else totals

    @property
    def winners(self) -> list[str]:
        return [self.names[seat] for seat in self.result.winners]


@dataclass(slots=True)
class Plan:
    group_id: str
    batch: Batch
    names: Names
    arrivals: list[Arrival] = field(default_factory=list)
    known: int = 0  # Games that are here already.
    # By id, those of them that came from a sheet with no date, and the game in the file that has one.
    dates: dict[str, Incoming] = field(default_factory=dict)
    problem: Refusal | None = None  # With how names are matched. It is kept here so that they can be shown.

    @property
    def matches(self) -> list[Match]:
        """Of everyone who comes in, and anyone whose match was chosen by hand."""
        people = [member.person for member in self.batch.players if not member.merged_into]
        people += [person for arrival in self.arrivals for person in _everyone(arrival.game, arrival.entries)]
        keys = dict.fromkeys([*(person.id for person in people), *self.names.chosen])
        return [self.names.matches[key] for key in keys if key]


def plan_import(group_id: str, data: bytes, reading: Reading) -> Plan:
    batch = read_file(data, reading)
    people = [person for game, _result in batch.games for person in game.people]
    if batch.waiting:
        people += _everyone(batch.waiting, batch.waiting.log())
    plan = Plan(group_id, batch, Names(group_id, people, batch.players, reading))
    here = {ids.original(game_id): game_id for game_id in transfer.game_ids(group_id)}
    if batch.waiting:
        _plan_waiting(plan, batch.waiting, here.get(ids.original(batch.waiting.id)), reading)
    else:
        _plan_games(plan, here, reading)
    days = [arrival.game.played_at.date() for arrival in plan.arrivals if arrival.is_new]
    if days and is_future(max(days)):
        reading.remark(
            Remark(
                "A game is dated %(date)s, which is in the future. Its date can be changed in History.",
                date=max(days).isoformat(),
            )
        )
    return plan


def _everyone(game: Incoming, entries: Sequence[NewEntry] | None) -> list[Person]:
    return [*game.people, *(entry.player for entry in entries or () if entry.player)]


def _plan_games(plan: Plan, here: Mapping[str, str], reading: Reading) -> None:
    games = {ids.original(game.id): (game, result) for game, result in plan.batch.games}
    stored = {here[key]: game for key, (game, _result) in games.items() if key in here}
    fresh = [pair for key, pair in games.items() if key not in here]
    taken = transfer.ids_in_use(Game, [game.id for game, _result in fresh])
    candidates = []
    for game, result in fresh:
        holders = _holders(plan, game)
        names = [holder.name for holder in holders]
        plan.arrivals.append(Arrival(ids.for_group(plan.group_id, game.id, taken), game, result, names))
        if result.status == FINISHED and not (game.practice or game.deleted_at):
            seats = [
                (one.id, seat.total, seat.place) for one, seat in zip(holders, result.seats, strict=True)
            ]
            candidates.append((transfer.Outcome(game.id, game.kind, game.played_at, seats), result, names))
    twins = find_twins(plan.group_id, candidates, stored, reading)
    _plan_dates(plan, {twins[game.id]: game for game, _result in fresh if game.id in twins}, reading)
    plan.arrivals = [arrival for arrival in plan.arrivals if arrival.game.id not in twins]
    deleted = stored.keys() - set(transfer.game_ids(plan.group_id, deleted_at=None))
    if any(game_id in deleted and not game.deleted_at for game_id, game in stored.items()):
        reading.remark(Remark("A game that was deleted here stays deleted. It can be restored in History."))
    if plan.batch.players:  # Only our own JSON has logs that can have gone further than those here.
        for logged in transfer.with_logs([game_id for game_id in stored if game_id not in deleted]):
            _plan_later_entries(plan, stored[logged.game.id], logged, reading)
    plan.known = len(plan.batch.games) - len(plan.arrivals)


def _plan_dates(plan: Plan, twins: Mapping[str, Incoming], reading: Reading) -> None:
    for logged in transfer.with_logs([twin for twin in twins if ids.source_of(twin) == ids.UNDATED]):
        game = twins[logged.game.id]
        set_by_hand = any(entry.at != logged.game.played_at for entry in logged.entries[:1])
        if ids.source_of(game.id) != ids.UNDATED and not set_by_hand:
            plan.dates[logged.game.id] = game
            reading.remark(Remark("A game that came in with no date gets the date that this file gives it."))


def _holders(plan: Plan, game: Incoming) -> list[Person]:
    holders = [plan.names.holder(person) for person in game.people]
    players = [holder for holder in holders if holder.id]
    if twice := next((holder for holder in players if players.count(holder) > 1), None):
        plan.problem = Illegal(
            "%(name)s would take two seats in one game. Choose another player for one of them.",
            name=twice.name,
        )
    return holders


def _plan_later_entries(plan: Plan, game: Incoming, logged: transfer.Logged, reading: Reading) -> None:
    entries = game.log()
    same_start = all(
        (one.id, one.body) == (other.id, other.body)
        for one, other in zip(logged.entries[:1], entries, strict=False)
    )
    known = {entry.id for entry in logged.entries}
    if game.practice or logged.game.practice or not same_start or all(entry.id in known for entry in entries):
        return
    seated = dict(enumerate(game.people))
    entries = [
        replace(
            entry,
            author=None,
            player=seated.get(entry.body["seat"]) if entry.body["kind"] == "join" else None,
        )
        for entry in entries
    ]
    _plan_catch_up(plan, game, logged, entries, reading)


def _plan_waiting(plan: Plan, game: Incoming, stored_id: str | None, reading: Reading) -> None:
    if stored_id:
        (logged,) = transfer.with_logs([stored_id])
        if logged.game.practice or logged.game.kind != game.kind:
            raise Illegal("The players and the entries of this game do not fit together.")
        _plan_catch_up(plan, game, logged, game.log(), reading)
        plan.known = 1 - len(plan.arrivals)
        if logged.game.deleted_at:
            reading.remark(
                Remark("A game that was deleted here stays deleted. It can be restored in History.")
            )
        return
    names = [holder.name for holder in _holders(plan, game)]
    caught = catch_up(ruleset(game.kind, False), game.setup(), {}, names, game.log(), reading)
    game_id = ids.for_group(plan.group_id, game.id, transfer.ids_in_use(Game, [game.id]))
    plan.arrivals.append(Arrival(game_id, game, caught.result, caught.names, caught.entries))


def _plan_catch_up(
    plan: Plan, game: Incoming, logged: transfer.Logged, entries: Sequence[NewEntry], reading: Reading
) -> None:
    stored, log = logged.game, {entry.id: entry.body for entry in logged.entries}
    names = [seat.name for seat in stored.seats]
    caught = catch_up(ruleset(stored.kind, False), stored.setup, log, names, entries, reading)
    if caught.entries:
        plan.arrivals.append(Arrival(stored.id, game, caught.result, caught.names, caught.entries, False))
