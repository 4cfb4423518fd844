"""The connection to SQLite or PostgreSQL, and the transaction that every write uses."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, CursorResult, Executable, MetaData, event, exc, make_url, text
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.orm import DeclarativeBase
from sqlalchemy.pool import ConnectionPoolEntry

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.config import StartError, cannot_write_in, create_once
from marquoir.storage import damage

LOCK_SECONDS = 5  # how long a write waits for its turn before it is refused; phones then send it again


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )


db = SQLAlchemy(model_class=Base)

# Writers that wait for SQLite's file lock sleep in growing steps; queueing here is far quicker.
_sqlite_writer = threading.Lock()
_OPENED = "marquoir.opened_file"
_LOCK_BOOK = text("SELECT 1 FROM scorebooks WHERE id = :id FOR UPDATE")
_LOCK_BOOK_AT_ONCE = text(f"{_LOCK_BOOK} NOWAIT")
_BYTES_USED = {
    "sqlite": text(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count(), pragma_freelist_count(), pragma_page_size()"
    ),
    "postgresql": text(
        "SELECT sum(pg_total_relation_size(oid)) FROM pg_class"
        " WHERE relkind = 'r' AND relnamespace = (SELECT relnamespace FROM pg_class"
        " WHERE oid = 'scorebooks'::regclass)"
    ),
}


def run(statement: Executable, /, **values: object) -> CursorResult[*tuple[Any, ...]]:
    return db.session.connection().execute(statement, values)


def run_many(statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        db.session.connection().execute(statement, rows)


def bytes_used() -> int:
    return int(run(_BYTES_USED[db.engine.dialect.name]).scalar_one())


@contextmanager
def _turn_to_write(wait: bool) -> Iterator[None]:
    if not _sqlite_writer.acquire(timeout=LOCK_SECONDS if wait else 0):
        raise exc.TimeoutError("another write is taking too long")
    try:
        yield
    finally:
        _sqlite_writer.release()


@contextmanager
def _waiting_at_most(connection: Connection, milliseconds: int) -> Iterator[None]:
    usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
    connection.exec_driver_sql(f"PRAGMA busy_timeout={milliseconds}").close()
    try:
        yield
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={usual}").close()


def _require_same_file(connection: Connection) -> None:
    """SQLite would go on writing to a file that was deleted or replaced, and those scores would vanish."""
    if _OPENED in connection.info:
        path, opened = connection.info[_OPENED]
        if damage.identity(path) != opened:
            damage.record(path)
            raise damage.refusal()


@dataclass
class Transaction:
    """It begins, and takes its lock, only when something is about to be written."""

    _until_the_end: ExitStack
    has_begun: bool = False
    book_id: int | None = None  # of the scorebook last written to

    def lock(self, book_id: int | None, wait: bool) -> None:
        if damage.is_found():
            raise damage.refusal()
        if not self.has_begun:
            self._until_the_end.enter_context(_committed_or_rolled_back(wait))
            self.has_begun = True
        connection = db.session.connection()
        if book_id is not None and connection.dialect.name != "sqlite":
            connection.execute(_LOCK_BOOK if wait else _LOCK_BOOK_AT_ONCE, {"id": book_id})
        self.book_id = book_id or self.book_id


@contextmanager
def _committed_or_rolled_back(wait: bool) -> Iterator[None]:
    connection = db.session.connection()
    on_sqlite = connection.dialect.name == "sqlite"
    with _turn_to_write(wait) if on_sqlite else nullcontext():
        try:
            if on_sqlite:
                _require_same_file(connection)
                with nullcontext() if wait else _waiting_at_most(connection, 0):
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise


@contextmanager
def one_transaction() -> Iterator[Transaction]:
    """All the `writing` blocks inside are stored together when it ends, or not at all."""
    with ExitStack() as until_the_end:
        transaction = db.session.info["transaction"] = Transaction(until_the_end)
        until_the_end.callback(db.session.info.pop, "transaction")
        yield transaction


@contextmanager
def writing(book_id: int | None, wait: bool = True) -> Iterator[None]:
    """A block during which nobody else writes to that scorebook. If it fails, it has written nothing.

    It is durable once left, unless it is part of a larger transaction. With `wait` false it fails at once
    if somebody is writing, for a write that must not hold up a page.
    """
    if larger := db.session.info.get("transaction"):
        larger.lock(book_id, wait)
        with db.session.begin_nested():
            yield
        db.session.expire_all()  # as a commit does
    else:
        with one_transaction() as transaction:
            transaction.lock(book_id, wait)
            yield


def empty_log() -> None:
    """Move the latest scores from SQLite's log to the main file, which is the one that people copy.

    That also rids both of what was deleted. It takes the writers' turn, because up to 3.51.2 SQLite can lose
    a write made beside a checkpoint. A long reader, such as an export, leaves the rest for next time.
    """
    if sqlite_file() and not damage.is_found():
        with (
            suppress(exc.TimeoutError, Refusal),
            db.engine.connect() as connection,
            _turn_to_write(wait=True),
        ):
            _require_same_file(connection)
            with _waiting_at_most(connection, 50):
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()


def sqlite_file_of(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:") or "uri" in url.query:
        return None
    return Path(str(url.database))


def sqlite_file() -> Path | None:
    """The application's database, unless it is on PostgreSQL or in memory."""
    return sqlite_file_of(db.engine.url)


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Without `fullfsync`, macOS leaves a commit in the drive's cache.
    durable = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON")
    for pragma in (*durable, "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}").close()


def _set_up_postgres(connection: DBAPIConnection, _record: object) -> None:
    with closing(connection.cursor()) as cursor:
        cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    connection.commit()


def _start_empty(path: Path) -> None:
    """With a header from the start, a file of no bytes can only mean that something emptied it."""
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=WAL").close()


def _open_file(app: Flask, path: Path) -> None:
    """Create the file, or make sure that it is sound."""

    @event.listens_for(db.engine, "connect")
    def note_the_file(_connection: object, record: ConnectionPoolEntry) -> None:
        record.info[_OPENED] = (path, damage.identity(path))

    try:
        if not path.exists() and (warning := damage.rescue_copy(path)):
            app.logger.warning(warning)
        create_once(path, _start_empty)
        damage.require_sound_file(path)
    except (OSError, sqlite3.Error) as error:
        raise cannot_write_in(path.parent, error) from error


def init_app(app: Flask) -> None:
    url = make_url(app.config["SQLALCHEMY_DATABASE_URI"])
    on_sqlite = url.get_backend_name() == "sqlite"
    options = {
        "hide_parameters": True,  # they may be keys
        "pool_pre_ping": not on_sqlite,
        "connect_args": {"timeout": LOCK_SECONDS} if on_sqlite else {"connect_timeout": 5},
    }
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = options | app.config.get("SQLALCHEMY_ENGINE_OPTIONS", {})
    try:
        db.init_app(app)
    except ImportError as error:
        if url.get_driver_name() == "psycopg":
            message = _("PostgreSQL needs Marquoir to be installed with its “postgres” extra.")
        else:
            message = _("MARQUOIR_DATABASE_URL must look like postgresql://user:password@host/database.")
        raise StartError(message) from error
    with app.app_context():
        event.listen(db.engine, "connect", _set_up_sqlite if on_sqlite else _set_up_postgres)
        if path := sqlite_file():
            _open_file(app, path)
