"""A round and a poll, sent as the match page sends them, against a bare Flask route."""

import re
import sys
from pathlib import Path

from tests.bench.common import UNLIMITED, Line, medians
from tests.clients import Remote
from tools.harness import Server

TIMES = 1500


def as_a_phone(server, key):
    line = Line(server)
    line.connection.request("GET", "/en/")
    response = line.connection.getresponse()
    token = re.search(r'name="csrf_token" value="([^"]*)"', response.read().decode())[1]
    cookies = [header.partition(";")[0] for header in response.headers.get_all("Set-Cookie")]
    line.headers = {"Cookie": "; ".join([*cookies, f"marquoir_books={key}"]), "X-CSRFToken": token}
    return line


def measure(folder):
    bare_command = [sys.executable, Path(__file__).with_name("bare.py")]
    with Server(folder / "app", UNLIMITED) as server, Server(folder / "bare", command=bare_command) as other:
        owner, bare = Remote(server), Line(other)
        urls = [owner.start() for _match in range(TIMES // 4)]
        taps = (
            (f"{url}/rounds/{n}", {"winner": n % 2, "token": f"{url}{n}"})
            for url in urls
            for n in range(1, 6)
        )
        phone = as_a_phone(server, owner.key)
        write = medians(
            TIMES,
            lambda: phone.ask("PUT", *next(taps), 201),
            lambda: bare.ask("PUT", "/row", {"winner": 0}, 201),
        )
        unchanged = {"If-None-Match": '"6"'}
        poll = medians(
            TIMES, lambda: phone.ask("GET", urls[0], None, 304, **unchanged), lambda: bare.ask("GET", "/row")
        )
    for what, (ours, theirs) in {"Recording a round": write, "An unchanged poll": poll}.items():
        yield what, f"{ours:.2f} ms, {ours / theirs:.2f}× the bare route", "≤ 2×", ours <= 2 * theirs
