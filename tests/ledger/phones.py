"""A phone: the real scripts under Node, its cookies, its clock, and a network that loses things."""

import json
import re
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from subprocess import PIPE, Popen
from urllib.parse import parse_qsl

from tests.forms import buttons

NODE = ["node", "--experimental-vm-modules", "--no-warnings", Path(__file__).with_name("phone.js")]


@contextmanager
def node_processes():
    """One for each phone, by its name. They are slow to start, so histories may share them."""
    with ExitStack() as stack:
        yield {
            name: stack.enter_context(Popen([*NODE, name], stdin=PIPE, stdout=PIPE, text=True))
            for name in "AB"
        }


class Clock:
    """The true time, which is the server's."""

    def __init__(self):
        self.now = datetime(2026, 3, 2, 12)

    def wait(self, **duration):
        self.now += timedelta(**duration)

    @property
    def seconds(self):
        return self.now.replace(tzinfo=UTC).timestamp()


class Phone:
    def __init__(self, name, node, app, link, chance, ledger):
        self.name, self.chance, self.ledger, self.clock = name, chance, ledger, ledger.clock
        self.node = node
        self._tell({"name": "newPhone"})
        self.view = json.loads(node.stdout.readline())["view"]
        self.client = app.test_client()
        self.client.set_cookie("marquoir_zone", "UTC")
        self.client.get(link)
        self.loss = 0  # the share of requests that fail, or whose reply is lost: 1 is no network
        self.loses_next_reply = False
        self.hours_off = 0
        self.home = None  # the last Home that it was sent, which may still be open

    # The scripts

    def do(self, name, **arguments):
        self.clock.wait(seconds=2)
        time = {
            "uptime": self.clock.seconds * 1000,
            "clock": (self.clock.seconds + 3600 * self.hours_off) * 1000,
        }
        self._tell({"name": name, "time": time, **arguments})
        while "request" in (message := json.loads(self.node.stdout.readline())):
            self._tell(self._carry(message["request"]))
        self.view = message["view"]
        said = " ".join(str(value) for value in arguments.values() if not isinstance(value, dict))
        sheet = self.view["shown"]
        shown = f"{sheet['copy']['id']} {[line['winner'] for line in sheet['lines']]}" if sheet else "Home"
        self.ledger.note(f"{self.name}: {name} {said} -> {shown}")

    def _tell(self, message):
        print(json.dumps(message), file=self.node.stdin, flush=True)

    def _carry(self, request):
        is_lost = self.chance.random() < self.loss
        if is_lost and (self.loss == 1 or self.chance.random() < 0.5):
            return {"lost": True}
        reply = self.client.open(request.pop("url"), **request)
        if reply.status_code >= 500:  # no failed assertion: Node is left waiting, so nothing can follow
            raise RuntimeError(reply.text)
        if self.loses_next_reply and request["method"] != "GET":
            is_lost, self.loses_next_reply = True, False
        self.ledger.overhear(request, reply, is_lost)
        return {
            "lost": is_lost,
            "status": reply.status_code,
            "headers": dict(reply.headers),
            "text": reply.text,
        }

    # Pages

    def is_connected(self):
        return self.chance.random() >= self.loss

    def show(self, page):
        """Run the scripts of a page that has arrived."""
        assert page.status_code == 200, page.text
        self.ledger.note(f"{self.name}: page {page.request.path}")
        if facts := re.search("data-state='([^']*)'", page.text):
            self.do("loadMatch", match=json.loads(facts[1]))
        else:
            self.do("loadHome")
        return page

    def load(self, path):
        return self.show(self.client.get(path, follow_redirects=True))

    def load_home(self):
        self.home = self.load("/en/")

    def post(self, path, fields):
        return self.show(self.client.post(path, data=fields, follow_redirects=True))

    def press(self, page, label, **typed):
        """Begin a match by a form. Returns the page that it leads to, or None if the scripts took over."""
        pressed = next(each for each in buttons(page) if each.label.startswith(label))
        fields = {name: values[0] for name, values in pressed.filled(**typed).items()}
        self.ledger.note(f"{self.name}: {label} {fields['player1']} {fields['player2']}")
        if self.is_connected():
            return self.post(pressed.url, fields)
        players, offered = [fields["player1"], fields["player2"]], dict(parse_qsl(fields["offered"]))
        wanted = {"players": players, "playerIds": [offered.get(name) for name in players]}
        self.do(
            "begin",
            wanted={**wanted, "target": int(fields["target"]), "seen": fields.get("seen", "").split()},
        )
        return None


def winners(sheet):
    return [line["winner"] for line in sheet["lines"]]
