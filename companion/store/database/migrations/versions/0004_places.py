"""A game's place and length, whether its time of day is known, and a player's figure."""

from datetime import timedelta
from itertools import groupby, pairwise

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_games = sa.table(
    "games",
    *map(sa.column, ("id", "group_id", "status", "minutes")),
    sa.column("practice", sa.Boolean),
    sa.column("timed", sa.Boolean),
    sa.column("started_at", sa.DateTime),
    sa.column("played_at", sa.DateTime),
)
_entries = sa.table("entries", sa.column("game_id"), sa.column("at", sa.DateTime))


def upgrade() -> None:
    op.add_column("games", sa.Column("place", sa.String(), nullable=False, server_default=""))
    op.add_column("games", sa.Column("minutes", sa.Integer()))
    op.add_column("games", sa.Column("timed", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("players", sa.Column("figure", sa.String(), nullable=False, server_default=""))
    op.create_index("ix_games_group_id_place_played_at", "games", ["group_id", "place", "played_at"])
    _mark_games_with_no_time()
    _mark_games_with_a_borrowed_time()
    _measure_past_games()


def _mark_games_with_no_time() -> None:
    """They were filed in the first minute of their day."""
    game = _games.c
    at_midnight = (sa.extract(part, game.played_at) == 0 for part in ("hour", "minute"))
    op.execute(sa.update(_games).where(*at_midnight, game.started_at == game.played_at).values(timed=False))


def _mark_games_with_a_borrowed_time() -> None:
    """With no time given, a game was filed a tenth of a second after its day's last.

    After a time that was typed, which has no seconds, the same minute may have been meant. Those stay.
    """
    game = _games.c
    query = sa.select(game.id, game.group_id, game.played_at).where(~game.practice)
    rows = op.get_bind().execute(query.order_by(game.group_id, game.played_at)).all()
    borrowed = [
        {"game": later.id}
        for earlier, later in pairwise(rows)
        if earlier.group_id == later.group_id
        and later.played_at - earlier.played_at == timedelta(milliseconds=100)
        and earlier.played_at.second
    ]
    if borrowed:
        update = sa.update(_games).where(game.id == sa.bindparam("game"))
        op.get_bind().execute(update.values(timed=False), borrowed)


def _measure_past_games() -> None:
    """Only games that an entry dated. The others were logged afterwards, or moved to another date."""
    game, entry = _games.c, _entries.c
    query = sa.select(game.id, game.started_at, game.played_at, entry.at)
    query = query.where(entry.game_id == game.id, ~game.practice, game.status != "playing")
    rows = op.get_bind().execute(query.where(entry.at <= game.played_at).order_by(game.id))
    lengths = []
    for (game_id, started_at, played_at), entries in groupby(rows, lambda row: row[:3]):
        moments = sorted([started_at, *(row.at for row in entries)])
        gaps = (later - earlier for earlier, later in pairwise(moments))
        minutes = round(sum(gap.total_seconds() for gap in gaps if gap <= timedelta(hours=1)) / 60)
        if minutes and moments[-1] == played_at:
            lengths.append({"game": game_id, "length": minutes})
    if lengths:
        update = sa.update(_games).where(game.id == sa.bindparam("game"))
        op.get_bind().execute(update.values(minutes=sa.bindparam("length")), lengths)
