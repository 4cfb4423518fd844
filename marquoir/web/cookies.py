"""Cookies that suit both a home network's plain HTTP and a site behind an HTTPS proxy."""

from datetime import timedelta

from flask import Flask, Response, after_this_request, request
from flask.sessions import SecureCookieSessionInterface

from marquoir.config import COOKIE_LIFETIME


def _path() -> str:
    return request.script_root or "/"


def keep(name: str, value: str, lifetime: timedelta = COOKIE_LIFETIME) -> None:
    """Set a cookie on this request's response; an empty value removes it."""

    @after_this_request
    def write(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=lifetime if value else 0,
            path=_path(),
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return _path()
