"""Waitress, made to share its connections, memory and disk between visitors.

Left to itself, it stops accepting once its connections are taken, stores any body before the
application can refuse it, and hangs up or hangs when the disk is full.
"""

import socket
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from io import BytesIO
from typing import IO, Any

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import WSGITask

from marquoir.cli.lanes import READING, Lanes
from marquoir.web.limits import NO_ROOM

_BODY_IN_MEMORY = 128 * 1024
# What all connections together may hold up: uploads on the disk, and replies that nobody is reading.
UPLOADS_BYTES = 256 * 2**20
REPLIES_BYTES = 128 * 2**20


class _Body:
    """A request's body as it arrives. When it cannot be kept, the rest is still read, then dropped:
    a browser shows the refusal only once it has sent everything."""

    def __init__(self, limit: int | None, folder: str) -> None:
        self._limit = limit
        self._file: IO[bytes] = tempfile.SpooledTemporaryFile(_BODY_IN_MEMORY, dir=folder)  # noqa: SIM115
        self._received = 0
        self.kept = 0
        self.found_no_room = False

    def __len__(self) -> int:
        return self._received

    def append(self, data: bytes) -> None:
        self._received += len(data)
        if self._limit is not None and self._received > self._limit:
            self.close()  # the application refuses it by its length
        elif not self.found_no_room:
            try:
                self._file.write(data)
                self._file.flush()
                self.kept = self._received
            except OSError:
                self.give_up()

    def give_up(self) -> None:
        self.found_no_room = True
        self.close()

    def getfile(self) -> IO[bytes]:
        if self._file.closed:
            return BytesIO()
        self._file.seek(0)
        return self._file

    def close(self) -> None:
        self.kept = 0
        with suppress(OSError):  # closing tries once more to write what the disk refused
            self._file.close()


class _Request(HTTPRequestParser):
    command: str  # type: ignore[assignment]
    path: str
    lane = READING
    body: _Body | None = None
    found_no_room = False

    def __init__(self, server: "Listener") -> None:
        super().__init__(server.adj)
        self._server = server

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self.lane, body_bytes = self._server.lanes.route(self.command.upper(), self.path)
        if self.body_rcv is not None:
            self.body = _Body(body_bytes, self._server.folder)
            self.body_rcv.buf = self.body  # type: ignore[assignment]


class _Task(WSGITask):
    request: _Request  # type: ignore[assignment]

    def get_environment(self) -> Any:
        environ: Any = super().get_environment()
        if self.request.found_no_room:
            environ[NO_ROOM] = True
        return environ


class Connection(HTTPChannel):
    task_class = _Task
    server: "Listener"
    request: _Request | None
    requests: list[_Request]

    def parser_class(self, _settings: Adjustments) -> _Request:  # type: ignore[override]
        return _Request(self.server)

    @property
    def is_busy(self) -> bool:
        """Whether a request is being answered, or its reply sent."""
        return bool(self.requests or self.total_outbufs_len)

    @property
    def arriving(self) -> _Body | None:
        return self.request.body if self.request else None

    def handle_close(self) -> None:
        if self.arriving is not None:
            self.arriving.close()
        super().handle_close()


class Listener(TcpWSGIServer):
    """One listening address. Those of a server share their `sockets`, and so their limits."""

    channel_class = Connection
    effective_port: str

    def __init__(
        self, app: Any, settings: Adjustments, address: Any, sockets: dict[int, Any], lanes: Lanes
    ) -> None:
        self.lanes, self.folder = lanes, app.config["MARQUOIR_DATA"]
        super().__init__(app, sockets, dispatcher=lanes, adj=settings, sockinfo=address)  # type: ignore[arg-type]

    def set_reuse_addr(self) -> None:
        if sys.platform == "win32":  # where reusing an address lets a second server take a port in use
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            super().set_reuse_addr()

    def add_task(self, connection: Connection) -> None:  # type: ignore[override]
        request = connection.requests[0]
        body_is_lost = request.body is not None and request.body.found_no_room
        request.found_no_room = body_is_lost or not self.lanes.has_room(request.lane)
        self.lanes.add(READING if request.found_no_room else request.lane, connection)


def among(sockets: dict[int, Any]) -> list[Connection]:
    return [each for each in sockets.values() if isinstance(each, Connection)]


def free_a_place(everyone: list[Connection]) -> None:
    """The address that holds the most connections gives up the one that it has used least recently."""
    held = Counter(each.addr[0] for each in everyone)
    if idle := [each for each in everyone if not each.requests]:
        min(idle, key=lambda each: (-held[each.addr[0]], each.last_activity)).handle_close()


def bound_what_is_held(everyone: list[Connection]) -> None:
    """Past the limits, drop the uploads and replies that have stood still the longest."""
    waiting = [each for each in everyone if not each.requests]
    uploads = sum(each.arriving.kept for each in waiting if each.arriving is not None)
    replies = sum(each.total_outbufs_len for each in waiting)
    for each in sorted(waiting, key=lambda each: each.last_activity):
        if replies > REPLIES_BYTES and each.total_outbufs_len:
            replies -= each.total_outbufs_len
            each.handle_close()
        elif uploads > UPLOADS_BYTES and (body := each.arriving) is not None:
            uploads -= body.kept
            body.give_up()
