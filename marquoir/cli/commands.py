"""The `marquoir` command."""

import io
import json
import sys
from typing import Any

import click
from sqlalchemy import exc

from marquoir import create_app
from marquoir.checker import requests
from marquoir.cli import backups, photo, server, transfer
from marquoir.cli.context import database
from marquoir.common import i18n
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.config import StartError
from marquoir.scores.models import Scorebook
from marquoir.web import network
from marquoir.web.errors import as_json, storage_refusal


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Speak the terminal's language, and end on one line rather than a traceback."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # names come in any script, and terminals do not
        with i18n.standalone():
            try:
                return super().invoke(ctx)
            except (StartError, Refusal) as error:
                message = str(error)
            except (exc.OperationalError, exc.TimeoutError):
                message = storage_refusal().message
        click.echo(message, err=True)
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands)
@click.version_option(package_name="marquoir")
def main() -> None:
    """Score keeper, rule book and referee for Russian Bank."""


@main.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Listen on every interface, for phones on the home network.")
@click.option("--no-browser", is_flag=True, help="Do not open the welcome page on this computer.")
def serve(host: str | None, port: int, lan: bool, no_browser: bool) -> None:
    """Migrate the database, then serve the app."""
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    server.serve(create_app(), host, port, may_open_browser=not no_browser)


@main.command()
@click.option("--url", help="Where the app is served, if not on this machine's port 8000.")
def scorebooks(url: str | None) -> None:
    """List the scorebooks with their players and links."""
    hosts = ["127.0.0.1", *network.lan_addresses()[:1]]
    origins = [url.rstrip("/")] if url else [f"http://{host}:8000" for host in hosts]
    with database():
        found = Scorebook.every()
        for book in found:
            names = ", ".join(player.name for player in book.listed_players())
            click.echo(f"{book.id}\t{names}")
            for origin in origins:
                click.echo(f"\t{origin}{book.link}")
        if not found:
            click.echo(_("There is no scorebook yet. The first match makes one."))


@main.command()
def check() -> None:
    """Judge moves: one JSON request a line on standard input, one answer a line."""
    failed = False
    for line in filter(bytes.strip, sys.stdin.buffer):
        try:
            answer = requests.answer(line)
        except Refusal as refusal:
            answer, failed = as_json(refusal), True
        click.echo(json.dumps(answer, ensure_ascii=False).encode())
    sys.exit(failed)


main.add_command(photo.read_photo)
main.add_command(transfer.export)
main.add_command(transfer.import_)
main.add_command(backups.back_up)
main.add_command(backups.restore)
