"""Tell whoever started the server where it is, and show them a code for their phone."""

import os
import sys
import threading
import webbrowser

import click
import segno
from flask import Flask

from marquoir.common.i18n import _, language
from marquoir.hosting import welcome
from marquoir.web import network

_BLACK, _WHITE = 16, 231  # among a terminal's 256 colours, these two are the same in every theme
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def terminal_code(url: str) -> str:
    """A QR code in its own colours: in the terminal's, it would be inverted on half of them."""
    rows = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=2)]
    rows.append([0] * len(rows))  # a code has an odd number of rows, and a line of text shows two
    lines = [
        "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
    return "\n".join(click.style(line, fg=_BLACK, bg=_WHITE) for line in lines)


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    if "BROWSER" in os.environ:
        return True
    if "SSH_CONNECTION" in os.environ:
        return False
    return sys.platform in ("win32", "darwin") or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ


def announce(app: Flask, host: str, port: int, may_open_browser: bool) -> None:
    on_lan = host == "0.0.0.0"
    name = "127.0.0.1" if on_lan else f"[{host}]" if ":" in host else host
    url = f"http://{name}:{port}/"
    click.echo(_("Marquoir is running at %(url)s (Ctrl+C stops it).", url=url))
    # A key goes neither to a log nor, on a public site, to a host who is not one of its players.
    by_hand = sys.stdout.isatty() and not app.config["MARQUOIR_PROXIES"]
    if on_lan:
        app.config["MARQUOIR_LAN_PORT"] = port
        _announce_to_phones(app, port, with_code=by_hand)
    if by_hand and may_open_browser and _has_screen():
        page = f"{url}{language()}/welcome?ticket={welcome.issue_ticket(app)}"
        # In a thread, because some browsers keep the caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[page], name="browser", daemon=True).start()


def _announce_to_phones(app: Flask, port: int, with_code: bool) -> None:
    origins = [f"http://{address}:{port}" for address in network.lan_addresses()]
    if not origins:
        click.echo(_("This computer is on no network yet, so phones cannot reach it."))
        return
    urls = ", ".join(f"{origin}/" for origin in origins)
    click.echo(_("It is open to every phone on your home network: %(urls)s", urls=urls))
    if with_code:
        with app.app_context():
            link = welcome.first_link()
        click.echo(terminal_code(origins[0] + (link or "/")))
        click.echo(
            _("This code opens the first scorebook: whoever scans it can see and change all of it.")
            if link
            else _("Scan this code with a phone to start.")
        )
