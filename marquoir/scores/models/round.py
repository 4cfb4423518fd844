"""The rounds of a match as they are stored, and the tokens that have been answered."""

from datetime import datetime

from sqlalchemy import CheckConstraint, Dialect, ForeignKey, Index, Integer, TypeDecorator
from sqlalchemy.orm import Mapped, mapped_column

from marquoir.crapette import Seat
from marquoir.scores.outcome import Round
from marquoir.storage.database import Base


class SeatColumn(TypeDecorator[Seat]):
    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: Seat | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> Seat | None:
        return None if value is None else Seat(value)


class RecordedRound(Base):
    """A `Round` at its place in a match. Each field of `Round` is a column of the same name."""

    __tablename__ = "rounds"
    __table_args__ = (
        CheckConstraint("number >= 1", name="number"),
        CheckConstraint("winner IN (0, 1)", name="winner"),
        {"sqlite_with_rowid": False},
    )

    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    winner: Mapped[Seat | None] = mapped_column(SeatColumn)
    played_at: Mapped[datetime | None]  # None if it was imported with its day alone
    token: Mapped[str | None]  # of the tap that wrote it, until it is corrected
    tapped_at: Mapped[datetime | None]  # its arrival, while the other phone's tap may yet repeat it
    tapped_by: Mapped[str | None]

    @property
    def round(self) -> Round:
        return Round(winner=self.winner)

    @round.setter
    def round(self, corrected: Round) -> None:
        self.winner = corrected.winner
        self.token = None
        self.tapped_at = None


class AnsweredTap(Base):
    """A token already answered. It outlives its round, so that a late retry cannot bring that back."""

    __tablename__ = "taps"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
    token: Mapped[str] = mapped_column(primary_key=True)


class AnsweredBeginning(Base):
    """The match that a phone was given when it began a game with this token."""

    __tablename__ = "beginnings"
    __table_args__ = (Index("ix_beginnings_match", "match_id"),)

    book_id: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(primary_key=True)
    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id", ondelete="CASCADE"))
    swapped: Mapped[bool]
