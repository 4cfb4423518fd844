"""A static host on loopback that behaves as GitHub Pages does, for the tests and the benchmark."""

import threading
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit


class StaticHost(ThreadingHTTPServer):
    """`folders` maps paths such as "/marquoir/" to what is published there."""

    def __init__(self, folders: dict[str, Path]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folders = folders
        self.answers: Callable[[str], bool] = lambda _path: True  # other requests are cut off
        self.served: list[str] = []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def go_away(self) -> None:
        self.answers = lambda _path: False

    def come_back(self) -> None:
        self.answers = lambda _path: True

    def handle_error(self, *_request: object) -> None:
        """Browsers hang up when they are killed."""

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: StaticHost

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        if not self.server.answers(path):
            return
        self.server.served.append(path)
        root = max((root for root in self.server.folders if path.startswith(root)), key=len, default=None)
        if root is None:
            self.send_error(404)
            return
        folder = self.server.folders[root]
        file = folder / path.removeprefix(root) / ("index.html" if path.endswith("/") else "")
        is_found = file.is_file() and ".." not in file.parts
        file = file if is_found else folder / "404.html"
        content = file.read_bytes()
        self.send_response(200 if is_found else 404)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, *_line: object) -> None:
        pass
