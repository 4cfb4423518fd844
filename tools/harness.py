"""A real server on loopback and a real Chromium, for the tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, BrowserType, Playwright

PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def environment(**settings: object) -> dict[str, str]:
    """This process's environment in English, with no Marquoir setting but those given."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("MARQUOIR_")}
    return {**kept, "LC_ALL": "C.UTF-8", **{name: str(value) for name, value in settings.items()}}


class Server:
    """`marquoir serve` in a process of its own."""

    def __init__(
        self,
        data: Path,
        settings: Mapping[str, object] | None = None,
        command: Sequence[str | Path] = (sys.executable, "-m", "marquoir", "serve"),
    ) -> None:
        data.mkdir(parents=True, exist_ok=True)
        self.data, self.command, self.port = data, command, 0
        self.env = environment(MARQUOIR_DATA=data, **(settings or {}))
        self.log = data / "server.log"

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> Self:
        """On a free port the first time, and on the same one after `kill`."""
        with self.log.open("a") as log:
            command = [*self.command, "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.data, stdout=subprocess.PIPE, stderr=log, text=True
            )
        assert self.process.stdout
        found = re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        if found is None:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
        self.port = int(found[1])
        return self

    def kill(self) -> None:
        """As `kill -9` does."""
        with self.process:
            self.process.kill()

    __enter__ = start

    def __exit__(self, *_error: object) -> None:
        self.kill()


def launch_options(chromium: BrowserType) -> dict[str, Any]:
    # The headless shell opens a page for a third of the whole browser's work.
    names = (
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        chromium.executable_path,
    )
    return {"executable_path": next(filter(None, map(shutil.which, names)), None), "args": _QUIET}


def find_chromium(playwright: Playwright) -> str | None:
    path: str | None = launch_options(playwright.chromium)["executable_path"]
    return path


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(**launch_options(playwright.chromium))
