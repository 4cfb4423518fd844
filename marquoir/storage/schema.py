"""Bring the database to this release's schema at start."""

from typing import cast

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from marquoir.common import paths
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.storage import backup, damage, database
from marquoir.storage.database import db

_POSTGRES_LOCK = 0x4D415251  # any number that all processes agree on
_POSTGRES_NO_PRIVILEGE = "42501"
_WAIT_MS = 300_000  # for another process that is migrating


def require_known(revision: str | None) -> None:
    known = {script.revision for script in ScriptDirectory(str(paths.MIGRATIONS)).walk_revisions()}
    if revision is not None and revision not in known:
        raise StartError(_("This database was written by a newer Marquoir. Upgrade Marquoir to open it."))


def upgrade(app: Flask) -> None:
    migrate = Migrate(app, db, directory=str(paths.MIGRATIONS))
    with app.app_context():
        try:
            with db.engine.connect() as connection:
                _upgrade(migrate, connection)
        except DBAPIError as error:
            raise _cannot_open(error) from error
        except backup.Unsound as error:
            raise StartError(damage.way_out(error.path)) from error
        finally:
            if db.engine.url.database not in (None, "", ":memory:"):
                db.engine.dispose()  # its settings were changed, and a server may fork next


def _cannot_open(error: DBAPIError) -> StartError:
    if getattr(error.orig, "sqlstate", None) == _POSTGRES_NO_PRIVILEGE:
        url = db.engine.url
        command_line = f'ALTER DATABASE "{url.database}" OWNER TO "{url.username}";'
        return StartError(
            _("Marquoir’s user must own its database: as postgres, run: %(sql)s", sql=command_line)
        )
    cause = str(error.orig).partition("\n")[0]
    return StartError(_("Cannot open the database: %(cause)s", cause=cause))


def _upgrade(migrate: Migrate, connection: Connection) -> None:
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
    config = cast(Config, migrate.get_config())
    revision = MigrationContext.configure(connection).get_current_revision()
    require_known(revision)
    if revision != ScriptDirectory.from_config(config).get_current_head():
        if revision and (path := database.sqlite_file()):
            backup.copy(path, path.with_name(f"{path.stem}.schema-{revision}{path.suffix}"))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    connection.commit()
    if on_sqlite:
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
