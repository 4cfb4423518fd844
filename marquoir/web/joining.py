"""Files that always travel together are sent as one, which saves a phone requests and bytes.

Joined scripts share one scope, so no two of them may give a top-level name to different things.
"""

import re
from pathlib import PurePosixPath

from flask import Flask, current_app

from marquoir.common.paths import PACKAGE


def _groups(app: Flask) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = app.extensions.setdefault("marquoir.joined", {})
    return groups


def join(app: Flask, name: str, parts: list[str]) -> None:
    """Send these static files, in this order, at the address of `name`, which is one of them."""
    _groups(app)[name] = parts


def is_sent_with_another(name: str) -> bool:
    return any(name in parts and name != whole for whole, parts in _groups(current_app).items())


def _specifier(name: str) -> str:
    return f'"./{PurePosixPath(name).name}"'


def text_of(name: str) -> str:
    """A script or a style sheet as phones get it: with its parts, and importing from joined files."""
    groups = _groups(current_app)
    text = "".join((PACKAGE / "static" / part).read_text("utf-8") for part in groups.get(name, [name]))
    for whole, parts in groups.items():
        for part in parts:
            text = text.replace(_specifier(part), _specifier(whole))
    # Names imported from another part are already in scope.
    return re.sub(rf"import \{{[^}}]*\}} from {re.escape(_specifier(name))};", "", text)
