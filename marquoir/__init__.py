"""Marquoir: score keeper, rule book and referee for Russian Bank.

The public Python interface is `create_app` and the package `marquoir.crapette`.
Every other module is private and may change in any release.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """Build the WSGI application, with its database migrated.

    `config` holds Flask settings and any `MARQUOIR_*` variable, laid over the environment.
    """
    # Imported here so that `marquoir.crapette` loads with the standard library alone.
    from marquoir.hosted import build

    return build(config or {})
