"""The open database that most commands need."""

from collections.abc import Iterator
from contextlib import contextmanager

from marquoir import create_app
from marquoir.storage.database import db


@contextmanager
def database() -> Iterator[None]:
    with create_app().app_context():
        try:
            yield
        finally:
            db.session.remove()
            db.engine.dispose()
