"""Turn every failure into a translated page, or into the API's JSON error."""

import errno
import sqlite3
from functools import lru_cache

from flask import Flask, Response, abort, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map
from werkzeug.sansio.utils import get_current_url

from marquoir.common.i18n import N_, _
from marquoir.common.refusal import Refusal
from marquoir.storage import backup, damage
from marquoir.storage.database import sqlite_file
from marquoir.web.security import is_api

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EMFILE)

_HTTP = {
    400: ("bad_request", N_("This request could not be read. Go back and try again.")),
    401: ("unauthorized", N_("This needs the key of a scorebook or of a match.")),
    404: (
        "not_found",
        N_("There is nothing here for this phone. If a link was renewed, ask for the new one."),
    ),
    405: ("method_not_allowed", N_("This address cannot be used that way. Go back and try again.")),
    413: ("too_large", N_("That is more than Marquoir accepts at once. Nothing was saved.")),
    500: ("server_error", N_("Something went wrong on our side. Please try again.")),
}


def as_json(refusal: Refusal) -> dict[str, object]:
    return {"error": {"code": refusal.code, "message": refusal.message}}


def storage_refusal() -> Refusal:
    message = _("The scores are out of reach: the disk is full or the database is down. Try again shortly.")
    return Refusal("storage_unavailable", message, 503)


@lru_cache(maxsize=16)  # it would be a tenth of a poll's work
def _address_of(host: str) -> str:
    """Encode the host as routing does, and decode it as a page does: `xn--a` is not valid Punycode."""
    Map().bind(host)
    return get_current_url("http", host)


def _has_usable_host() -> bool:
    try:
        return bool(_address_of(request.host))
    except (HTTPException, ValueError):
        return False


def _require_usable_host() -> None:
    if not _has_usable_host():
        abort(400)


def _refuse(refusal: Refusal) -> Response:
    if is_api():
        response = jsonify(as_json(refusal))
    elif not _has_usable_host():  # no link can be built, and so no page
        response = Response(refusal.message, mimetype="text/plain")
    else:
        response = make_response(render_template("error.html", refusal=refusal))
    response.status_code = refusal.status
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if refusal.status in (429, 503):
        response.headers["Retry-After"] = "60"
    return response


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    code, message = _HTTP.get(status, _HTTP[400])
    response = _refuse(Refusal(code, _(message), status))
    response.headers.extend([header for header in error.get_headers() if header[0] == "Allow"])
    return response


def _csrf(_error: Exception) -> Response:
    message = _("This page has expired, or cookies are blocked. Go back, reload it and try again.")
    return _refuse(Refusal("csrf", message))


def _storage(error: Exception) -> Response:
    cause = getattr(error, "orig", error)
    if backup.is_damage(cause) and (database := sqlite_file()):
        damage.record(database)
        return _refuse(damage.refusal())
    if isinstance(error, exc.IntegrityError | exc.ProgrammingError | exc.DataError):
        raise error  # our own mistake, which must be seen as one
    current_app.logger.error("Storage failure on %s: %s", request.path, cause)
    return _refuse(storage_refusal())


def _disk(error: OSError) -> Response:
    if error.errno not in _NO_ROOM:
        raise error
    return _storage(error)


def init_app(app: Flask) -> None:
    app.before_request(_require_usable_host)
    app.register_error_handler(Refusal, _refuse)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(CSRFError, _csrf)
    for failure in (exc.DBAPIError, exc.TimeoutError, sqlite3.DatabaseError):
        app.register_error_handler(failure, _storage)
    app.register_error_handler(OSError, _disk)
