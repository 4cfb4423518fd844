"""Assembling the application: the caller's settings win, and a start loads only what it needs."""

import subprocess
import sys

import pytest

from marquoir.storage.database import db
from tests.clients import Phone, Program


def test_the_callers_engine_options_are_used(make_app):
    with make_app(SQLALCHEMY_ENGINE_OPTIONS={"pool_size": 3}).app_context():
        assert db.engine.pool.size() == 3
        assert db.engine.hide_parameters


@pytest.mark.parametrize(("limit", "status"), [(50, 413), (200_000, 201)])
def test_the_callers_largest_body_is_used(make_app, limit, status):
    api = Program(make_app(MAX_CONTENT_LENGTH=limit))
    body = {"players": ["Léa", "Tom"], "padding": " " * (limit // 2 + 50)}
    assert api.ask("POST", "/api/matches", body).status_code == status


def test_the_callers_cookie_name_is_used(make_app):
    phone = Phone(make_app(SESSION_COOKIE_NAME="ours"))
    phone.start()
    assert phone.client.get_cookie("ours")
    assert phone.client.get_cookie("marquoir_session") is None


@pytest.mark.slow
def test_a_start_on_a_current_database_imports_no_migrator_or_limiter(app, setup):
    start = f"import sys, marquoir; marquoir.create_app({setup!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", start], capture_output=True, text=True, check=True)
    assert {"flask", "alembic", "mako", "limits"} & set(loaded.stdout.split()) == {"flask"}
