"""Simulations started from the web, and their games."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "simulations",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("group_id", sa.String(), sa.ForeignKey("groups.id", ondelete="CASCADE"), nullable=False),
        sa.Column("plan", sa.JSON(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("report", sa.JSON(), nullable=False),
        sa.Column("slot", sa.Integer(), unique=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
    )
    op.create_index("ix_simulations_group_id", "simulations", ["group_id"])
    op.create_table(
        "simulated_games",
        sa.Column(
            "job_id", sa.String(), sa.ForeignKey("simulations.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("table_index", sa.Integer(), primary_key=True),
        sa.Column("csv", sa.String(), nullable=False),
        sa.Column("record", sa.String()),
    )
