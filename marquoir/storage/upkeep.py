"""The chores that go on beside the requests, such as the daily copy.

`marquoir serve` does them in a thread of its own. Under another WSGI server, they follow a reply.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import cast

from flask import Flask, Response, current_app
from sqlalchemy import text

from marquoir.config import StartError
from marquoir.storage import backup, daily, damage
from marquoir.storage.database import db, empty_log, run, sqlite_file

_MINUTE = 60
_SECONDS_BETWEEN_LOOKS = 10


@dataclass
class _Chore:
    act: Callable[[], None]
    seconds: float
    due: float = 0


class Upkeep:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._chores: list[_Chore] = []
        self._working = threading.Lock()
        self._next_look = time.monotonic() + _MINUTE

    def every(self, seconds: float, act: Callable[[], None]) -> None:
        self._chores.append(_Chore(act, seconds))

    def do_what_is_due(self) -> None:
        with self._working:
            for chore in self._chores:
                if chore.due <= time.monotonic():
                    self._attempt(chore.act)
                    chore.due = time.monotonic() + chore.seconds

    def _attempt(self, act: Callable[[], None]) -> None:
        """A chore that fails is logged and tried again later: it must never stop the scoring."""
        with self._app.app_context():
            try:
                act()
            except StartError as error:
                self._app.logger.error(str(error))
            except Exception:
                self._app.logger.exception("A chore failed")

    def after_reply(self, response: Response) -> Response:
        if self._next_look <= time.monotonic():
            self._next_look = time.monotonic() + _MINUTE
            response.call_on_close(self.do_what_is_due)
        return response

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """Do the chores until the block ends, then leave the database as one file, freshly copied."""
        stopping = threading.Event()

        def work() -> None:
            self.do_what_is_due()
            while not stopping.wait(_SECONDS_BETWEEN_LOOKS):
                self._attempt(empty_log)  # only here: another server's processes could not take turns
                self.do_what_is_due()

        self._next_look = math.inf  # no reply need do them
        self._attempt(empty_log)  # after a crash; and an open connection is what keeps restores away
        thread = threading.Thread(target=work, name="upkeep")
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()
            self._attempt(lambda: _copy(renew_after=0))
            self._attempt(lambda: db.engine.dispose())


def of(app: Flask) -> Upkeep:
    return cast(Upkeep, app.extensions["marquoir.upkeep"])


def _copy(renew_after: float = 60 * _MINUTE) -> None:
    database, count = sqlite_file(), current_app.config["MARQUOIR_DAILY_COPIES"]
    if not (database and count) or damage.is_found():
        return
    if not (daily.copies(database) or run(text("SELECT 1 FROM scorebooks LIMIT 1")).all()):
        return  # a new installation
    try:
        daily.keep(database, count, renew_after)
    except backup.Unsound:
        damage.record(database)


def init_app(app: Flask) -> None:
    upkeep = app.extensions["marquoir.upkeep"] = Upkeep(app)
    upkeep.every(10 * _MINUTE, _copy)
    if not app.testing:
        app.after_request(upkeep.after_reply)
