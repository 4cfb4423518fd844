"""Alembic's entry point, for the migration at start and for `flask db` alike."""

from alembic import context
from sqlalchemy import Connection

from marquoir.storage.database import db


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=db.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    migrate(context.config.attributes["connection"])
else:
    with db.engine.begin() as own:
        if own.dialect.name == "sqlite":
            own.exec_driver_sql("PRAGMA foreign_keys=OFF")  # see marquoir.storage.schema
        migrate(own)
