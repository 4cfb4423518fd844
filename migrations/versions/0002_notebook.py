"""Named scorebooks, customs, opening tallies, the order of play and the last undo

Columns are added in place. Alembic's batch mode would rebuild the tables on SQLite, which forgets the
numbers already given to deleted rows, and deletes the child rows if foreign keys are on.
"""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _extend_scorebooks()
    _extend_matches()
    _create_opening_tallies()
    _create_retired_keys()
    _create_receipts()
    _create_import_batches()


def _extend_scorebooks() -> None:
    op.add_column("scorebooks", sa.Column("name", sa.String(), nullable=True))
    op.add_column("scorebooks", sa.Column("customs", sa.String(), nullable=True))
    op.add_column("scorebooks", sa.Column("created_at", sa.DateTime(), nullable=True))
    op.add_column("scorebooks", sa.Column("used_at", sa.DateTime(), nullable=True))
    # Neither date was recorded. The first match scored live stands for the creation, and today for the
    # last use, so that no scorebook looks abandoned just after the upgrade.
    now = sa.bindparam("now", datetime.now(UTC).replace(tzinfo=None), sa.DateTime())
    first_match = "SELECT min(played_at) FROM matches WHERE book_id = scorebooks.id AND NOT day_only"
    dated = f"UPDATE scorebooks SET created_at = coalesce(({first_match}), :now), used_at = :now"
    op.execute(sa.text(dated).bindparams(now))


def _extend_matches() -> None:
    op.add_column("matches", sa.Column("ordered", sa.Boolean(), nullable=False, server_default=sa.true()))

    op.add_column("matches", sa.Column("typed_day", sa.Date(), nullable=True))
    op.execute("UPDATE matches SET typed_day = date(played_at) WHERE day_only")
    op.drop_column("matches", "day_only")

    op.add_column("matches", sa.Column("undone_at", sa.DateTime(), nullable=True))
    op.add_column("matches", sa.Column("undone_by", sa.String(), nullable=True))
    op.add_column("matches", sa.Column("undone_winner", sa.Integer(), nullable=True))


def _create_opening_tallies() -> None:
    op.create_table(
        "opening_tallies",
        sa.Column("player0_id", sa.Integer(), nullable=False),
        sa.Column("player1_id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("wins0", sa.Integer(), nullable=False),
        sa.Column("wins1", sa.Integer(), nullable=False),
        sa.CheckConstraint("player0_id < player1_id", name=op.f("ck_opening_tallies_one_row_a_pair")),
        sa.CheckConstraint("wins0 >= 0 AND wins1 >= 0", name=op.f("ck_opening_tallies_wins")),
        sa.ForeignKeyConstraint(
            ["book_id", "player0_id"],
            ["players.book_id", "players.id"],
            name=op.f("fk_opening_tallies_book_id_player0_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["book_id", "player1_id"],
            ["players.book_id", "players.id"],
            name=op.f("fk_opening_tallies_book_id_player1_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player0_id", "player1_id", name=op.f("pk_opening_tallies")),
    )
    op.create_index("ix_opening_tallies_book", "opening_tallies", ["book_id", "player1_id"])


def _create_retired_keys() -> None:
    op.create_table(
        "retired_keys",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=True),
        sa.Column("retired_at", sa.DateTime(), nullable=False),
        sa.Column("renewal", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["book_id"], ["scorebooks.id"], name=op.f("fk_retired_keys_book_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_retired_keys")),
    )
    op.create_index("ix_retired_keys_book", "retired_keys", ["book_id"])
    op.create_index("ix_retired_keys_age", "retired_keys", ["retired_at"])


def _create_receipts() -> None:
    op.create_table(
        "receipts",
        sa.Column("form", sa.String(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("reply", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("form", name=op.f("pk_receipts")),
    )
    op.create_index("ix_receipts_made_at", "receipts", ["made_at"])


def _create_import_batches() -> None:
    op.create_table(
        "import_batches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("last_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["book_id"], ["scorebooks.id"], name=op.f("fk_import_batches_book_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_import_batches")),
    )
