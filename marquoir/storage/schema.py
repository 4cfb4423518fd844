"""Bring a database to this release's schema. Alembic is slow to import, and most starts do without it."""

import os
from pathlib import Path

from flask import Flask
from sqlalchemy import URL, Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from marquoir.common import paths
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.storage import backup, damage, database
from marquoir.storage.database import db

_POSTGRES_LOCK = 0x4D415251  # any number that all processes agree on
_POSTGRES_NO_PRIVILEGE = "42501"
_WAIT_MS = 300_000  # for another process that is migrating


def upgrade(app: Flask) -> None:
    if os.environ.get("FLASK_RUN_FROM_CLI"):  # `flask db`, which writes new migrations
        from flask_migrate import Migrate

        Migrate(app, db, directory=str(paths.MIGRATIONS))
    with app.app_context():
        try:
            with db.engine.connect() as connection:
                _upgrade(connection, copy_first=database.sqlite_file())
        except DBAPIError as error:
            raise _cannot_open(error) from error
        except backup.Unsound as error:
            raise StartError(damage.restore_instructions(error.path)) from error
        finally:
            if db.engine.url.database not in (None, "", ":memory:"):
                db.engine.dispose()  # its settings were changed, and a server may fork next


def upgrade_file(path: Path) -> None:
    """For a copy that is about to be restored."""
    with create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool).connect() as connection:
        _upgrade(connection, copy_first=None)


def _cannot_open(error: DBAPIError) -> StartError:
    if getattr(error.orig, "sqlstate", None) == _POSTGRES_NO_PRIVILEGE:
        url = db.engine.url
        command_line = f'ALTER DATABASE "{url.database}" OWNER TO "{url.username}";'
        return StartError(
            _("Marquoir’s user must own its database: as postgres, run: %(sql)s", sql=command_line)
        )
    cause = str(error.orig).partition("\n")[0]
    return StartError(_("Cannot open the database: %(cause)s", cause=cause))


def _revisions() -> list[str]:
    """Oldest first. The name of each migration's file begins with its revision."""
    return sorted(path.name.partition("_")[0] for path in paths.MIGRATIONS.glob("versions/[0-9]*.py"))


def _revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(paths.MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _upgrade(connection: Connection, copy_first: Path | None) -> None:
    """One transaction, under a lock: of processes that start together, one migrates and the rest wait."""
    on_sqlite = connection.dialect.name == "sqlite"
    if on_sqlite:
        # With foreign keys on, rebuilding a table would delete the rows that cascade from it.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql(f"PRAGMA busy_timeout={_WAIT_MS}").close()
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {_WAIT_MS}")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
    revision, known = _revision_of(connection), _revisions()
    if revision is not None and revision not in known:
        raise StartError(_("This database was written by a newer Marquoir. Upgrade Marquoir to open it."))
    if revision != known[-1]:
        if revision and copy_first:
            backup.copy(copy_first, copy_first.with_stem(f"{copy_first.stem}.schema-{revision}"))
        _migrate(connection)
    connection.commit()
    if on_sqlite:
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
