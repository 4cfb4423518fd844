"""A service worker neither sees nor sets the browser's cookies, so they are kept in the data folder."""

import json
import time
from collections.abc import Iterable
from http.cookies import SimpleCookie
from pathlib import Path

from marquoir.config import COOKIE_LIFETIME


class CookieJar:
    def __init__(self, path: Path) -> None:
        self.path = path

    def _read(self) -> dict[str, tuple[str, float | None]]:
        """Each cookie's value, and when it expires."""
        return json.loads(self.path.read_bytes()) if self.path.exists() else {}

    def header(self) -> str:
        cookies = self._read().items()
        return "; ".join(f"{name}={value}" for name, (value, end) in cookies if not end or end > time.time())

    def keep(self, set_cookie_headers: Iterable[str]) -> None:
        """The longest cookies never expire here: a scorebook's key is the only way to its scores."""
        cookies, longest = self._read(), COOKIE_LIFETIME.total_seconds()
        for header in set_cookie_headers:
            for name, cookie in SimpleCookie(header).items():
                seconds = int(cookie["max-age"] or longest)
                if seconds > 0:
                    cookies[name] = (cookie.coded_value, time.time() + seconds if seconds < longest else None)
                else:
                    cookies.pop(name, None)
        self.path.write_text(json.dumps(cookies, sort_keys=True))
