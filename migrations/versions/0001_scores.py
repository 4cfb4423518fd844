"""Scorebooks, players, matches, rounds and taps"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "scorebooks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("house_rules", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_scorebooks")),
        sa.UniqueConstraint("key", name=op.f("uq_scorebooks_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("name_key", sa.String(), nullable=False),
        sa.CheckConstraint("length(name) BETWEEN 1 AND 40", name=op.f("ck_players_name")),
        sa.ForeignKeyConstraint(
            ["book_id"], ["scorebooks.id"], name=op.f("fk_players_book_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
        sa.UniqueConstraint("book_id", "id", name=op.f("uq_players_book_id_id")),
        sa.UniqueConstraint("book_id", "name_key", name=op.f("uq_players_book_id_name_key")),
        sa.UniqueConstraint("book_id", "uid", name=op.f("uq_players_book_id_uid")),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("series", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("player0_id", sa.Integer(), nullable=False),
        sa.Column("player1_id", sa.Integer(), nullable=False),
        sa.Column("target", sa.Integer(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.Column("played_at", sa.DateTime(), nullable=False),
        sa.Column("day_only", sa.Boolean(), nullable=False),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.CheckConstraint("player0_id <> player1_id", name=op.f("ck_matches_two_players")),
        sa.CheckConstraint("target BETWEEN 1 AND 9", name=op.f("ck_matches_target")),
        sa.CheckConstraint("winner IN (0, 1)", name=op.f("ck_matches_winner")),
        sa.ForeignKeyConstraint(
            ["book_id", "player0_id"],
            ["players.book_id", "players.id"],
            name=op.f("fk_matches_book_id_player0_id"),
        ),
        sa.ForeignKeyConstraint(
            ["book_id", "player1_id"],
            ["players.book_id", "players.id"],
            name=op.f("fk_matches_book_id_player1_id"),
        ),
        sa.ForeignKeyConstraint(
            ["book_id"], ["scorebooks.id"], name=op.f("fk_matches_book_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_matches")),
        sa.UniqueConstraint("book_id", "origin", name=op.f("uq_matches_book_id_origin")),
        sa.UniqueConstraint("book_id", "series", "position", name=op.f("uq_matches_book_id_series_position")),
        sa.UniqueConstraint("key", name=op.f("uq_matches_key")),
        sa.UniqueConstraint("uid", name=op.f("uq_matches_uid")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("matches", schema=None) as batch_op:
        batch_op.create_index(
            "ix_matches_history", ["book_id", "deleted_at", "played_at", "id"], unique=False
        )
        batch_op.create_index(
            "ix_matches_open", ["book_id", "deleted_at", "winner", "stopped", "played_at", "id"], unique=False
        )
        batch_op.create_index(
            "ix_matches_pair", ["player0_id", "player1_id", "deleted_at", "winner"], unique=False
        )
        batch_op.create_index("ix_matches_player0", ["player0_id", "deleted_at", "played_at"], unique=False)
        batch_op.create_index("ix_matches_player1", ["player1_id", "deleted_at", "played_at"], unique=False)

    op.create_table(
        "rounds",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("token", sa.String(), nullable=True),
        sa.Column("tapped_at", sa.DateTime(), nullable=True),
        sa.Column("tapped_by", sa.String(), nullable=True),
        sa.CheckConstraint("number >= 1", name=op.f("ck_rounds_number")),
        sa.CheckConstraint("winner IN (0, 1)", name=op.f("ck_rounds_winner")),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_rounds_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "number", name=op.f("pk_rounds")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "taps",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_taps_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "token", name=op.f("pk_taps")),
        sqlite_with_rowid=False,
    )
