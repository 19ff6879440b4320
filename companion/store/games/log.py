"""Adding to a game's log and reading it back. The rules judge each entry inside its transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from sqlalchemy import insert, select

from companion.rules.errors import Illegal, Malformed, Refusal
from companion.rules.log import Position
from companion.rules.result import PLAYING
from companion.store.database import changes, db, limits, utc_now, writing
from companion.store.database.models import Entry, Game
from companion.store.games import results
from companion.store.games.fold_cache import Folded, folded, keep
from companion.store.games.inputs import NewEntry
from companion.store.games.length import measure_length
from companion.store.groups import quota
from companion.store.groups.management import lock_group
from companion.store.groups.players import seat_for

_INSERT = insert(Entry)  # Sent past the ORM, which would flush the game before each entry.


@dataclass(frozen=True, slots=True)
class Appended:
    """The entries before a refused one are stored. Those after it are not looked at."""

    position: Position
    refused: NewEntry | None = None
    refusal: Refusal | None = None


def append(game: Game, entries: Sequence[NewEntry], *, after: int | None = None) -> Appended:
    """Store entries in order, skipping any already here.

    With `after`, the log must end at that number, and the entries are stored in one transaction.
    """
    for batch in _split_before_undos(entries) if after is None else [entries]:
        appended = _append_batch(game, batch, after)
        if appended.refusal:
            break
    return appended


def _split_before_undos(entries: Sequence[NewEntry]) -> list[Sequence[NewEntry]]:
    """Undoing an early entry replays all that followed. As a batch's first, it is judged outside the lock."""
    starts = [index for index, entry in enumerate(entries) if index and entry.body.get("kind") == "undo"]
    return [entries[start:end] for start, end in pairwise([0, *starts, len(entries)])]


def _append_batch(game: Game, entries: Sequence[NewEntry], after: int | None) -> Appended:
    # The slow work comes before the lock, and is done again only if another phone writes in between.
    unlocked = folded(game)
    first = _judge(unlocked, entries[0]) if entries else None
    with writing():
        db.session.refresh(game, with_for_update=True)
        so_far, before = folded(game), game.seq
        refused = refusal = None
        for entry in entries:
            if entry.id in so_far.log:
                continue
            try:
                _check_turn_to_write(game, entry, before, after)
                verdict = (
                    first if first and so_far is unlocked and entry is entries[0] else _judge(so_far, entry)
                )
                if isinstance(verdict, Refusal):
                    raise verdict
                _store(game, entry, verdict.position, was_abandoned=so_far.position.abandoned)
            except Refusal as error:
                refused, refusal = entry, error
                break
            so_far = verdict
        if game.seq != before:
            game.updated_at = utc_now()
            keep(game, so_far)
            results.record(game, so_far.position.result())
            changes.announce(game.id, game.seq)
            db.session.flush()  # A caller's transaction may go on, and refresh the game.
        return Appended(so_far.position, refused, refusal)


def _judge(so_far: Folded, entry: NewEntry) -> Folded | Refusal:
    try:
        return so_far if entry.id in so_far.log else so_far.then(entry.id, entry.body)
    except Refusal as refusal:
        return refusal


def position_of(game: Game) -> Position:
    return folded(game).position


def entries_after(game: Game, seq: int = 0) -> Sequence[Entry]:
    query = select(Entry).where(Entry.game_id == game.id, Entry.seq > seq, Entry.seq <= game.seq)
    return db.session.scalars(query.order_by(Entry.seq)).all()


def check_length(entries: int) -> None:
    if entries > limits.ENTRIES_PER_GAME:
        raise Illegal("A game can have %(most)s entries at most.", most=limits.ENTRIES_PER_GAME)


def entry_row(game_id: str, seq: int, entry: NewEntry) -> dict[str, Any]:
    return {
        "game_id": game_id,
        "seq": seq,
        "id": entry.id,
        "body": entry.body,
        "at": entry.at.replace(tzinfo=None),
        "author": entry.author,
        "claim": entry.claim,
    }


def _check_turn_to_write(game: Game, entry: NewEntry, before: int, after: int | None) -> None:
    check_length(game.seq + 1)
    if (game.seq + 1) % quota.ENTRIES_BETWEEN_CHECKS == 0:
        quota.check_room(game.group_id, entries=1)
    if after is not None and after != before:
        raise Illegal("The game has moved on since then.")
    target = entry.body.get("of")
    if (
        entry.body.get("kind") == "undo"
        and isinstance(target, str)
        and target.isascii()
        and target.isprintable()
    ):
        author = db.session.scalar(select(Entry.author).filter_by(game_id=game.id, id=target))
        if author is not None and entry.author not in (author, None):
            raise Illegal("Only the phone that made an entry can undo it.")


def _store(game: Game, entry: NewEntry, position: Position, *, was_abandoned: bool) -> None:
    result = position.result()
    if entry.body["kind"] in ("join", "undo"):
        _match_seats(game, entry, len(result.seats))
    game.seq += 1
    db.session.connection().execute(_INSERT, entry_row(game.id, game.seq, entry))
    if result.status != PLAYING and not game.dated:
        # Only the first ending dates a game, so a correction next week does not move it.
        game.played_at, game.dated, game.timed = entry.at.replace(tzinfo=None), True, True
        if not game.practice:
            measure_length(game)
    elif result.status == PLAYING and (was_abandoned or entry.body["kind"] == "end"):
        game.dated = False


def _match_seats(game: Game, entry: NewEntry, seats: int) -> None:
    del game.seats[seats:]
    if seats == len(game.seats):
        return
    if entry.player is None:
        raise Malformed("A new seat needs a player.")
    lock_group(game.group_id)
    seat = seat_for(game.group_id, seats - 1, entry.player)
    if seat.player_id and seat.player_id in (other.player_id for other in game.seats):
        raise Illegal("One player cannot take two seats.")
    game.seats.append(seat)
