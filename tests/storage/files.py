"""Ways to close a SQLite database, look inside it and damage it."""

import sqlite3
from contextlib import closing

from marquoir.storage.database import db, sqlite_file


def close(app):
    """Leave the database as a stopped server does, and return its path."""
    with app.app_context():
        db.engine.dispose()
        return sqlite_file()


def count(path, table):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def spoil_an_index(path):
    """Every page stays well formed, but the index of the scorebooks' keys no longer finds the first."""
    with closing(sqlite3.connect(path)) as connection:
        [(size,)] = connection.execute("PRAGMA page_size")
        [(page,)] = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = 'scorebooks'"
        )
        [(key,)] = connection.execute("SELECT key FROM scorebooks LIMIT 1")
    data = bytearray(path.read_bytes())
    data[data.index(key.encode(), (page - 1) * size) + 25] ^= 1
    path.write_bytes(data)


def zero_a_page(path, table="rounds"):
    with closing(sqlite3.connect(path)) as connection:
        [(size,)] = connection.execute("PRAGMA page_size")
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
