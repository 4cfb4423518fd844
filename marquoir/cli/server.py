"""Serve the application with waitress, until a signal asks it to stop."""

import errno
import gc
import logging
import signal
import sys
import threading
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments

from marquoir.cli import connections, greeting
from marquoir.cli.lanes import Lanes
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.storage import upkeep

_MOST_CONNECTIONS = 900
_OTHER_FILES = 100  # the database, uploads and static files need descriptors too
_SECONDS_TO_FINISH = 10
# Each turn goes through every connection. In a crowd, a short wait lets one turn serve several requests.
_CROWD, _GATHERING_SECONDS = 100, 0.005


def connection_limit() -> int:
    """As many connections as the system lets this process have. macOS starts it with 256 files."""
    if sys.platform == "win32":
        return 500  # select() takes 512 sockets there
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _MOST_CONNECTIONS + _OTHER_FILES
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
        return min(_MOST_CONNECTIONS, max(allowed - _OTHER_FILES, allowed // 2))
    return _MOST_CONNECTIONS


def _settings(app: Flask, host: str, port: int) -> Adjustments:
    sizes = [getattr(view, "body_bytes", 0) for view in app.view_functions.values()]
    return Adjustments(
        host=host,
        port=port,
        connection_limit=connection_limit(),
        max_request_header_size=64 * 1024,
        # Above the application's own limits, so that its translated refusal is the one seen.
        max_request_body_size=4 * max(*sizes, app.config["MAX_CONTENT_LENGTH"]),
        recv_bytes=64 * 1024,
        # Replies wait in memory, where a full disk cannot stop an export, and never hold a thread.
        outbuf_overflow=sys.maxsize,
        outbuf_high_watermark=256 * 2**20,
        clear_untrusted_proxy_headers=not app.config["MARQUOIR_PROXIES"],
    )


class Server:
    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._sockets: dict[int, Any] = {}
        self._stopping = threading.Event()
        self._lanes = Lanes(app)
        try:
            settings = _settings(app, host, port)
            self._listeners = [
                connections.Listener(app, settings, address, self._sockets, self._lanes)
                for address in settings.listen
            ]
        except (OSError, ValueError) as error:
            self._close()
            raise _cannot_listen(host, port, error) from error
        self._limit = settings.connection_limit
        self._next_inventory = 0.0
        self.port = int(self._listeners[0].effective_port)

    def stop(self, *_signal: object) -> None:
        if not self._stopping.is_set():
            self._stopping.set()
            self._listeners[0].pull_trigger()

    def run(self) -> None:
        """Serve until `stop`, then finish the replies that are under way."""
        while not self._stopping.is_set():
            self._exchange(timeout=1)
        for listener in self._listeners:
            listener.accepting = False
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        while time.monotonic() < deadline and any(each.is_busy for each in connections.among(self._sockets)):
            self._exchange(timeout=0.05)
        self._close()

    def _exchange(self, timeout: float) -> None:
        """Read and write what is ready. Only between two such turns can a connection be closed safely."""
        if len(self._sockets) >= self._limit:
            connections.free_a_place(connections.among(self._sockets))
        if self._next_inventory <= time.monotonic():
            self._next_inventory = time.monotonic() + 1
            connections.bound_what_is_held(connections.among(self._sockets))
        before = len(self._sockets)
        wasyncore.loop(timeout, use_poll=True, map=self._sockets, count=1)
        is_accepting = len(self._sockets) > before  # a turn takes one newcomer, and more may be waiting
        if before > _CROWD and not is_accepting:
            time.sleep(_GATHERING_SECONDS)

    def _close(self) -> None:
        self._lanes.close()
        wasyncore.close_all(self._sockets)


def _cannot_listen(host: str, port: int, error: Exception) -> StartError:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return StartError(_("Port %(port)s is already in use. Choose another with --port.", port=port))
    address = f"{host}:{port}"
    return StartError(_("Cannot listen on %(address)s: %(cause)s", address=address, cause=error))


def _stop_on_signals(server: Server) -> None:
    """Ctrl+C, a service manager, a closed terminal, and Ctrl+Break on Windows."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # `nohup` asks to outlive the terminal
            signal.signal(number, server.stop)


def serve(app: Flask, host: str, port: int, may_open_browser: bool) -> None:
    logging.basicConfig(level=logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    app.logger.propagate = not app.logger.handlers  # or each line would be written twice
    # A tap needs the interpreter back dozens of times, and by default an import keeps it 5 ms each time.
    sys.setswitchinterval(0.001)
    # Everyone waits while the collector runs. Spare it the imported code, and most of an export's rows.
    gc.freeze()
    gc.set_threshold(20_000)
    server = Server(app, host, port)
    _stop_on_signals(server)
    greeting.announce(app, host, server.port, may_open_browser)
    with upkeep.of(app).in_background():
        server.run()
