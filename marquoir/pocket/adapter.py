"""What the worker calls: answer a request from a data folder that lives in memory, and say what changed."""

import os
import shutil
import time
from datetime import timedelta
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import urljoin, urlsplit

from flask import url_for
from werkzeug import Response
from werkzeug.test import EnvironBuilder
from werkzeug.urls import iri_to_uri

from marquoir.common.i18n import LANGUAGES, _
from marquoir.common.refusal import Refusal
from marquoir.pocket import assembly
from marquoir.pocket.cookies import CookieJar
from marquoir.scores import access, keyring
from marquoir.storage.database import db
from marquoir.transfer import uploads
from marquoir.web import offline

DATA, COMPILED_TEMPLATES = Path("/data"), Path("/app/compiled-templates")

_KEPT_PAGES = ("evening", "manifest.webmanifest")
_LONGEST_BREAK = timedelta(hours=12)  # a match that nobody has touched for longer is not being played

Files = dict[str, bytes]


class StoredFile(TypedDict):
    content: Any  # bytes, or a view of JavaScript's
    writtenAt: float  # in milliseconds


class Request(TypedDict):
    method: str
    url: str
    headers: dict[str, str]
    body: Any
    zone: str


class Reply(TypedDict):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def _reply(response: Response) -> Reply:
    with response:
        headers = [(name, value) for name, value in response.headers if name != "Set-Cookie"]
        return {"status": response.status_code, "headers": headers, "body": response.get_data()}


class Pocket:
    """`scope` is the address of the edition, and `stored` the files that the browser holds."""

    def __init__(
        self,
        scope: str,
        stored: dict[str, StoredFile],
        folder: Path = DATA,
        compiled_templates: Path = COMPILED_TEMPLATES,
    ) -> None:
        self.scope, self.folder = scope, folder
        self.stored = {name: bytes(file["content"]) for name, file in stored.items()}
        self._write(self.stored)
        for name, file in stored.items():
            os.utime(folder / name, (file["writtenAt"] / 1000,) * 2)
        self.app = assembly.build(folder, compiled_templates)
        with self.app.app_context():
            uploads.sweep()
        self.cookies = CookieJar(folder / "cookies.json")
        self.before = self.after = self._read()  # the last request

    def close_database(self) -> None:
        """It is then one file, which can be stored or replaced."""
        with self.app.app_context():
            db.engine.dispose()

    def _read(self) -> Files:
        self.close_database()
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def _write(self, files: Files) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)

    def _environ(self, request: Request) -> dict[str, Any]:
        address, root = urlsplit(iri_to_uri(request["url"])), urlsplit(iri_to_uri(self.scope)).path
        cookies = f"{self.cookies.header()}; marquoir_zone={request['zone']}"
        headers = {**request["headers"], "Cookie": cookies}
        builder = EnvironBuilder(
            "/" + address.path.removeprefix(root),
            self.scope,
            address.query,
            request["method"],
            headers=list(headers.items()),
            data=bytes(request["body"]),
        )
        return builder.get_environ()

    def _visit(self, url: str) -> dict[str, Any]:
        headers = {"X-Refresh": "1"}  # it is not the players who ask
        return self._environ({"method": "GET", "url": url, "headers": headers, "body": b"", "zone": "UTC"})

    def answer(self, request: Request) -> Reply:
        response = Response.from_app(self.app, self._environ(request), buffered=True)
        self.cookies.keep(response.headers.getlist("Set-Cookie"))
        self.before, self.after = self.after, self._read()
        return _reply(response)

    def unstored(self) -> dict[str, bytes | None]:
        """The files that differ from the browser's. None is a file that was deleted."""
        names = self.stored.keys() | self.after.keys()
        return {name: self.after.get(name) for name in names if self.after.get(name) != self.stored.get(name)}

    def mark_stored(self) -> None:
        self.stored = self.after

    def take_back(self, request: Request) -> Reply:
        """Undo the last request, which the browser could not store, and refuse it."""
        self.close_database()
        self._write(self.before)
        self.after = self.before
        with self.app.request_context(self._environ(request)):
            message = _(
                "That was not saved: this phone’s storage may be full. Free some space and try again."
            )
            refusal = self.app.handle_user_exception(Refusal("storage_unavailable", message, 503))
            return _reply(self.app.finalize_request(refusal))

    def playing(self) -> dict[str, object] | None:
        """`Playing` in shapes.d.ts: the match on the table, if there is one."""
        with self.app.request_context(self._visit(self.scope)):
            uid, near = keyring.open_match()
            match = access.match_for(uid)
            if match is None or not match.in_progress:
                return None
            until = time.time() + _LONGEST_BREAK.total_seconds()
            return {
                "path": url_for("match.show", match=uid, face=near if near.isdigit() else None),
                "until": until * 1000,
            }

    def rehearse(self) -> dict[str, Reply]:
        """Open the main pages on this phone's scores. Gives the replies that must not wait for Python."""
        with self.app.request_context(self._visit(self.scope)):
            tried = ["home.index", *(["history.index", "people.index"] if access.current_book() else [])]
            pages = [url_for(endpoint) for endpoint in tried]
            in_each_language = [f"{code}/{page}" for code in LANGUAGES for page in _KEPT_PAGES]
            kept = offline.kept_files() + [urlsplit(self.scope).path + page for page in in_each_language]
        replies = {}
        for path in pages + kept:
            url = urljoin(self.scope, path)
            replies[path] = _reply(Response.from_app(self.app, self._visit(url), buffered=True))
            if replies[path]["status"] != 200:
                raise RuntimeError(f"{path} answered {replies[path]['status']}")
        self.after = self._read()
        return {path: replies[path] for path in kept}
