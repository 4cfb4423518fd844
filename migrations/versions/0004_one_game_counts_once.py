"""Drafts, the time of each round, answered beginnings, and the ids of merged players

Only a match's beginning was timed, so its rounds all take that instant, and no match changes its date.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("matches", sa.Column("draft", sa.Boolean(), nullable=False, server_default=sa.false()))
    _time_the_rounds()
    _create_beginnings()
    _create_merged_players()


def _time_the_rounds() -> None:
    op.add_column("matches", sa.Column("undone_played_at", sa.DateTime(), nullable=True))
    op.add_column("rounds", sa.Column("played_at", sa.DateTime(), nullable=True))
    scored_live = "SELECT played_at FROM matches WHERE id = match_id AND typed_day IS NULL"
    op.execute(f"UPDATE rounds SET played_at = ({scored_live})")


def _create_beginnings() -> None:
    op.create_table(
        "beginnings",
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("swapped", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_beginnings_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("book_id", "token", name=op.f("pk_beginnings")),
    )
    op.create_index("ix_beginnings_match", "beginnings", ["match_id"])


def _create_merged_players() -> None:
    op.create_table(
        "merged_players",
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("kept_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["kept_id"], ["players.id"], name=op.f("fk_merged_players_kept_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("uid", "kept_id", name=op.f("pk_merged_players")),
    )
    op.create_index("ix_merged_players_kept", "merged_players", ["kept_id"])
