"""What a proxy must let through to the application, and what it must stop."""

from contextlib import closing, suppress
from http.client import HTTPSConnection
from urllib.parse import urlsplit


def reaches_marquoir(url, size, trust):
    parts = urlsplit(url)
    connection = HTTPSConnection(parts.netloc, context=trust, timeout=60)
    with closing(connection), suppress(OSError):  # a proxy that refuses may hang up before the end
        connection.request("POST", parts.path, bytes(size))
        with connection.getresponse() as reply:
            return "Content-Security-Policy" in reply.headers
    return False


def require_large_bodies_for_uploads_alone(app, site, trust):
    sizes = {
        name: view.body_bytes for name, view in app.view_functions.items() if hasattr(view, "body_bytes")
    }
    paths = {name: app.url_map.bind("").build(name, {"lang": "en"}).partition("?")[0] for name in sizes}
    assert len(paths) >= 3
    assert [
        path for name, path in paths.items() if not reaches_marquoir(site + path, sizes[name], trust)
    ] == []
    assert not reaches_marquoir(f"{site}/api/read-photo", 45_000_000, trust)
    assert not reaches_marquoir(f"{site}/api/check", 2_000_000, trust)
    assert reaches_marquoir(f"{site}/api/check", 100_000, trust)
