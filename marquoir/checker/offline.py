"""The referee for a phone with no network: one page, which the service worker or an open match keeps."""

from flask import Response, make_response, render_template, request, url_for

from marquoir.checker.bundle import bundle
from marquoir.common.i18n import localized
from marquoir.house import preference
from marquoir.house.table_rules import TableRules
from marquoir.web import assets
from marquoir.web.security import Who, allow

blueprint = localized("offline_referee", __name__, "/check/offline")


@blueprint.get("")
@allow(Who.ANYONE)
def page() -> Response:
    """It stands in for every check, so it has the table's rules, and no link's."""
    rules = preference.of_table()
    response = make_response(render_template("checker/offline.html", rules=rules, bundle=bundle(rules)))
    if request.args.get("version") == _version(rules):
        response.headers["Cache-Control"] = "private, max-age=86400"
    return response


@blueprint.get("/latest")
@allow(Who.ANYONE)
def latest() -> dict[str, str]:
    """An open match polls this. The address changes with the table's rules, so the page can be cached."""
    version = _version(preference.of_table())
    return {"url": url_for(".page", match=request.args.get("match") or None, version=version)}


def _version(rules: TableRules) -> str:
    return f"{assets.release()}-{preference.fingerprint(rules)}"
