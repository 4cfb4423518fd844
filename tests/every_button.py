"""Every button that writes, found by following the links of a scorebook with matches in every state."""

import html
import io
import re
import sqlite3
from contextlib import closing, contextmanager
from copy import copy
from urllib.parse import urljoin

from marquoir.storage.database import db
from tests.clients import DATA
from tests.forms import buttons

NAMES = {"player1": "Léa", "player2": "Tom"}
TYPED = {**NAMES, "name": "Zoé"}
NOT_SCORE_PAGES = re.compile(r"/en/(rules|check|practice)|export|model")


def twin(phone):
    """The same phone, whose cookies go their own way: what it is sent never reaches the original."""
    other = copy(phone)
    other.client = phone.client.application.test_client()
    other.client._cookies = dict(phone.client._cookies)
    return other


def send(phone, pressed, **typed):
    fields = pressed.filled(**typed)
    if "file" in fields:
        fields["file"] = (io.BytesIO((DATA / "scores.csv").read_bytes()), "scores.csv")
    return phone.client.post(pressed.url, data=fields, follow_redirects=True)


def shape(url):
    """An address without its identifiers."""
    return re.sub(r"=[^&]*|(?<=/)(\w{14}|\d+)\b", "", url.partition("#")[0])


def screens(phone, *starts):
    """Each score page that links lead to from `starts`: one of each kind, for each of them."""
    for start in starts:
        waiting, seen = [start], {shape(start)}
        while waiting:
            page = twin(phone).get(waiting.pop())
            yield page
            for href in re.findall(r'<a [^>]*href="([^"]*)"', page.text):
                url = urljoin(page.request.path, html.unescape(href))
                is_elsewhere = start != "/en/" and not url.startswith(start)
                if url.startswith("/en/") and not (is_elsewhere or NOT_SCORE_PAGES.match(url)):
                    waiting += [] if shape(url) in seen else [url]
                    seen.add(shape(url))


def every_button(phone):
    """Each button and its page, by its form's address, its label, and whether its match is won."""
    won = phone.start("Léa", "Tom", "000")
    gone = phone.start("Ana", "Léa", "1")
    phone.post(f"{gone}/delete")
    stopped = phone.start("Tom", "Ana", "0")
    phone.post(f"{stopped}/stop")
    playing = phone.start("Léa", "Tom", "01")
    pages = [
        *screens(phone, "/en/", won, stopped, playing),
        phone.preview((DATA / "scores.csv").read_bytes()),
    ]
    return {
        (shape(each.url), each.label, won in page.request.path): (page, each)
        for page in pages
        for each in buttons(page)
        if each.method == "POST"
    }


@contextmanager
def rewinding(app):
    """Gives the live database, and a copy of it as it is now. `start.backup(live)` goes back to that."""
    with app.app_context():
        path = db.engine.url.database
    with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(":memory:")) as start:
        live.backup(start)
        yield live, start


def stored(connection):
    return [line for line in connection.iterdump() if "receipts" not in line]
