"""Scorebooks and the keys that open them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError
from werkzeug.exceptions import NotFound

from marquoir.scores import ids
from marquoir.scores.models import Match, Scorebook
from marquoir.storage.database import run, writing

_BOOKS = select(Scorebook.id, Scorebook.key, Scorebook.house_rules).order_by(Scorebook.id)


class Book(NamedTuple):
    id: int
    key: str
    house_rules: str | None

    @property
    def link(self) -> str:
        # In the query, not the path: Flask and waitress log paths only.
        return f"/b?k={self.key}"


def every() -> list[Book]:
    return [Book(*row) for row in run(_BOOKS)]


def first() -> Book | None:
    row = run(_BOOKS.limit(1)).first()
    return Book(*row) if row else None


def opened_by(keys: Sequence[str]) -> list[Book]:
    """The scorebooks that these keys open, in the order of the keys."""
    if not keys:
        return []
    found = {row.key: Book(*row) for row in run(_BOOKS.where(Scorebook.key.in_(keys)))}
    return [found[key] for key in keys if key in found]


def create(key: str | None = None) -> Book:
    """A new scorebook. Giving the same key twice gives the same one."""
    key = key or ids.new_key()
    try:
        with writing(None):
            run(insert(Scorebook).values(key=key))
    except IntegrityError:
        pass
    return opened_by([key])[0]


def renew(book: Book) -> Book:
    renewed = book._replace(key=ids.new_key())
    with writing(book.id):
        run(update(Scorebook).where(Scorebook.id == book.id).values(key=renewed.key))
    return renewed


def set_house_rules(book: Book, notation: str) -> None:
    with writing(book.id):
        run(update(Scorebook).where(Scorebook.id == book.id).values(house_rules=notation))


def erase(book: Book) -> None:
    with writing(book.id):
        run(delete(Match).where(Match.book_id == book.id))
        run(delete(Scorebook).where(Scorebook.id == book.id))


def require(book_id: int) -> None:
    """Call it once writing: another phone may have deleted the scorebook since the access check."""
    if not run(select(Scorebook.id).filter_by(id=book_id)).first():
        raise NotFound
