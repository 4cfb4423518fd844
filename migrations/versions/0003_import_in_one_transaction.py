"""An import is one transaction, and a form's receipt is stored with its act

What an import added before it was cut short between two batches is removed, except the matches that somebody
has touched since: their taps were confirmed. Importing the file again adds the rest, and none twice.

Receipts last an hour, and the old ones may be blank or name a deleted scorebook's players, so none is kept.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# Every tap, correction, rematch, renaming or merge raises a match's version.
_UNTOUCHED_MATCHES = """
    SELECT matches.id FROM matches JOIN import_batches AS batch
        ON batch.kind = 'matches' AND batch.book_id = matches.book_id
        AND matches.id BETWEEN batch.first_id AND batch.last_id
    WHERE matches.version = 1 AND matches.id NOT IN (SELECT match_id FROM taps)
"""
_UNUSED_PLAYERS = """
    SELECT players.id FROM players JOIN import_batches AS batch
        ON batch.kind = 'players' AND batch.book_id = players.book_id
        AND players.id BETWEEN batch.first_id AND batch.last_id
    EXCEPT SELECT player0_id FROM matches
    EXCEPT SELECT player1_id FROM matches
    EXCEPT SELECT player0_id FROM opening_tallies
    EXCEPT SELECT player1_id FROM opening_tallies
"""


def upgrade() -> None:
    _settle_unfinished_imports()
    _tie_receipts_to_scorebooks()


def _settle_unfinished_imports() -> None:
    # Foreign keys are off while SQLite migrates, so nothing cascades.
    op.execute(f"DELETE FROM rounds WHERE match_id IN ({_UNTOUCHED_MATCHES})")
    op.execute(f"DELETE FROM matches WHERE id IN ({_UNTOUCHED_MATCHES})")
    op.execute(f"DELETE FROM players WHERE id IN ({_UNUSED_PLAYERS})")
    op.drop_table("import_batches")


def _tie_receipts_to_scorebooks() -> None:
    op.drop_table("receipts")
    op.create_table(
        "receipts",
        sa.Column("form", sa.String(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("reply", sa.String(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["book_id"], ["scorebooks.id"], name=op.f("fk_receipts_book_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("form", name=op.f("pk_receipts")),
    )
    op.create_index("ix_receipts_made_at", "receipts", ["made_at"])
