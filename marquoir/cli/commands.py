"""The `marquoir` command."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import click
from sqlalchemy import make_url
from sqlalchemy.exc import OperationalError

from marquoir import config, create_app
from marquoir.checker import requests
from marquoir.cli import server
from marquoir.common import i18n
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.config import StartError
from marquoir.scores import books, queries
from marquoir.storage import backup, schema
from marquoir.storage.database import db
from marquoir.transfer import days, files, storing
from marquoir.web import network
from marquoir.web.errors import as_json, storage_refusal
from marquoir.web.limits import FILE_BYTES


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


_scorebook_option = click.option(
    "--scorebook",
    type=int,
    metavar="ID",
    help="As `marquoir scorebooks` lists it; needed if there are several.",
)


def _chosen_book(number: int | None) -> books.Book | None:
    found = [book for book in books.every() if number in (None, book.id)]
    if len(found) > 1 or (number is not None and not found):
        raise StartError(_("Choose a scorebook with --scorebook ID. “marquoir scorebooks” lists them."))
    return next(iter(found), None)


@main.command()
@click.option("--format", "kind", type=click.Choice(["csv", "json"]), default="json", show_default=True)
@_scorebook_option
def export(kind: str, scorebook: int | None) -> None:
    """Write a scorebook to standard output."""
    with _database():
        if (book := _chosen_book(scorebook)) is None:
            raise StartError(_("There is no scorebook yet. The first match makes one."))
        click.echo(files.export(book, kind).encode(), nl=False)


@main.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--date-order", type=click.Choice(days.ORDERS), help="For dates such as 03/04/2026.")
@_scorebook_option
def import_(file: BinaryIO, date_order: str | None, scorebook: int | None) -> None:
    """Add the matches of a CSV sheet or a JSON export: all of them, or none."""
    try:
        archive = files.read(file.read(FILE_BYTES + 1), date_order)
    except days.Ambiguous as ambiguous:
        advice = _("Add --date-order dmy (day first) or --date-order mdy (month first).")
        raise StartError(f"{ambiguous.message} {advice}") from None
    with _database():
        plan = storing.store((_chosen_book(scorebook) or books.create()).id, archive)
        click.echo("\n".join([files.report(plan), *files.remarks(plan)]))


def _sqlite_file() -> Path:
    url = make_url(config.load({})["SQLALCHEMY_DATABASE_URI"])
    if url.get_backend_name() != "sqlite":
        raise StartError(_("This command is for SQLite. With PostgreSQL, use pg_dump and pg_restore."))
    return Path(url.database or "")


@main.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def back_up(file: Path) -> None:
    """Copy the SQLite database, even while it is being served."""
    backup.copy(_sqlite_file(), file)
    click.echo(_("The database is copied to %(path)s.", path=file))


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the place of the SQLite database. Stop the server first."""
    live = _sqlite_file()
    schema.require_known(backup.revision_of(file))
    if aside := backup.restore(file, live):
        click.echo(_("The previous database is kept as %(path)s.", path=aside))
    click.echo(_("The backup is restored."))
