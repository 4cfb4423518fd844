"""How much and how often one address may ask. docs/hosting.md states these figures."""

from enum import Enum

from flask import Flask, current_app, request
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from marquoir.i18n import _
from marquoir.refusal import Refusal

REQUEST_BYTES = 64 * 1024
FILE_BYTES = 16 * 1024 * 1024
UPLOAD_BYTES = FILE_BYTES * 3 // 2  # a previewed file comes back in base64


class Rate(Enum):
    SCOREBOOKS = "500/hour"
    WRITES = "3000/minute"
    UPLOADS = "600/hour"
    WRONG_KEYS = "600/minute"

    def spend(self) -> None:
        """Count one use by this address, or refuse it."""
        limiter = current_app.extensions.get("marquoir.rates")
        if limiter and not limiter.hit(_ITEMS[self], self.name, request.remote_addr or ""):
            raise _too_often()

    def require_left(self) -> None:
        limiter = current_app.extensions.get("marquoir.rates")
        if limiter and not limiter.test(_ITEMS[self], self.name, request.remote_addr or ""):
            raise _too_often()


_ITEMS = {rate: parse(rate.value) for rate in Rate}


def _too_often() -> Refusal:
    return Refusal("rate_limited", _("Too many requests from this network. Wait a while and try again."), 429)


def _size_request() -> None:
    if request.endpoint == "exchange.upload":
        request.max_content_length = request.max_form_memory_size = UPLOAD_BYTES


def init_app(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = REQUEST_BYTES
    app.before_request(_size_request)
    if app.config.get("MARQUOIR_RATE_LIMITS") != "off":
        app.extensions["marquoir.rates"] = FixedWindowRateLimiter(MemoryStorage())
