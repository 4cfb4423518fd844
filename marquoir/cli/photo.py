"""`marquoir read-photo`."""

import json
from typing import BinaryIO

import click

from marquoir.photo import service


@click.command("read-photo")
@click.argument("file", type=click.File("rb"))
def read_photo(file: BinaryIO) -> None:
    """Read the cards and piles in a photo of the table, and print them as JSON."""
    # One byte over the limit is enough to refuse the file.
    reading = service.read_photo(file.read(service.PHOTO_BYTES + 1))
    click.echo(json.dumps(reading.as_json(), ensure_ascii=False).encode())
