"""Serve the application with waitress, until a signal asks it to stop."""

import errno
import gc
import logging
import signal
import socket
import sys

from flask import Flask
from waitress.server import create_server

from marquoir.cli import greeting
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.storage import upkeep
from marquoir.web import limits

_THREADS = 4  # with more, each poll costs more processor time
_THREADS_FOR_SLOW_VIEWS = _THREADS - 1
_MOST_CONNECTIONS = 900
_OTHER_FILES = 100  # the database, uploads and static files need descriptors too


def _connection_limit() -> int:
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


def _listen(host: str, port: int) -> socket.socket:
    """Waitress's own socket would, on Windows, let a second server take a port that is in use."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port %(port)s is already in use. Choose another with --port.", port=port)
        else:
            address = f"{host}:{port}"
            message = _("Cannot listen on %(address)s: %(cause)s", address=address, cause=error)
        raise StartError(message) from error


def _stop_on_signals() -> None:
    """Ctrl+C, a service manager, a closed terminal, and Ctrl+Break on Windows."""
    numbers = [getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
    # `nohup` asks to outlive the terminal, by having its signal ignored.
    heeded = [number for number in numbers if number and signal.getsignal(number) != signal.SIG_IGN]

    def stop(*_signal: object) -> None:
        for number in heeded:
            signal.signal(number, lambda *_signal: None)  # a second one must not cut the last copy short
        sys.exit(0)  # waitress catches this, and gives the requests under way five seconds

    for number in heeded:
        signal.signal(number, stop)


def serve(app: Flask, host: str, port: int, may_open_browser: bool) -> None:
    logging.basicConfig(level=logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    app.logger.propagate = not app.logger.handlers  # or each line would be written twice
    sys.setswitchinterval(0.001)  # release the GIL sooner during imports
    gc.freeze()  # every request waits while the collector runs, so spare it the imported code
    limits.queue_slow_views(app, _THREADS_FOR_SLOW_VIEWS)
    sizes = [getattr(view, "body_bytes", 0) for view in app.view_functions.values()]
    with _listen(host, port) as listener:
        server = create_server(
            app,
            sockets=[listener],
            threads=_THREADS,
            connection_limit=_connection_limit(),
            asyncore_use_poll=True,
            ident="",  # no Server header
            max_request_header_size=64 * 1024,
            # Above the application's own limits, so that its translated refusal is the one seen.
            max_request_body_size=2 * max(*sizes, app.config["MAX_CONTENT_LENGTH"]),
            recv_bytes=64 * 1024,
            # Replies wait in memory, where a full disk cannot stop an export, and never hold a thread.
            outbuf_overflow=sys.maxsize,
            outbuf_high_watermark=256 * 2**20,
            clear_untrusted_proxy_headers=not app.config["MARQUOIR_PROXIES"],
        )
        with upkeep.of(app).in_background():
            _stop_on_signals()
            greeting.announce(app, host, listener.getsockname()[1], may_open_browser)
            server.run()
