"""The routes around the pages: the choice of language, and the health check."""

from urllib.parse import quote, urlencode

from flask import Blueprint, current_app, g, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import text

from marquoir.common.i18n import LANGUAGE_COOKIE, preferred_language
from marquoir.storage import damage
from marquoir.storage.database import run, sqlite_file
from marquoir.web import cookies, network
from marquoir.web.security import Who, allow

blueprint = Blueprint("site", __name__)
blueprint.add_app_template_filter(network.shareable)


def _with_query(path: str) -> str:
    query = urlencode(list(request.args.items(multi=True)))
    return quote(request.script_root + path) + (f"?{query}" if query else "")


@blueprint.get("/")
@blueprint.get("/<any(rules,check,learn,practice,privacy):section>")
@blueprint.get("/<any(rules,check,learn):section>/<page>")
@allow(Who.ANYONE)
def in_own_language(**_parts: str) -> ResponseReturnValue:
    return redirect(_with_query(f"/{preferred_language()}{request.path}"))


@blueprint.get("/healthz")
@allow(Who.ANYONE)
def health() -> ResponseReturnValue:
    if database := sqlite_file():
        damage.look_for(database)
    if damage.is_found():
        raise damage.refusal()
    run(text("SELECT 1 FROM scorebooks LIMIT 1")).all()
    return {"status": "ok"}


@blueprint.app_template_global()
def this_page(code: str | None = None) -> str:
    """The address of this page in another language, or in none."""
    prefix = f"/{code}" if code else ""
    if "page_language" not in g or "GET" not in ((request.url_rule and request.url_rule.methods) or ()):
        return f"{request.script_root}{prefix}/"
    return _with_query(prefix + request.path.removeprefix(f"/{g.page_language}"))


@blueprint.app_template_global()
def offers(feature: str) -> bool:
    """Whether this edition has registered the blueprint of that name, so that a page may link to it."""
    return feature in current_app.blueprints


@blueprint.before_app_request
def remember_language() -> None:
    chosen = g.get("page_language")
    # A page fetched in the background, perhaps by a forgotten tab, is nobody's choice.
    if chosen and chosen != request.cookies.get(LANGUAGE_COOKIE) and "X-Refresh" not in request.headers:
        cookies.keep(LANGUAGE_COOKIE, chosen)
