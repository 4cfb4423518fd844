"""The `marquoir` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from sqlalchemy.exc import OperationalError

from marquoir import create_app, i18n, network, server
from marquoir.config import StartError
from marquoir.database import db
from marquoir.errors import storage_refusal
from marquoir.i18n import _
from marquoir.refusal import Refusal
from marquoir.scores import books, queries


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Speak the terminal's language, and end on one line rather than a traceback."""
        with i18n.standalone():
            try:
                return super().invoke(ctx)
            except (StartError, Refusal) as error:
                message = str(error)
            except OperationalError:
                message = storage_refusal().message
        click.echo(message, err=True)
        raise click.exceptions.Exit(1)


@contextmanager
def _database() -> Iterator[None]:
    with create_app().app_context():
        try:
            yield
        finally:
            db.session.remove()
            db.engine.dispose()


@click.group(cls=_Commands)
@click.version_option(package_name="marquoir")
def main() -> None:
    """Score keeper, rule book and referee for Russian Bank."""


@main.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Listen on every interface, for phones on the home network.")
def serve(host: str | None, port: int, lan: bool) -> None:
    """Migrate the database, then serve the app."""
    server.serve(create_app(), host or ("0.0.0.0" if lan else "127.0.0.1"), port)


@main.command()
@click.option("--url", help="Where the app is served, if not on this machine's port 8000.")
def scorebooks(url: str | None) -> None:
    """List the scorebooks with their players and links."""
    hosts = ["127.0.0.1", *network.lan_addresses()[:1]]
    origins = [url.rstrip("/")] if url else [f"http://{host}:8000" for host in hosts]
    with _database():
        found = books.every()
        for book in found:
            names = ", ".join(person.name for person in queries.people(book.id))
            click.echo(f"{book.id}\t{names}")
            for origin in origins:
                click.echo(f"\t{origin}{book.link}")
        if not found:
            click.echo(_("There is no scorebook yet. The first match makes one."))
