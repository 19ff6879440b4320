"""Storing what a plan says, all of it or nothing."""

from dataclasses import replace
from datetime import datetime

from companion.exchange.importing.incoming import Incoming
from companion.exchange.importing.plan import Arrival, Plan
from companion.store.database import db, utc_now, writing
from companion.store.database.models import Game, Group, Player
from companion.store.games import edits, transfer
from companion.store.games.creation import create_game
from companion.store.games.log import append
from companion.store.groups.management import lock_group
from companion.store.groups.players import seat_for


def carry_out(plan: Plan) -> None:
    """Doing it twice, as a double tap might, changes nothing: the store skips ids that it has."""
    with writing():
        lock_group(plan.group_id)
        db.session.expire_all()  # The plan was made before this lock.
        group = db.session.get_one(Group, plan.group_id)
        group.name = group.name or plan.batch.group_name
        # The session forgets rows that nobody holds, and would fetch a player again for every seat.
        seated_at = {player: player.seated_at for player in transfer.every_player(plan.group_id)}
        seated_at |= _add_members(plan)
        for arrival in plan.arrivals:
            if arrival.entries is None:
                _keep_regulars_first(plan, _store_whole(plan, arrival), seated_at)
            else:
                _store_entries(plan, arrival)
        for game_id, dated in plan.dates.items():
            edits.set_date(db.session.get_one(Game, game_id), _moment(plan, dated))
        for player, moment in seated_at.items():
            player.seated_at = moment


def _keep_regulars_first(plan: Plan, game: Game, seated_at: dict[Player, datetime]) -> None:
    """A set-up offers first whoever sat down last, and that is not whoever was imported last."""
    moment = min(game.played_at, utc_now())
    for player in filter(None, (seat.player for seat in game.seats)):
        if player not in seated_at or not plan.batch.players:
            seated_at[player] = max(seated_at.get(player, moment), moment)


def _add_members(plan: Plan) -> dict[Player, datetime]:
    """Our own JSON also has players with no games, and merged ones, whose names may be in use again."""
    added = {}
    for member in sorted(plan.batch.players, key=lambda member: bool(member.merged_into)):
        match = plan.names.matches[str(member.person.id)]
        if not match.is_new or transfer.ids_in_use(Player, [match.player.id]):
            continue
        seat_for(plan.group_id, 0, plan.names.person(member.person))
        player = db.session.get_one(Player, match.player.id)
        added[player] = member.seated_at
        player.retired = member.retired
        if member.merged_into:
            player.name, player.merged_into = match.player.name, match.player.merged_into
    return added


def _moment(plan: Plan, game: Incoming) -> datetime:
    """Games with no time of day keep the order in which they come."""
    return game.played_at if game.timed else edits.next_moment(plan.group_id, game.played_at.date())


def _store_whole(plan: Plan, arrival: Arrival) -> Game:
    new = arrival.game
    played_at = _moment(plan, new)
    started_at = new.started_at if new.timed else played_at
    people = [plan.names.person(person) for person in new.people]
    game = create_game(
        plan.group_id,
        arrival.id,
        new.kind,
        new.options,
        people,
        started_at,
        practice=new.practice,
        entries=new.log(),
        played_at=played_at,
    )
    if new.deleted_at:
        edits.delete_game(game, new.deleted_at)
    for column, value in new.details.items():
        setattr(game, column, value)
    return game


def _store_entries(plan: Plan, arrival: Arrival) -> None:
    new = arrival.game
    if arrival.is_new:
        people = [plan.names.person(person) for person in new.people]
        create_game(plan.group_id, arrival.id, new.kind, new.options, people, new.started_at)
    entries = [
        replace(entry, player=entry.player and plan.names.person(entry.player))
        for entry in arrival.entries or ()
    ]
    if refusal := append(db.session.get_one(Game, arrival.id), entries).refusal:
        raise refusal  # The table has moved on since the plan was made.
