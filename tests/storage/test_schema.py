"""Released databases open whole. `data/schema-REVISION.sql` is a populated dump of each."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import exc, text

from marquoir.common import paths
from marquoir.config import StartError
from marquoir.scores.models import Scorebook
from marquoir.storage.database import db
from tests.clients import DATA, Phone

REVISIONS = sorted(path.name.partition("_")[0] for path in paths.MIGRATIONS.glob("versions/*.py"))
NEXT = f"""
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", "{REVISIONS[-1]}"
def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("scorebooks", recreate=recreate) as table:
        table.add_column(sa.Column("added", sa.Integer()))
"""


def load(revision, folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "marquoir.sqlite")) as connection:
        connection.executescript((DATA / f"schema-{revision}.sql").read_text("utf-8"))
        return connection.execute("SELECT key FROM scorebooks ORDER BY id").fetchone()[0]


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(ending=""):
        shutil.copytree(paths.MIGRATIONS, tmp_path / "migrations")
        (tmp_path / "migrations" / "versions" / "9999_next.py").write_text(NEXT + ending)
        monkeypatch.setattr(paths, "MIGRATIONS", tmp_path / "migrations")

    return install


@pytest.mark.parametrize("revision", REVISIONS)
def test_each_released_database_opens_whole(make_app, tmp_path, revision):
    key = load(revision, tmp_path / "data")
    phone = Phone(make_app())
    phone.get(f"/b?k={key}")
    released = Phone(make_app(MARQUOIR_DATA=tmp_path / "other"))
    released.import_((DATA / "export-1.json").read_bytes())
    exports = [each.get("/en/scorebook/export.json").json for each in (phone, released)]
    assert (exports[0], len(exports[0]["matches"])) == (exports[1], 5)


def test_what_the_second_revision_added_opens_whole(make_app, tmp_path):
    load("0002", tmp_path / "data")
    with make_app().app_context():
        book = Scorebook.every()[-1]
        copied, playing = book.matches_in_order()
        assert book.name == "La cuisine"
        assert book.opening_tally(book.player_named("Monique"), book.player_named("Jean-Pierre")) == (
            412,
            398,
        )
        assert copied.day.isoformat() == "2026-03-14"
        assert not copied.ordered
        assert playing.undone_winner == 1


@pytest.mark.databases
def test_the_migrations_give_the_models(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


@pytest.mark.databases
def test_a_migration_keeps_the_rows_and_its_database_is_refused_by_an_older_release(
    make_app, phone, next_release, monkeypatch, setup, tmp_path
):
    url = phone.start(rounds="01")
    released = paths.MIGRATIONS
    next_release()
    make_app()
    assert phone.match(url)["score"] == [1, 1]
    copies = list((tmp_path / "data").glob(f"marquoir.schema-{REVISIONS[-1]}.sqlite"))
    assert len(copies) == ("MARQUOIR_DATABASE_URL" not in setup)
    monkeypatch.setattr(paths, "MIGRATIONS", released)
    with pytest.raises(StartError, match="newer Marquoir"):
        make_app()


@pytest.mark.databases
def test_a_failed_migration_changes_nothing(app, make_app, next_release):
    next_release("    op.execute('SELECT missing FROM scorebooks')\n")
    with pytest.raises(StartError):
        make_app()
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


@pytest.mark.databases
@pytest.mark.parametrize(
    "change",
    [
        "rounds SET winner = 2",
        "matches SET target = 10",
        "matches SET player1_id = player0_id",
        "rounds SET match_id = 9",
    ],
)
def test_the_schema_itself_refuses_nonsense(app, api, change):
    api.start([0])
    with app.app_context(), pytest.raises(exc.IntegrityError):
        db.session.execute(text(f"UPDATE {change}"))


def test_sqlite_is_durable(app):
    with app.app_context():
        found = [
            db.session.scalar(text(f"PRAGMA {name}"))
            for name in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        ]
    assert found == ["wal", 2, 1, 1]
