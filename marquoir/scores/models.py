"""The tables. A change here needs a new migration."""

from datetime import date, datetime

from sqlalchemy import CheckConstraint, ForeignKey, ForeignKeyConstraint, Index, UniqueConstraint, true
from sqlalchemy.orm import Mapped, mapped_column

from marquoir.common import dates
from marquoir.storage.database import Base


class Scorebook(Base):
    __tablename__ = "scorebooks"
    __table_args__ = ({"sqlite_autoincrement": True},)  # the number of a deleted one is never reused

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    house_rules: Mapped[str | None]  # in the engine's notation; None until chosen
    name: Mapped[str | None]
    customs: Mapped[str | None]  # JSON text; None until chosen
    # SQLite cannot add a required column without a constant default. These two are always filled.
    created_at: Mapped[datetime] = mapped_column(nullable=True, default=dates.now)
    used_at: Mapped[datetime] = mapped_column(nullable=True, default=dates.now)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (
        UniqueConstraint("book_id", "id"),
        UniqueConstraint("book_id", "uid"),
        UniqueConstraint("book_id", "name_key"),
        CheckConstraint("length(name) BETWEEN 1 AND 40", name="name"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("scorebooks.id", ondelete="CASCADE"))
    uid: Mapped[str]
    name: Mapped[str]
    name_key: Mapped[str]


class Match(Base):
    __tablename__ = "matches"
    __table_args__ = (
        ForeignKeyConstraint(["book_id", "player0_id"], ["players.book_id", "players.id"]),
        ForeignKeyConstraint(["book_id", "player1_id"], ["players.book_id", "players.id"]),
        UniqueConstraint("book_id", "origin"),
        UniqueConstraint("book_id", "series", "position"),
        CheckConstraint("player0_id <> player1_id", name="two_players"),
        CheckConstraint("target BETWEEN 1 AND 9", name="target"),
        CheckConstraint("winner IN (0, 1)", name="winner"),
        Index("ix_matches_history", "book_id", "deleted_at", "played_at", "id"),
        Index("ix_matches_open", "book_id", "deleted_at", "winner", "stopped", "played_at", "id"),
        Index("ix_matches_player0", "player0_id", "deleted_at", "played_at"),
        Index("ix_matches_player1", "player1_id", "deleted_at", "played_at"),
        Index("ix_matches_pair", "player0_id", "player1_id", "deleted_at", "winner"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("scorebooks.id", ondelete="CASCADE"))
    uid: Mapped[str] = mapped_column(unique=True)  # in URLs
    origin: Mapped[str]  # in exports: it follows the match from one scorebook to another
    key: Mapped[str] = mapped_column(unique=True)
    series: Mapped[str]  # shared with its rematches, which have higher positions
    position: Mapped[int]
    player0_id: Mapped[int]
    player1_id: Mapped[int]
    target: Mapped[int]
    stopped: Mapped[bool]
    played_at: Mapped[datetime]
    day_only: Mapped[bool]  # the day was typed, and is the same in every time zone
    deleted_at: Mapped[datetime | None]
    version: Mapped[int]  # the ETag
    winner: Mapped[int | None]  # for the indexes: `outcome` of the rounds, rewritten at each change
    ordered: Mapped[bool] = mapped_column(server_default=true())  # False: only the final score is known
    typed_day: Mapped[date | None]
    undone_at: Mapped[datetime | None]
    undone_by: Mapped[str | None]
    undone_winner: Mapped[int | None]


class Round(Base):
    __tablename__ = "rounds"
    __table_args__ = (
        CheckConstraint("number >= 1", name="number"),
        CheckConstraint("winner IN (0, 1)", name="winner"),
        {"sqlite_with_rowid": False},
    )

    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    winner: Mapped[int | None]
    token: Mapped[str | None]  # of the tap that wrote it, until it is corrected
    tapped_at: Mapped[datetime | None]  # None once a second phone has agreed
    tapped_by: Mapped[str | None]


class Tap(Base):
    """A token already answered. It outlives its round, so that a late retry cannot bring that back."""

    __tablename__ = "taps"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
    token: Mapped[str] = mapped_column(primary_key=True)


class OpeningTally(Base):
    """The matches that a pair had won before they kept score here."""

    __tablename__ = "opening_tallies"
    __table_args__ = (
        ForeignKeyConstraint(
            ["book_id", "player0_id"], ["players.book_id", "players.id"], ondelete="CASCADE"
        ),
        ForeignKeyConstraint(
            ["book_id", "player1_id"], ["players.book_id", "players.id"], ondelete="CASCADE"
        ),
        CheckConstraint("player0_id < player1_id", name="one_row_a_pair"),
        CheckConstraint("wins0 >= 0 AND wins1 >= 0", name="wins"),
        Index("ix_opening_tallies_book", "book_id", "player1_id"),
    )

    player0_id: Mapped[int] = mapped_column(primary_key=True)
    player1_id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int]
    wins0: Mapped[int]
    wins1: Mapped[int]


class RenewedKey(Base):
    """The trace of a key that was replaced, kept to tell a phone that still holds it why it is shut out."""

    __tablename__ = "renewed_keys"
    __table_args__ = (Index("ix_renewed_keys_book", "book_id"),)

    digest: Mapped[str] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("scorebooks.id", ondelete="CASCADE"))
    renewed_at: Mapped[datetime] = mapped_column(default=dates.now)
