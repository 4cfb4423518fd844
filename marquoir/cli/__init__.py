"""Private. The `marquoir` command and the server that it runs."""

from marquoir.cli.commands import main

__all__ = ["main"]
