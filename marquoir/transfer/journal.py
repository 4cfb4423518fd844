"""Lets a large import write in short transactions, and still be all or nothing.

SQLite has one writer at a time, so a long transaction would hold up everybody's taps. Each batch therefore
records what it added, and the last one clears the record. A record whose import is no longer running is
that of one that failed or was killed: what it lists is deleted. A file lock, which ends with its process,
tells whether an import is running.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout
from flask import Flask
from sqlalchemy import ForeignKey, delete, exists, insert, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Mapped, mapped_column

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores.models import Match, OpeningTally, Player
from marquoir.storage.database import Base, db, run, sqlite_file, writing

_PAUSE = 0.04  # seconds between batches, in which the writers that were waiting go
_PATIENCE = 120  # seconds to wait for another import


class ImportBatch(Base):
    """The ids, from first to last, of the matches or players that an unfinished import has added."""

    __tablename__ = "import_batches"

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("scorebooks.id", ondelete="CASCADE"))
    kind: Mapped[str]  # "matches" or "players"
    first_id: Mapped[int]
    last_id: Mapped[int]


def is_needed() -> bool:
    """PostgreSQL locks only the scorebook that is written to, so one transaction does there."""
    return sqlite_file() is not None


def record(book_id: int, kind: str, added: list[int]) -> None:
    """The caller holds the transaction, so the ids follow one another."""
    if added:
        run(insert(ImportBatch).values(book_id=book_id, kind=kind, first_id=min(added), last_id=max(added)))


def clear() -> None:
    run(delete(ImportBatch))


def pause() -> None:
    time.sleep(_PAUSE)


def _lock(patience: float) -> FileLock:
    return FileLock(f"{sqlite_file()}-import", timeout=patience)


@contextmanager
def alone() -> Iterator[None]:
    """No other import runs during this block, and none is half done before or after it."""
    if not is_needed():
        yield
        return
    try:
        with _lock(_PATIENCE):
            _undo()
            try:
                yield
            except BaseException:
                with suppress(SQLAlchemyError, Refusal):  # on a full disk, this has to wait for room
                    _undo()
                raise
    except Timeout:
        raise Refusal("busy", _("Another import is under way. Try again shortly."), 503) from None


@contextmanager
def settled(book_id: int) -> Iterator[None]:
    """For reading a scorebook without the first half of an import."""
    if run(select(ImportBatch.id).filter_by(book_id=book_id).limit(1)).first():
        with alone():
            yield
    else:
        yield


def undo_interrupted() -> None:
    if run(select(ImportBatch.id).limit(1)).first():
        with suppress(Timeout, SQLAlchemyError, Refusal), _lock(0):
            _undo()


def recover(app: Flask) -> None:
    """At start-up, undo the import that a crash cut short."""
    with app.app_context():
        if is_needed():
            with suppress(SQLAlchemyError):  # a damaged database is reported by those who use it
                undo_interrupted()
            db.session.remove()
            db.engine.dispose()  # a server may fork next, and must not share its connections


def _undo() -> None:
    db.session.rollback()
    for batch in run(select(ImportBatch.__table__).order_by(ImportBatch.id.desc())).all():
        with writing(batch.book_id):
            if batch.kind == "matches":
                run(
                    delete(Match)
                    .filter_by(book_id=batch.book_id)
                    .where(Match.id.between(batch.first_id, batch.last_id))
                )
            else:
                _delete_unused_players(batch.book_id, batch.first_id, batch.last_id)
            run(delete(ImportBatch).filter_by(id=batch.id))
        pause()


def _delete_unused_players(book_id: int, first_id: int, last_id: int) -> None:
    seats = (Match.player0_id, Match.player1_id, OpeningTally.player0_id, OpeningTally.player1_id)
    unused = [~exists().where(seat == Player.id) for seat in seats]
    run(delete(Player).filter_by(book_id=book_id).where(Player.id.between(first_id, last_id), *unused))
