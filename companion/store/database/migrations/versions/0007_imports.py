"""What a group's imports remember and have staged, and how far a long rebuild of ratings has come."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "import_states",
        sa.Column("group_id", sa.String(), sa.ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("stage_id", sa.String()),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("touched_at", sa.DateTime(), nullable=False),
        sa.Column("rerate_from", sa.DateTime()),
    )
    op.add_column("standings", sa.Column("staged", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "stale_ratings",
        sa.Column("group_id", sa.String(), sa.ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("practice", sa.Boolean(), primary_key=True),
        sa.Column("kind", sa.String(), primary_key=True),
        sa.Column("played_at", sa.DateTime(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
    )
