"""The users of the tests: a phone with cookies, and programs with a key."""

import html
import io
import json
import os
import re
import sys
from http.client import HTTPConnection
from pathlib import Path

from sqlalchemy import update

from marquoir.scores.models import Match
from marquoir.storage.database import db, writing

DATA = Path(__file__).parent / "data"
INSTALLED = os.environ.get("MARQUOIR_TEST_COMMAND")  # a `marquoir` to serve with, instead of this checkout
SERVE = [INSTALLED, "serve"] if INSTALLED else [sys.executable, "-m", "marquoir", "serve"]


def words(response):
    """What a page says, without its markup."""
    body = re.sub(r"(?s)<head>.*?</head>|='\{.*?\}'", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())


def value_of(response, name):
    return html.unescape(re.search(rf'name="{name}"[^>]*? value="([^"]*)"', response.text)[1])


def links(response):
    """Each link's address, by its label or its text."""
    found = {}
    for attributes, text in re.findall(r"(?s)<a ([^>]*href=[^>]*)>(.*?)</a>", response.text):
        label = re.search(r'aria-label="([^"]*)"', attributes)
        name = " ".join(html.unescape(label[1] if label else re.sub(r"<[^>]*>", "", text)).split())
        found.setdefault(name, html.unescape(re.search(r'href="([^"]*)"', attributes)[1]))
    return found


class Phone:
    """A browser without JavaScript."""

    def __init__(self, app):
        self.client, self.started = app.test_client(), []

    def get(self, url, **options):
        return self.client.get(url, follow_redirects=True, **options)

    def tap(self, page, *labels):
        for label in labels:
            href = next(href for name, href in links(page).items() if name.startswith(label))
            page = self.get(page.request.path + href if href.startswith("?") else href)
        return page

    @property
    def csrf(self):
        lightest_form = self.client.get("/en/link", headers={"X-Refresh": "1"})
        return value_of(lightest_form, "csrf_token")

    def post(self, url, /, **fields):
        page = self.client.post(url, data={"csrf_token": self.csrf, **fields}, follow_redirects=True)
        (*page.history, page)[0].request.input_stream.close()  # a large body is a temporary file
        return page

    def start(self, first="Léa", second="Tom", rounds="", target=3):
        """Always another match. With no rounds it is listed all the same, as one that a program made is."""
        fields = {"player1": first, "player2": second, "target": target, "apart_from": " ".join(self.started)}
        url = self.post("/en/", **fields).request.path
        self.started.append(url.rpartition("/")[2])
        if not rounds:
            with self.client.application.app_context(), writing(None):
                db.session.execute(update(Match).filter_by(uid=self.started[-1]).values(draft=False))
        for number, winner in enumerate(rounds, 1):
            self.post(url, number=number, winner="blocked" if winner == "-" else winner)
        return url

    def match(self, url):
        return self.client.get(f"/api/matches/{url.rpartition('/')[2]}").json

    def version(self, url):
        return value_of(self.get(url), "version")

    def link_on(self, url):
        return html.unescape(re.search(r'class="link" readonly value="([^"]*)"', self.get(url).text)[1])

    def preview(self, data, **fields):
        return self.post("/en/scorebook/import", file=(io.BytesIO(data), "scores.csv"), **fields)

    def import_(self, data, **answers):
        upload = value_of(self.preview(data), "upload")
        return self.post("/en/scorebook/import", upload=upload, confirm=1, **answers)


class Program:
    def __init__(self, app, key=None):
        self.client = app.test_client(use_cookies=False)
        self.key = key or self.client.post("/api/scorebooks").json["key"]

    def ask(self, method, url, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["Authorization"] = f"Bearer {self.key}"
        return self.client.open(url, method=method, json=body, headers=headers)

    def start(self, winners=(), players=("Léa", "Tom"), **others):
        url = f"/api/matches/{self.ask('POST', '/api/matches', {'players': players, **others}).json['id']}"
        for number, winner in enumerate(winners, 1):
            self.put(url, number, winner)
        return url

    def put(self, url, number, winner, **others):
        return self.ask("PUT", f"{url}/rounds/{number}", {"winner": winner, **others})

    def winners(self, url):
        return [each["winner"] for each in self.ask("GET", url).json["rounds"]]


class Remote:
    """A program that talks to a real server."""

    def __init__(self, server, key=None):
        self.server, self.key = server, key
        self.key = key or self.ask("POST", "/api/scorebooks")[1]["key"]

    def ask(self, method, url, body=None):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=30)
        try:
            connection.request(method, url, json.dumps(body), {"Authorization": f"Bearer {self.key}"})
            response = connection.getresponse()
            return response.status, json.load(response)
        finally:
            connection.close()

    def start(self, **others):
        return (
            f"/api/matches/{self.ask('POST', '/api/matches', {'players': ['Léa', 'Tom'], **others})[1]['id']}"
        )
