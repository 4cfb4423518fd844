import pytest
from sqlalchemy import create_engine, make_url

from marquoir import config
from marquoir.common import i18n
from marquoir.config import StartError
from tests.conftest import POSTGRES


def test_an_address_that_names_psycopg2_is_served_by_its_successor(setup, monkeypatch):
    monkeypatch.setattr(config, "find_spec", lambda _name: None)
    found = config.load({**setup, "MARQUOIR_DATABASE_URL": "postgresql+psycopg2://ana@127.0.0.1/scores"})
    assert str(found["SQLALCHEMY_DATABASE_URI"]) == "postgresql+psycopg://ana@127.0.0.1/scores"


@pytest.mark.parametrize("scheme", ["mysql", "postgresql+unknown", "postgresql+asyncpg", "no scheme"])
def test_another_driver_is_told_what_the_address_should_be(setup, scheme):
    with i18n.standalone(), pytest.raises(StartError, match="must look like postgresql://"):
        config.load({**setup, "MARQUOIR_DATABASE_URL": f"{scheme}://ana@127.0.0.1/scores"})


@pytest.mark.parametrize("value", ["-1", "many", "1.5", "9" * 20])
def test_a_setting_that_is_not_a_number_is_named(make_app, value):
    with pytest.raises(StartError, match="MARQUOIR_STORAGE_MB must be a whole number"):
        make_app(MARQUOIR_STORAGE_MB=value)


@pytest.mark.slow
@pytest.mark.skipif(not POSTGRES, reason="MARQUOIR_TEST_POSTGRES names no server")
def test_a_user_who_does_not_own_the_database_is_given_the_command_that_mends_it(make_app, tmp_path):
    url = make_url(POSTGRES).set(drivername="postgresql+psycopg")
    name = f"test_owner_{abs(hash(tmp_path))}"
    own = url.set(username=name, password=name, database=name).render_as_string(hide_password=False)
    admin = create_engine(url, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE USER {name} PASSWORD '{name}'")
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            with pytest.raises(StartError, match="must own its database") as refused:
                make_app(MARQUOIR_DATABASE_URL=own)
            connection.exec_driver_sql(str(refused.value).partition("run: ")[2])
            assert make_app(MARQUOIR_DATABASE_URL=own).test_client().get("/healthz").status_code == 200
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
            connection.exec_driver_sql(f"DROP USER {name}")
    admin.dispose()
