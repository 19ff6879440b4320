"""What each phone at a table fetches after each entry. A busy server does little else, so it is kept lean."""

from typing import Any

from sqlalchemy import bindparam, select

from companion.store.database import plain_rows
from companion.store.database.models import Entry, Game, Player, Seat

_ENTRIES = (
    select(Entry.id, Entry.body, Entry.author)
    .where(Entry.game_id == bindparam("game"), Entry.seq > bindparam("after"), Entry.seq <= bindparam("last"))
    .order_by(Entry.seq)
)
_SEATS = (
    select(Seat.number, Seat.label, Seat.player_id, Player.name, Player.colour)
    .outerjoin(Player, Player.id == Seat.player_id)
    .where(Seat.game_id == bindparam("game"))
    .order_by(Seat.number)
)


def entries_since(game: Game, seq: int) -> list[dict[str, Any]]:
    rows = plain_rows(_ENTRIES, game=game.id, after=seq, last=game.seq)
    return [{"id": entry_id, "body": body, "by": author} for entry_id, body, author in rows]


def seated(game: Game) -> list[dict[str, Any]]:
    people = []
    for row in plain_rows(_SEATS, game=game.id):
        who = row if row.player_id else Seat(number=row.number, label=row.label)
        people.append({"id": row.player_id, "name": who.name, "colour": who.colour})
    return people
