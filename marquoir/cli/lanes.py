"""Which threads answer which request, so that what is slow never holds up what is quick.

Reading, writing and each slow view have their own. A locked database then delays only writes,
and an import, an export or a photo delays only the next of its kind.
"""

from typing import NamedTuple

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher
from werkzeug.exceptions import HTTPException


class Lane(NamedTuple):
    name: str
    threads: int
    longest_queue: int | None = None


READING = Lane("reading", threads=4)
WRITING = Lane("writing", threads=3, longest_queue=200)


class Route(NamedTuple):
    lane: Lane
    body_bytes: int | None  # the most that the view accepts


class Lanes:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._urls = app.url_map.bind("localhost")
        self._slow = {
            endpoint: Lane(endpoint, threads=1, longest_queue=8)  # one at a time also bounds the memory
            for endpoint, view in app.view_functions.items()
            if hasattr(view, "takes_long") or hasattr(view, "body_bytes")
        }
        self._workers = {lane: ThreadedTaskDispatcher() for lane in (READING, WRITING, *self._slow.values())}
        for lane, workers in self._workers.items():
            workers.set_thread_count(lane.threads)

    def route(self, method: str, path: str) -> Route:
        usual_size = self._app.config["MAX_CONTENT_LENGTH"]
        try:
            endpoint, _arguments = self._urls.match(path, method)
        except HTTPException:
            return Route(READING, usual_size)
        view = self._app.view_functions[endpoint]
        only_reads = method in ("GET", "HEAD", "OPTIONS")
        if hasattr(view, "takes_long") or (hasattr(view, "body_bytes") and not only_reads):
            return Route(self._slow[endpoint], getattr(view, "body_bytes", usual_size))
        return Route(READING if only_reads or hasattr(view, "stores_nothing") else WRITING, usual_size)

    def has_room(self, lane: Lane) -> bool:
        return lane.longest_queue is None or len(self._workers[lane].queue) < lane.longest_queue

    def add(self, lane: Lane, connection: HTTPChannel) -> None:
        self._workers[lane].add_task(connection)  # type: ignore[arg-type]

    def close(self) -> None:
        for workers in self._workers.values():
            workers.shutdown(timeout=1)
