"""What a proxy must let through to the application, and what it must stop."""

import re
import socket
from contextlib import ExitStack, closing, suppress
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


def hurried(recipe):
    """With each of its timeouts cut to five seconds."""
    return re.sub(r"(?m)^(\s*(?:read_\w+|idle|client_\w+_timeout)) \d+[sm]\b", r"\1 5s", recipe)


def require_stalled_clients_to_be_dropped(site, trust):
    """Sooner than the defaults of nginx and waitress would, which are a minute and more."""
    parts = urlsplit(site)
    half_a_head = f"POST {parts.path}/api/check HTTP/1.1\r\nHost: {parts.netloc}\r\n"
    half_a_body = f"{half_a_head}Content-Length: 100\r\n\r\n{{"
    with ExitStack() as stack:
        clients = []
        for sent in (half_a_head, half_a_body):
            plain = socket.create_connection((parts.hostname, parts.port), timeout=40)
            clients.append(stack.enter_context(trust.wrap_socket(plain, server_hostname=parts.hostname)))
            clients[-1].sendall(sent.encode())
        for client in clients:
            with suppress(ConnectionError):  # but not a timeout of our own
                while client.recv(4096):
                    pass
