"""How much and how often one address may ask. docs/hosting.md states these figures."""

from collections.abc import Callable
from enum import Enum

from flask import Flask, current_app, request
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.config import set_defaults
from marquoir.web.security import View, current_view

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


def accepts_up_to(size: int) -> Callable[[View], View]:
    """Let a view take a body of `size` bytes, where others take `REQUEST_BYTES`."""

    def mark(view: View) -> View:
        view.__dict__["body_bytes"] = size
        return view

    return mark


def _size_request() -> None:
    if size := getattr(current_view(), "body_bytes", None):
        request.max_content_length = request.max_form_memory_size = size


def init_app(app: Flask) -> None:
    set_defaults(app, MAX_CONTENT_LENGTH=REQUEST_BYTES)
    app.before_request(_size_request)
    if app.config.get("MARQUOIR_RATE_LIMITS") != "off":
        app.extensions["marquoir.rates"] = FixedWindowRateLimiter(MemoryStorage())
