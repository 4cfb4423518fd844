"""What makes the app installable: the manifest, the service worker and the page shown with no network."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from flask import Blueprint, Flask, Response, current_app, jsonify, render_template

from marquoir.common.i18n import LANGUAGES, _, language, localized
from marquoir.common.paths import PACKAGE
from marquoir.web import assets
from marquoir.web.security import Who, allow

blueprint = localized("offline", __name__)
# These two are for a server, which may be out of reach.
worker_blueprint = Blueprint("worker", __name__)
page_blueprint = localized("no_network", __name__)

_STATIC = PACKAGE / "static"
_WORKER = _STATIC / "js" / "service-worker.js"
_KEPT_TYPES = (".css", ".js", ".svg")


@dataclass
class _Kept:
    stand_ins: dict[str, str] = field(default_factory=lambda: {"offline": "offline"})
    files: list[Callable[[str], str]] = field(default_factory=list)


def _kept(app: Flask) -> _Kept:
    kept: _Kept = app.extensions.setdefault("marquoir.kept", _Kept())
    return kept


def keep_page(app: Flask, page: str, stands_in_for: str) -> None:
    """Have phones keep a page in each language, and show it with no network for the pages of a pattern."""
    _kept(app).stand_ins[page] = stands_in_for


def keep_file(app: Flask, url_in: Callable[[str], str]) -> None:
    """Have phones keep a file that has an address in each language."""
    _kept(app).files.append(url_in)


def kept_files() -> list[str]:
    """The addresses of the styles and scripts, and of the files named to `keep_file`."""
    files = sorted(path for path in _STATIC.glob("*/**/*") if path.suffix in _KEPT_TYPES and path != _WORKER)
    urls = [assets.url(path.relative_to(_STATIC).as_posix()) for path in files]
    return urls + [url_in(code) for url_in in _kept(current_app).files for code in LANGUAGES]


@blueprint.get("/manifest.webmanifest")
@allow(Who.ANYONE)
def manifest() -> Response:
    """Its addresses are relative, so that the pocket edition can publish it at any path."""
    icons = [
        {
            "src": f"../static/{assets.release()}/icons/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    response = jsonify(
        name="Marquoir",
        description=_("Keep the score of Russian Bank, learn its rules and settle arguments."),
        lang=language(),
        scope="../",
        start_url="../",
        display="standalone",
        theme_color="#14503b",
        background_color="#14503b",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    response.cache_control.max_age = 24 * 3600
    return response


@page_blueprint.get("/offline")
@allow(Who.ANYONE)
def page() -> str:
    return render_template("offline.html")


@worker_blueprint.get("/sw.js")
@allow(Who.ANYONE)
def worker() -> Response:
    """At the root, so that it serves every page. Its text changes with each release, which replaces it."""
    constants = {
        "RELEASE": assets.release(),
        "ASSETS": kept_files(),
        "LANGUAGES": LANGUAGES,
        "STAND_INS": _kept(current_app).stand_ins,
    }
    prelude = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return Response(prelude + _WORKER.read_text("utf-8"), mimetype="text/javascript")
