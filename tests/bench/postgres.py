"""The club of `load`, on two server processes that share a PostgreSQL database."""

import os
import secrets
from contextlib import contextmanager

from sqlalchemy import create_engine, make_url

from tests.bench import load
from tools.harness import Server

TITLE = f"{load.TABLES} tables on PostgreSQL, two processes"


@contextmanager
def empty_schema(address):
    url, schema = make_url(address).set(drivername="postgresql+psycopg"), f"bench_{secrets.token_hex(6)}"
    admin = create_engine(url, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        try:
            own = url.update_query_dict({"options": f"-csearch_path={schema}"})
            yield own.render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    admin.dispose()


def measure(folder):
    address = os.environ.get("MARQUOIR_TEST_POSTGRES")
    if not address:
        return [(TITLE, "not run: MARQUOIR_TEST_POSTGRES names no server", "", None)]
    with empty_schema(address) as url:
        settings = {"MARQUOIR_DATABASE_URL": url}
        with Server(folder, settings) as first, Server(folder, settings) as second:
            return load.club([first, second], TITLE, has_p99_goal=False)
