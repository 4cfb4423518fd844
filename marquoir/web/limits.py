"""How much and how often one address may ask. docs/hosting.md states these figures."""

from collections.abc import Callable
from enum import Enum
from ipaddress import IPv6Address, IPv6Network, ip_address

from flask import Flask, current_app, request
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.config import set_defaults
from marquoir.web.security import View, current_view

REQUEST_BYTES = 64 * 1024

# `marquoir serve` sets this in the WSGI environment of a request that it has no room for.
NO_ROOM = "marquoir.no_room"


def _visitor() -> str:
    """Who is counted: an IPv4 address, or the IPv6 network that one subscriber is given."""
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return request.remote_addr or ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


class Rate(Enum):
    SCOREBOOKS = "500/hour; 2000/day"
    WRITES = "3000/minute; 100000/day"
    UPLOADS = "600/hour"
    IMPORTED_KILOBYTES = "110000/day"  # as stored: three of the largest scorebooks
    PHOTOS = "600/hour"
    WRONG_KEYS = "600/minute"

    def spend(self, cost: int = 1) -> None:
        """Count a use by this address, or refuse it."""
        limiter = current_app.extensions.get("marquoir.rates")
        if limiter:
            visitor = _visitor()
            if not all(limiter.hit(item, self.name, visitor, cost=cost) for item in _ITEMS[self]):
                raise _too_often()

    def require_left(self) -> None:
        limiter = current_app.extensions.get("marquoir.rates")
        if limiter and not all(limiter.test(item, self.name, _visitor()) for item in _ITEMS[self]):
            raise _too_often()


_ITEMS = {rate: parse_many(rate.value) for rate in Rate}


def _too_often() -> Refusal:
    return Refusal("rate_limited", _("Too many requests from this network. Wait a while and try again."), 429)


def accepts_up_to(size: int) -> Callable[[View], View]:
    """Let a view take a body of `size` bytes, where others take `REQUEST_BYTES`."""

    def mark(view: View) -> View:
        view.__dict__["body_bytes"] = size
        return view

    return mark


def takes_long(view: View) -> View:
    """Have a view served apart, where it delays no other. A view that accepts large bodies already is."""
    view.__dict__["takes_long"] = True
    return view


def _size_request() -> None:
    if NO_ROOM in request.environ:
        message = _("Marquoir is busy, or its disk is full. Nothing was saved. Try again shortly.")
        raise Refusal("storage_unavailable", message, 503)
    if size := getattr(current_view(), "body_bytes", None):
        request.max_content_length = request.max_form_memory_size = size


def init_app(app: Flask) -> None:
    set_defaults(app, MAX_CONTENT_LENGTH=REQUEST_BYTES)
    app.before_request(_size_request)
    if app.config.get("MARQUOIR_RATE_LIMITS") != "off":
        app.extensions["marquoir.rates"] = FixedWindowRateLimiter(MemoryStorage())
