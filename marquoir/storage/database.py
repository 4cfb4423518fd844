"""The connection to SQLite or PostgreSQL, and the transaction that every write uses."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import CursorResult, Executable, MetaData, event, make_url, text
from sqlalchemy.orm import DeclarativeBase

from marquoir.common.i18n import _
from marquoir.config import StartError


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
_LOCK_BOOK = text("SELECT 1 FROM scorebooks WHERE id = :id FOR UPDATE")


def run(statement: Executable, /, **values: object) -> CursorResult[*tuple[Any, ...]]:
    return db.session.connection().execute(statement, values)


def run_many(statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        db.session.connection().execute(statement, rows)


@contextmanager
def writing(book_id: int | None) -> Iterator[None]:
    """A transaction during which nobody else writes to that scorebook. It is durable once left."""
    connection = db.session.connection()
    on_sqlite = connection.dialect.name == "sqlite"
    with _sqlite_writer if on_sqlite else nullcontext():
        try:
            if on_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif book_id is not None:
                connection.execute(_LOCK_BOOK, {"id": book_id})
            yield
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise


def _set_pragmas(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}").close()


def init_app(app: Flask) -> None:
    on_sqlite = make_url(app.config["SQLALCHEMY_DATABASE_URI"]).get_backend_name() == "sqlite"
    options = {
        "hide_parameters": True,  # they may be keys
        "pool_pre_ping": not on_sqlite,
        "connect_args": {"timeout": 30} if on_sqlite else {"connect_timeout": 5},
    }
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = options | app.config.get("SQLALCHEMY_ENGINE_OPTIONS", {})
    try:
        db.init_app(app)
    except ImportError as error:
        raise StartError(_("PostgreSQL needs Marquoir to be installed with its “postgres” extra.")) from error
    if on_sqlite:
        with app.app_context():
            event.listen(db.engine, "connect", _set_pragmas)
