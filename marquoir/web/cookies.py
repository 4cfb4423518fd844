"""Cookies that suit both a home network's plain HTTP and a site behind an HTTPS proxy."""

from datetime import timedelta

from flask import Flask, Response, after_this_request, request
from flask.sessions import SecureCookieSessionInterface

from marquoir.config import COOKIE_LIFETIME


def _path() -> str:
    return request.script_root or "/"


def put(response: Response, name: str, value: str, lifetime: timedelta = COOKIE_LIFETIME) -> None:
    """Set a cookie on a response; an empty value removes it."""
    response.set_cookie(
        name,
        value,
        max_age=lifetime if value else 0,
        path=_path(),
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def keep(name: str, value: str, lifetime: timedelta = COOKIE_LIFETIME) -> None:
    """`put` a cookie on whatever response this request ends with."""

    @after_this_request
    def write(response: Response) -> Response:
        put(response, name, value, lifetime)
        return response


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return _path()
