"""The referee for a phone with no network: one page, which the service worker or an open match keeps."""

from flask import Response, make_response, render_template, request

from marquoir.checker.bundle import bundle
from marquoir.common.i18n import localized
from marquoir.house import preference
from marquoir.web import assets
from marquoir.web.security import Who, allow

blueprint = localized("offline_referee", __name__, "/check/offline")


@blueprint.get("")
@allow(Who.ANYONE)
def page() -> Response:
    """It stands in for every check, so it has the table's rules, and no link's."""
    rules = preference.of_table()
    response = make_response(render_template("checker/offline.html", rules=rules, bundle=bundle(rules)))
    # An open match puts the release and its scorebook's rules in the address, so one fetch serves an evening.
    book = preference.scorebook()
    if book and request.args.get("version") == f"{assets.release()}-{book.rules_digest}":
        response.headers["Cache-Control"] = "private, max-age=86400"
    return response
