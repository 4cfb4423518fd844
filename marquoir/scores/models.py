"""The tables. A change here needs a new migration."""

from datetime import datetime

from sqlalchemy import CheckConstraint, ForeignKey, ForeignKeyConstraint, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from marquoir.storage.database import Base


class Scorebook(Base):
    __tablename__ = "scorebooks"
    __table_args__ = ({"sqlite_autoincrement": True},)  # the number of a deleted one is never reused

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    house_rules: Mapped[str | None]  # in the engine's notation; None until chosen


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
