"""Cookies that suit both a home network's plain HTTP and a site behind an HTTPS proxy."""

import hashlib
from datetime import timedelta

from flask import Flask, Request, Response, g, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin

from marquoir.config import COOKIE_LIFETIME

_SESSION_NAME = "marquoir.session_cookie"

PendingCookie = tuple[str, int]  # a value, and the seconds that it will last


def _path() -> str:
    return request.script_root or "/"


def pending() -> dict[str, PendingCookie]:
    """The cookies that will be set on whatever response this request ends with."""
    found: dict[str, PendingCookie] = g.setdefault("pending_cookies", {})
    return found


def keep(name: str, value: str, lifetime: timedelta = COOKIE_LIFETIME) -> None:
    pending()[name] = (value, int(lifetime.total_seconds()) if value else 0)


def delete(name: str) -> None:
    keep(name, "")


def set_pending(response: Response) -> Response:
    for name, (value, seconds) in g.pop("pending_cookies", {}).items():
        response.set_cookie(
            name, value, seconds, path=_path(), secure=request.is_secure, httponly=True, samesite="Lax"
        )
    return response


class Sessions(SecureCookieSessionInterface):
    """Browsers send one host's cookies to all its ports. So when the usual cookie is another
    Marquoir's, this one leaves it alone and takes a name of its own."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        usual = app.config["SESSION_COOKIE_NAME"]
        own = f"{usual}_{hashlib.sha256(repr(app.secret_key).encode()).hexdigest()[:8]}"
        if own in request.cookies:
            request.environ[_SESSION_NAME] = own
        session = super().open_session(app, request)
        if not session and usual in request.cookies:
            request.environ[_SESSION_NAME] = own
        return session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        super().save_session(app, session, response)
        # Only Back reuses the page that answered a form, and it must do so after a cookie has changed too.
        if request.method == "POST":
            response.vary.discard("cookie")  # Werkzeug only finds it in lower case

    def get_cookie_name(self, app: Flask) -> str:
        return str(request.environ.get(_SESSION_NAME, app.config["SESSION_COOKIE_NAME"]))

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return _path()
