"""A scorebook of 10,000 matches against one of 1,000, with the same eight players."""

import re
from contextlib import ExitStack
from datetime import date, timedelta
from io import BytesIO
from random import Random

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.bench.common import UNLIMITED, medians
from tests.bench.latency import as_a_phone
from tests.clients import Remote
from tools.harness import Server

SIZES = (1_000, 10_000)


def sheet(size, players):
    names = [f"Player {number}" for number in range(players)]
    random, lines = Random(size), ["match,date,round,player1,player2,score1,score2"]
    for number in range(size):
        day, pair = date(2020, 1, 1) + timedelta(number // 5), ",".join(random.sample(names, 2))
        winners = [*random.sample([0, 0, 1, 1], 4), random.randrange(2)]
        lines += [f"{number},{day},{n},{pair},{1 - seat},{seat}" for n, seat in enumerate(winners, 1)]
    return "\n".join(lines).encode()


class Scorebook:
    def __init__(self, server, size, players=8):
        self.server, self.sheet = server, sheet(size, players)
        self.phone = self.imported()
        match = re.search(rb"/en/matches/\w+", self.phone.ask("GET", "/en/history"))[0].decode()
        rivalry = re.search(rb"/en/players/\w+/against/\w+", self.phone.ask("GET", match))[0].decode()
        self.pages = {"Home": "/en/", "Match": match, "History": "/en/history"}
        self.linear = {"Players": "/en/players", "Rivalry": rivalry, "Export": "/en/scorebook/export.json"}

    def imported(self):
        phone = as_a_phone(self.server, Remote(self.server).key)
        boundary, body = encode_multipart({"confirm": "1", "file": FileStorage(BytesIO(self.sheet), "s.csv")})
        headers = {**phone.headers, "Content-Type": f"multipart/form-data; boundary={boundary}"}
        phone.connection.request("POST", "/en/scorebook/import", body, headers)
        response = phone.connection.getresponse()
        assert (response.read(), response.status)[1] == 303
        return phone

    def getting(self, name):
        return lambda: self.phone.ask("GET", {**self.pages, **self.linear}[name])


def measure(folder):
    with ExitStack() as stack:
        books = [
            Scorebook(stack.enter_context(Server(folder / str(size), UNLIMITED)), size) for size in SIZES
        ]
        found = {name: medians(200, *(book.getting(name) for book in books)) for name in books[0].pages}
        found |= {name: medians(9, *(book.getting(name) for book in books)) for name in books[0].linear}
        found["Import"] = medians(3, *(book.imported for book in books))
        club = Scorebook(books[1].server, SIZES[1], players=200)
        for players, book in {8: books[1], 200: club}.items():
            [taken], size = medians(30, book.getting("Players")), len(book.getting("Players")()) / 1000
            what = f"Players, 10,000 matches among {players}"
            yield what, f"{taken:.1f} ms, {size:.1f} kB", "< 50 ms, < 50 kB", taken < 50 and size < 50
    for name, (small, large) in found.items():
        goal = 1.3 if name in books[0].pages else 12
        yield (
            f"{name}, 10,000 matches against 1,000",
            f"{large:.1f} ms, {large / small:.2f}×",
            f"≤ {goal}×",
            large <= goal * small,
        )
