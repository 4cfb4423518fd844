"""Serve the application with waitress, and say where."""

import errno
import logging
import sys

import click
import segno
from flask import Flask
from waitress.server import create_server

from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.scores import books
from marquoir.web import network
from marquoir.web.limits import UPLOAD_BYTES


def serve(app: Flask, host: str, port: int) -> None:
    logging.basicConfig(level=logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=4,
            connection_limit=500 if sys.platform == "win32" else 900,  # under the usual descriptor limits
            asyncore_use_poll=True,
            # Above the application's own limit, so that its translated refusal is the one seen.
            max_request_body_size=UPLOAD_BYTES * 2,
            clear_untrusted_proxy_headers=not app.config["MARQUOIR_PROXIES"],
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port %(port)s is already in use. Choose another with --port.", port=port)
        else:
            address = f"{host}:{port}"
            message = _("Cannot listen on %(address)s: %(cause)s", address=address, cause=error)
        raise StartError(message) from error
    announce(app, host, int(getattr(server, "effective_port", port)))
    server.run()


def announce(app: Flask, host: str, port: int) -> None:
    on_lan = host == "0.0.0.0"
    name = "127.0.0.1" if on_lan else f"[{host}]" if ":" in host else host
    url = f"http://{name}:{port}/"
    click.echo(_("Marquoir is running at %(url)s (Ctrl+C stops it).", url=url))
    if not on_lan:
        return
    app.config["MARQUOIR_LAN_PORT"] = port
    origins = [f"http://{address}:{port}" for address in network.lan_addresses()]
    if not origins:
        click.echo(_("This computer is on no network yet, so phones cannot reach it."))
        return
    urls = ", ".join(f"{origin}/" for origin in origins)
    click.echo(_("It is open to every phone on your home network: %(urls)s", urls=urls))
    if sys.stdout.isatty():  # a key never goes to a log
        with app.app_context():
            first = books.first()
        segno.make(origins[0] + (first.link if first else "/"), micro=False).terminal(compact=True, border=2)
        click.echo(
            _("This code opens the first scorebook: whoever scans it can see and change all of it.")
            if first
            else _("Scan this code with a phone to start.")
        )
