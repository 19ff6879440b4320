"""Rematches. Each names the game before it, so a table's games form a chain.

Every phone makes its own id for a rematch, which nobody else can guess and take first. The server decides
which table the phone is at, and the phone moves its waiting entries there.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone
from itertools import takewhile

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from companion.rules.fields import Json
from companion.rules.games import TABLES
from companion.rules.result import FINISHED, PLAYING
from companion.store.database import changes, db, utc_now, writing
from companion.store.database.models import Game
from companion.store.games.creation import create_game
from companion.store.games.evenings import EVENING_ENDS_AFTER, spans_of
from companion.store.games.inputs import Person
from companion.store.games.lookup import find_game
from companion.store.groups.links import carry_links_on
from companion.store.groups.management import lock_group

_BEING_PLAYED_FOR = timedelta(minutes=30)  # After a game's latest entry.


def later_games(game: Game) -> Iterator[Game]:
    """Its rematch, the rematch of that, and so on, with finished and deleted games."""
    seen = {game.id}  # Imported rematches may form a cycle.
    same_table = select(Game).filter_by(group_id=game.group_id, practice=game.practice)
    latest_first = same_table.order_by(Game.started_at.desc()).limit(1)
    while (later := db.session.scalar(latest_first.filter_by(rematch_of=game.id))) and later.id not in seen:
        seen.add(later.id)
        yield later
        game = later


def set_up_since(game: Game) -> list[Game]:
    """Games being played now that seat most of this one's players, the latest first. No link is stored."""
    since = max(game.updated_at, utc_now() - _BEING_PLAYED_FOR)
    query = select(Game).filter_by(group_id=game.group_id, practice=False, status=PLAYING, deleted_at=None)
    query = query.where(Game.updated_at > since).order_by(Game.updated_at.desc())
    people = _stayed(game)
    others = db.session.scalars(query.options(selectinload(Game.seats)))
    return [other for other in others if 2 * len(people & _stayed(other)) > len(people)]


def is_same_game_again(game: Game, other: Game) -> bool:
    return (other.kind, other.variant, _stayed(other)) == (game.kind, game.variant, _stayed(game))


def _stayed(game: Game) -> set[str]:
    """Someone who is not one of the group's players is known only by name."""
    seats = (seat for seat in game.seats if seat.place is not None or game.status != FINISHED)
    return {seat.player_id or f"named {seat.name}" for seat in seats}


def start_rematch(
    before: Game,
    game_id: str,
    kind: str,
    options: Json,
    people: Sequence[Person],
    at: datetime,
    *,
    ended: datetime | None = None,
    first_to: int | None = None,
) -> Game:
    """The rematch that another phone began for the same game, or else a new one in the chain.

    A phone that was offline may have played its rematch from `at` until `ended`. That one goes ahead of
    any that began later, so that the phone's next rematch finds them.
    """
    with writing():
        lock_group(before.group_id)
        chain = [] if find_game(game_id) else list(later_games(before))
        for later in chain:
            same_rules = later.kind == kind and _has_same_rules(later, options)
            if same_rules and _overlaps(later, at, ended) and _has_same_seats(later, people):
                return later
        earlier = list(takewhile(lambda other: _began_before(other, ended), chain))
        last = [before, *earlier][-1]
        # A rematch on another day may well be somewhere else.
        same_evening = _by_clock_of(last, at) < last.played_at + EVENING_ENDS_AFTER
        place = last.place if same_evening else ""
        game = create_game(
            before.group_id,
            game_id,
            kind,
            options,
            people,
            at,
            rematch_of=last.id,
            first_to=first_to,
            place=place,
        )
        if len(earlier) < len(chain):
            chain[len(earlier)].rematch_of = game.id
        if game.seq == 0 and not game.practice:
            carry_links_on(game)
            changes.announce(changes.Change(changes.REMATCH, last.id))
        return game


def _overlaps(game: Game, start: datetime, end: datetime | None) -> bool:
    """Whether a phone that kept score between these times was keeping this game's."""
    span, start = spans_of([game])[game.id], _by_clock_of(game, start)
    closed = span.end + EVENING_ENDS_AFTER if game.status == PLAYING else span.end
    if game.deleted_at or not game.started_at - EVENING_ENDS_AFTER < start < closed:
        return False
    return _began_before(game, end)


def _began_before(game: Game, end: datetime | None) -> bool:
    return end is None or game.started_at < _by_clock_of(game, end)


def _by_clock_of(game: Game, moment: datetime) -> datetime:
    if moment.tzinfo and game.utc_offset is not None:
        moment = moment.astimezone(timezone(timedelta(minutes=game.utc_offset)))
    return moment.replace(tzinfo=None)


def _has_same_rules(game: Game, options: Json) -> bool:
    """Compares the facts, which leave out who opens, since a phone may have corrected the first dealer."""
    rules = TABLES[game.kind]
    return bool(rules.facts(game.setup) == rules.facts(options))


def _has_same_seats(game: Game, people: Sequence[Person]) -> bool:
    """Entries name seats, so with any other seating they would go to the wrong players."""
    seats = game.seats[: game.setup["seats"]]
    return len(seats) == len(people) and all(
        person.id in (seat.player_id, seat.sat_as) if person.id else person.name == seat.label
        for seat, person in zip(seats, people, strict=True)
    )
