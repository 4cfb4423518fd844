"""How much and how often one address may ask. docs/hosting.md states these figures."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import TYPE_CHECKING

from flask import Flask, current_app, g, request

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.config import set_defaults
from marquoir.web.security import View, current_view

if TYPE_CHECKING:
    from limits import RateLimitItem
    from limits.strategies import RateLimiter

REQUEST_BYTES = 64 * 1024
SECONDS_FOR_A_TURN = 5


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
        if limiter := _limiter():
            visitor = _visitor()
            if not all(limiter.hit(window, self.name, visitor, cost=cost) for window in _windows(self)):
                raise _too_often()

    def require_left(self) -> None:
        limiter = _limiter()
        if limiter and not all(limiter.test(window, self.name, _visitor()) for window in _windows(self)):
            raise _too_often()


@cache
def _windows(rate: Rate) -> "list[RateLimitItem]":
    from limits import parse_many

    return parse_many(rate.value)


def _new_limiter() -> "RateLimiter":
    from limits.storage import MemoryStorage
    from limits.strategies import FixedWindowRateLimiter

    return FixedWindowRateLimiter(MemoryStorage())


def _limiter() -> "RateLimiter | None":
    make = current_app.extensions.get("marquoir.rates")
    return make() if make else None


def count_rates(app: Flask) -> None:
    """The limiter is made at its first use: it is slow to import, and the commands never need it."""
    if app.config.get("MARQUOIR_RATE_LIMITS") != "off":
        app.extensions["marquoir.rates"] = cache(_new_limiter)


def _too_often() -> Refusal:
    return Refusal("rate_limited", _("Too many requests from this network. Wait a while and try again."), 429)


def accepts_up_to(size: int) -> Callable[[View], View]:
    """Let a view take a body of `size` bytes, where others take `REQUEST_BYTES`. It `takes_long`."""

    def mark(view: View) -> View:
        view.__dict__["body_bytes"] = size
        return takes_long(view)

    return mark


def takes_long(view: View) -> View:
    """Have a view answer one request at a time, which also bounds the memory."""
    view.__dict__["takes_long"] = True
    return view


def queue_slow_views(app: Flask, threads: int) -> None:
    """Imports, exports and photos, at work or waiting for their turn, hold `threads` threads at most."""
    places = threading.Semaphore(threads)
    slow: list[object] = [view for view in app.view_functions.values() if hasattr(view, "takes_long")]
    turns = {view: threading.Semaphore() for view in slow}

    @app.before_request
    def wait_for_a_turn() -> None:
        if turn := turns.get(current_view()):
            g.semaphores_held = ExitStack()
            for semaphore, seconds in ((places, 0), (turn, SECONDS_FOR_A_TURN)):
                if not semaphore.acquire(timeout=seconds):
                    raise Refusal("busy", _("Marquoir is busy. Nothing was saved. Try again shortly."), 503)
                g.semaphores_held.callback(semaphore.release)

    @app.teardown_request
    def end_the_turn(_error: BaseException | None) -> None:
        g.pop("semaphores_held", ExitStack()).close()


def _size_request() -> None:
    if size := getattr(current_view(), "body_bytes", None):
        request.max_content_length = request.max_form_memory_size = size


def init_app(app: Flask) -> None:
    set_defaults(app, MAX_CONTENT_LENGTH=REQUEST_BYTES)
    app.before_request(_size_request)
