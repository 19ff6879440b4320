"""Storing what a plan says, all of it or nothing."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime

from companion.exchange.importing import ids
from companion.exchange.importing.corrections import is_edited
from companion.exchange.importing.incoming import Arrival, Incoming
from companion.exchange.importing.plan import Plan
from companion.rules.result import PLAYING
from companion.store.database import db, utc_now
from companion.store.database.models import Game, Group, Player
from companion.store.games import edits, transfer
from companion.store.games.creation import create_game
from companion.store.games.log import append
from companion.store.games.staging import WholeGame, staged

_ANSWERS_REMEMBERED = 20_000


def apply_plan(plan: Plan, progress: Callable[[int], None] | None = None) -> None:
    """Doing it twice, as a double tap might, changes nothing: the store skips ids that it has."""
    plan.check_room()
    games = list(_whole_games(plan))
    last_seated = _last_seated(plan, games)
    with staged(plan.group_id, list(_new_players(plan, last_seated)), games, progress) as state:
        group = db.session.get_one(Group, plan.group_id)
        group.name = group.name or plan.batch.group_name
        seated_at = {player: player.seated_at for player in transfer.every_player(plan.group_id)}
        for arrival in plan.arrivals:
            if arrival.entries is not None:
                _store_entries(plan, arrival)
            elif arrival.replaces:
                _replace(arrival)
        for game_id, dated in plan.dates.items():
            game = db.session.get_one(Game, game_id)
            edits.set_date(
                game,
                dated.played_at if dated.timed else edits.next_moment(game.group_id, dated.played_at.date()),
            )
            game.timed = dated.timed
        # A set-up offers first whoever sat down last, and that is not whoever was imported last.
        for player, moment in seated_at.items():
            player.seated_at = (
                moment if plan.batch.players else max(moment, last_seated.get(player.id, moment))
            )
        older = {key: answer for key, answer in state.answers.items() if key not in plan.learnt}
        state.answers = dict([*older.items(), *plan.learnt.items()][-_ANSWERS_REMEMBERED:])


def _whole_games(plan: Plan) -> Iterator[WholeGame]:
    latest = transfer.last_of_each_day(plan.group_id)
    here = {ids.original(game_id): game_id for game_id in transfer.game_ids(plan.group_id)}
    here |= {ids.original(arrival.game.id): arrival.id for arrival in plan.arrivals}
    for arrival in plan.arrivals:
        if arrival.entries is not None:
            continue
        new, day = arrival.game, arrival.game.played_at.date()
        # Games with no time of day keep the order in which they come.
        played_at = new.played_at if new.timed else transfer.moment_after(latest.get(day), day)
        latest[day] = max(played_at, latest.get(day, played_at))
        columns = {
            **_usual_columns(new, arrival),
            "started_at": new.started_at if new.timed else played_at,
            "played_at": played_at,
            **new.details,
        }
        columns["rematch_of"] = here.get(ids.original(new.details.get("rematch_of") or ""))
        yield WholeGame(
            columns, [plan.names.person(person) for person in new.people], arrival.result, new.log
        )


def _usual_columns(new: Incoming, arrival: Arrival) -> dict[str, object]:
    return {
        "id": arrival.id,
        "kind": new.kind,
        "practice": new.practice,
        "setup": new.setup(),
        "dated": arrival.result.status != PLAYING,
        "timed": new.timed,
        "deleted_at": new.deleted_at,
        "first_to": None,
    }


def _last_seated(plan: Plan, games: list[WholeGame]) -> dict[str | None, datetime]:
    now, found = utc_now(), dict[str | None, datetime]()
    for game in games:
        moment = min(game.columns["played_at"], now)
        for person in game.people:
            found[person.id] = max(moment, found.get(person.id, moment))
    return found


def _new_players(plan: Plan, last_seated: Mapping[str | None, datetime]) -> Iterator[Player]:
    """Our own JSON also has players with no games, and merged ones, whose names may be in use again."""
    members = {member.person.id: member for member in plan.batch.players}
    for key, match in plan.names.matches.items():
        new, member = match.player, members.get(key)
        if match.is_new and (member or new.id in last_seated):
            yield Player(
                id=new.id,
                name=new.name,
                colour=new.colour,
                figure=plan.batch.figures.get(key, ""),
                merged_into=new.merged_into,
                retired=bool(member and member.retired),
                seated_at=member.seated_at if member else last_seated[new.id],
            )


def _replace(arrival: Arrival) -> None:
    """What was written about the old game stays. If it was scored in the app, it can be restored."""
    old, new = db.session.get(Game, arrival.replaces), db.session.get_one(Game, arrival.id)
    if old is None:
        return
    new.note, new.place, new.minutes = (
        old.note or new.note,
        old.place or new.place,
        old.minutes or new.minutes,
    )
    edits.delete_game(old)
    if old.played_at.date() == new.played_at.date() and not new.timed:
        edits.set_date(new, old.played_at)
        new.timed = old.timed
    if not is_edited(next(transfer.with_logs([old.id]))):
        db.session.delete(old)


def _store_entries(plan: Plan, arrival: Arrival) -> None:
    new = arrival.game
    if arrival.is_new:
        people = [plan.names.person(person) for person in new.people]
        before = db.session.get(Game, new.details.get("rematch_of") or "")
        evening = {
            **new.details,
            "rematch_of": before.id if before and before.group_id == plan.group_id else None,
        }
        create_game(plan.group_id, arrival.id, new.kind, new.options, people, new.started_at, **evening)
    entries = [
        replace(entry, player=entry.player and plan.names.person(entry.player))
        for entry in arrival.entries or ()
    ]
    if refusal := append(db.session.get_one(Game, arrival.id), entries).refusal:
        raise refusal  # The table has moved on since the plan was made.
