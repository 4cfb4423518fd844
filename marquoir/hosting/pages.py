"""What a public site says about itself: to its visitors, and to search engines."""

from flask import Blueprint, Response, current_app, render_template, request, url_for

from marquoir.common.i18n import LANGUAGES, localized
from marquoir.storage.database import sqlite_file
from marquoir.web.security import Who, allow

blueprint = localized("hosting", __name__)
search_blueprint = Blueprint("search", __name__)

_WORTH_FINDING = (
    "home.index",
    "rulebook.index",
    "rulebook.memo",
    "learn.lesson",
    "checker.index",
    "hosting.privacy",
)


@blueprint.get("/privacy")
@allow(Who.ANYONE)
def privacy() -> str:
    copies = current_app.config["MARQUOIR_DAILY_COPIES"] if sqlite_file() else 0
    return render_template("hosting/privacy.html", copies=copies)


@search_blueprint.get("/robots.txt")
@allow(Who.ANYONE)
def robots() -> Response:
    """Private pages say `noindex` themselves. This keeps robots out of the endless tables of cards."""
    lines = [
        "User-agent: *",
        *(f"Disallow: {request.script_root}/*/{section}*?" for section in ("check/", "practice", "learn")),
        f"Sitemap: {url_for('.sitemap', _external=True)}",
    ]
    return Response("\n".join(lines) + "\n", mimetype="text/plain")


@search_blueprint.get("/sitemap.xml")
@allow(Who.ANYONE)
def sitemap() -> Response:
    pages = [
        {code: url_for(endpoint, lang=code, _external=True) for code in LANGUAGES}
        for endpoint in _WORTH_FINDING
    ]
    return Response(render_template("hosting/sitemap.xml", pages=pages), mimetype="application/xml")
