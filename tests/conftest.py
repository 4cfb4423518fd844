import os
import secrets
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import create_engine, make_url
from werkzeug.routing import Rule

from marquoir import create_app
from marquoir.storage.database import db
from tests.clients import INSTALLED, SERVE, Phone, Program
from tools.harness import Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

POSTGRES = os.environ.get("MARQUOIR_TEST_POSTGRES")


def pytest_generate_tests(metafunc):
    if POSTGRES and metafunc.definition.get_closest_marker("databases") and "setup" in metafunc.fixturenames:
        metafunc.parametrize("setup", ["sqlite", "postgres"], indirect=True)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"make_server", "browser"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if "tab" in item.fixturenames:  # WebKit and Firefox take long to start
            item.add_marker(pytest.mark.thorough)


def pytest_terminal_summary(terminalreporter):
    if any("No Chromium" in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line("THE BROWSER TESTS WERE SKIPPED: no Chromium could be had.", red=True)


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("MARQUOIR_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def setup(request, tmp_path):
    """The settings of an empty installation. On PostgreSQL, each test has a schema of its own."""
    found = {"MARQUOIR_DATA": str(tmp_path / "data")}
    if getattr(request, "param", "sqlite") == "sqlite":
        yield found
        return
    url, schema = make_url(POSTGRES).set(drivername="postgresql+psycopg"), f"test_{secrets.token_hex(6)}"
    admin = create_engine(url, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        own = url.update_query_dict({"options": f"-csearch_path={schema}"})
        yield {**found, "MARQUOIR_DATABASE_URL": own.render_as_string(hide_password=False)}
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    admin.dispose()


@pytest.fixture(scope="session")
def compiled_templates(pytestconfig):
    """Each test has its own application, and compiling its templates again would take most of its time."""
    return FileSystemBytecodeCache(pytestconfig.cache.mkdir("templates"))


@pytest.fixture
def make_app(setup, compiled_templates):
    made = []

    def make(**others):
        made.append(create_app({"TESTING": True, **setup, **others}))
        made[-1].jinja_env.bytecode_cache = compiled_templates
        return made[-1]

    yield make
    for app in made:
        with app.app_context():
            db.engine.dispose()


@pytest.fixture(scope="session", autouse=True)
def _compiled_routes():
    """Werkzeug compiles two functions for each route. They depend on its text alone, so compile them once."""
    compile_builder, compiled = Rule._compile_builder, {}

    def compile_once(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with patch.object(Rule, "_compile_builder", compile_once):
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying it is quicker than migrating a new one."""
    folder = tmp_path_factory.mktemp("empty")
    url = f"sqlite:///{folder / 'marquoir.sqlite'}"
    with create_app({"MARQUOIR_DATA": str(folder), "MARQUOIR_DATABASE_URL": url}).app_context():
        db.engine.dispose()
    return folder / "marquoir.sqlite"


@pytest.fixture
def migrated(setup, empty_database):
    folder = Path(setup["MARQUOIR_DATA"])
    if "MARQUOIR_DATABASE_URL" not in setup and not folder.exists():
        folder.mkdir(mode=0o700)
        shutil.copy(empty_database, folder)


@pytest.fixture
def app(make_app, migrated):
    return make_app()


@pytest.fixture
def api(app):
    return Program(app)


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def make_server(setup, tmp_path):
    started = []

    def make(**others):
        settings = {name: value for name, value in setup.items() if name != "MARQUOIR_DATA"}
        server = Server(tmp_path / "data", {**settings, **others}, SERVE)
        started.append(server.start())
        return server

    yield make
    for server in started:
        server.kill()


@pytest.fixture
def server(make_server, request):
    if not INSTALLED:  # an installed copy must show that it has its migrations
        request.getfixturevalue("migrated")
    return make_server()
