"""A database that the first release wrote opens whole.

That release was driven through its pages and API. `release-0001.sql` is the dump of its SQLite file, and
`release-0001.json` holds the links that it handed out and what it answered. For PostgreSQL, the same rows
are put in the tables that its migration makes.
"""

import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, select, text

from marquoir.common import dates, paths
from marquoir.scores.models import Scorebook
from tests.clients import DATA, Phone

pytestmark = pytest.mark.databases

RELEASED = json.loads((DATA / "release-0001.json").read_text("utf-8"))


def copy_to_postgres(file, url):
    source, target = create_engine(f"sqlite:///{file}"), create_engine(url)
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(paths.MIGRATIONS))
        command.upgrade(config, "0001")
        tables = MetaData()
        tables.reflect(reading)
        for name in ("scorebooks", "players", "matches", "rounds", "taps"):
            table = tables.tables[name]
            writing.execute(insert(table), [row._asdict() for row in reading.execute(select(table))])
        counters = "SELECT name, seq FROM sqlite_sequence UNION SELECT 'players', max(id) FROM players"
        for name, last in reading.execute(text(counters)):
            writing.execute(text(f"SELECT setval('{name}_id_seq', {last})"))
    source.dispose()
    target.dispose()


@pytest.fixture
def upgraded(setup, make_app, monkeypatch):
    folder = Path(setup["MARQUOIR_DATA"])
    folder.mkdir()
    with closing(sqlite3.connect(folder / "marquoir.sqlite")) as connection:
        connection.executescript((DATA / "release-0001.sql").read_text("utf-8"))
        [deleted_at] = connection.execute("SELECT max(deleted_at) FROM matches").fetchone()
    if url := setup.get("MARQUOIR_DATABASE_URL"):
        copy_to_postgres(folder / "marquoir.sqlite", url)
    monkeypatch.setattr(dates, "now", lambda: datetime.fromisoformat(deleted_at) + timedelta(days=3))
    return make_app()


def test_everything_is_there_and_play_goes_on(upgraded):
    owner, guest = Phone(upgraded), Phone(upgraded)
    owner.get(RELEASED["scorebook_link"])
    for uid, answer in RELEASED["matches"].items():
        assert owner.match(uid) == answer

    before, after = RELEASED["export"], owner.get("/en/scorebook/export.json").json
    assert after["players"] == before["players"]
    assert after["house_rules"] == before["house_rules"]
    for old, new in zip(before["matches"], after["matches"], strict=True):
        assert {field: new[field] for field in old} == old

    assert RELEASED["deleted"] in owner.get("/en/history/deleted").text
    owner.post(f"/en/history/restore/{RELEASED['deleted']}")
    assert owner.match(RELEASED["deleted"])["score"] == [1, 1]

    rematch = RELEASED["rematch"]
    assert guest.get(RELEASED["match_link"]).request.path == f"/en/matches/{rematch}"

    def tap(token):
        body, headers = {"winner": 0, "token": token}, {"X-CSRFToken": guest.csrf}
        return guest.client.put(f"/api/matches/{rematch}/rounds/2", json=body, headers=headers).status_code

    assert tap(RELEASED["undone_token"]) == 200
    assert tap("new") == 201
    assert owner.match(owner.start("Léa", "Zoé", "1"))["score"] == [0, 1]

    with upgraded.app_context():
        assert Scorebook.create().id == 4  # the third was deleted, and its number is not given again
