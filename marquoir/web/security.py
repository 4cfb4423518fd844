"""What every request passes through: proxy trust, CSRF and response headers.

Each view also declares here who may use it.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from flask import Flask, Response, current_app, request, session
from flask_wtf.csrf import CSRFError, CSRFProtect, generate_csrf
from werkzeug.middleware.proxy_fix import ProxyFix

from marquoir.config import COOKIE_LIFETIME, set_defaults
from marquoir.web.cookies import Sessions, set_pending

View = TypeVar("View", bound=Callable[..., object])


class _Csrf(CSRFProtect):  # type: ignore[misc]
    def protect(self, *args: bool, **options: bool) -> None:
        """Over HTTPS, refuse another site's Referer. Having none is fine: some browsers never send it."""
        super().protect(*args, **options)
        referrer = request.referrer
        if request.is_secure and referrer and not f"{referrer}/".startswith(f"https://{request.host}/"):
            raise CSRFError("The referrer does not match the host.")


csrf = _Csrf()

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "img-src 'self' data:"  # a photo comes back inside its page, since no copy is kept to link to
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # so that Back shows today's score; static files set their own
}


class Who(Enum):
    ANYONE = auto()
    PLAYER = auto()  # holds the link of the match in the URL, or its scorebook
    OWNER = auto()  # holds a scorebook: that of the match in the URL, if there is one


def allow(who: Who) -> Callable[[View], View]:
    """Say who may use a view. A view that does not say is closed to everyone."""

    def mark(view: View) -> View:
        view.__dict__["who"] = who
        return view

    return mark


def stores_nothing(view: View) -> View:
    """Mark a POST that only computes an answer: it does not count as a write."""
    view.__dict__["stores_nothing"] = True
    return view


def current_view() -> object:
    """The function that will answer this request, with its marks. None if no route matches."""
    return current_app.view_functions.get(request.endpoint or "")


def is_api() -> bool:
    return request.path.startswith("/api/")


def csrf_token() -> str:
    if not session.permanent:  # the token must outlive the browser, as an open tab does
        session.permanent = True
    return str(generate_csrf())


def _is_private() -> bool:
    """Pages that anyone may open, but that are not worth finding, say so in their own head."""
    if request.endpoint == "static":
        return False
    return is_api() or "k" in request.args or getattr(current_view(), "who", None) is not Who.ANYONE


def _add_headers(response: Response) -> Response:
    if response.cache_control.max_age and response.mimetype in ("text/css", "text/javascript"):
        response.headers["X-Content-Type-Options"] = "nosniff"  # the others only mean something on a page
        return response
    if _is_private():
        response.headers["X-Robots-Tag"] = "noindex"
    present = {name for name, _value in response.headers}
    response.headers.extend([header for header in _HEADERS.items() if header[0] not in present])
    return response


def init_app(app: Flask) -> None:
    set_defaults(
        app,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
        SESSION_COOKIE_NAME="marquoir_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_CHECK_DEFAULT=False,  # the access check calls it, once it knows how the key came
        WTF_CSRF_SSL_STRICT=False,  # it would insist on a Referer
        WTF_CSRF_TIME_LIMIT=None,  # a page may stay open overnight
    )
    app.session_interface = Sessions()
    csrf.init_app(app)
    app.jinja_env.globals["form_token"] = csrf_token
    app.after_request(_add_headers)
    app.after_request(set_pending)
    if count := app.config["MARQUOIR_PROXIES"]:
        # Each proxy adds to X-Forwarded-For; the other headers hold one value.
        app.wsgi_app = ProxyFix(app.wsgi_app, count, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]
