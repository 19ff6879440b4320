"""Plain rows for statistics, indexes for history, and merges that can be undone."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    figures = ("place", "total", "margin", "comeback", "outs", "worst_hand", "trio_count", "streak")
    op.create_table(
        "standings",
        sa.Column("game_id", sa.String(), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seat", sa.Integer(), primary_key=True),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("practice", sa.Boolean(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("played_at", sa.DateTime(), nullable=False),
        sa.Column("player_id", sa.String(), sa.ForeignKey("players.id", ondelete="CASCADE")),
        sa.Column("side", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Integer()) for name in figures),
        sa.Column("won_by", sa.String()),
        sa.Column("trios", sa.String()),
        sa.Column("mu", sa.Double()),
        sa.Column("sigma", sa.Double()),
        *(sa.Column(f"hand_{wild}", sa.Integer()) for wild in range(3, 14)),
    )
    _index("standings", "group_id", "practice", "kind", "played_at")
    _index("standings", "player_id", "practice", "kind", "played_at")
    _index("standings", "player_id", "practice", "played_at")
    op.drop_index("ix_games_group_id_status", "games")
    _index("games", "group_id", "practice", "kind", "played_at")
    _index("games", "group_id", "practice", "status", "played_at")
    deleted = sa.text("deleted_at IS NOT NULL")
    op.create_index(
        "ix_games_deleted",
        "games",
        ["group_id", "practice", "played_at"],
        sqlite_where=deleted,
        postgresql_where=deleted,
    )
    op.add_column("seats", sa.Column("sat_as", sa.String()))


def _index(table: str, *columns: str) -> None:
    op.create_index("_".join(("ix", table, *columns)), table, list(columns))
