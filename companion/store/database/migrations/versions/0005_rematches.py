"""Rematches, the links that carry on to them, matches of several games, and the switch for win chances."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("games", sa.Column("rematch_of", sa.String()))
    op.add_column("games", sa.Column("first_to", sa.Integer()))
    op.create_index("ix_games_rematch_of", "games", ["rematch_of"])
    op.add_column(
        "groups", sa.Column("shows_chances", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    # Links that are already out were shared as opening one game, and keep that scope.
    op.add_column("links", sa.Column("carries_on", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "linked_rematches",
        sa.Column("link_id", sa.String(), sa.ForeignKey("links.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("game_id", sa.String(), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    )
    op.create_index("ix_linked_rematches_game_id", "linked_rematches", ["game_id"])
