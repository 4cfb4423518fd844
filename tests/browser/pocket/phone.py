"""A Chromium whose storage is on disk, so that it can be killed and started again."""

from contextlib import suppress

import psutil
from playwright.sync_api import Error, expect

from tests.browser import steps
from tests.browser.conftest import NO_FIRST_INSTANT
from tools import harness

ROOT = "/games/marquoir/"
PATIENCE_MS = 180_000  # Python starts slowly on a busy machine

_FETCH = """address => fetch(address, { headers: { "X-Refresh": "1" } }).then(reply => reply.json())"""


class Phone:
    def __init__(self, chromium, profile, origin, **options):
        self.chromium, self.profile, self.errors = chromium, profile, []
        self.options = {**harness.launch_options(chromium), **harness.PHONE, "base_url": origin, **options}
        self.switch_on()

    def switch_on(self):
        self.context = self.chromium.launch_persistent_context(self.profile, **self.options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(NO_FIRST_INSTANT)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = self.context.pages[0]

    def kill(self):
        """As a flat battery does."""
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if f"--user-data-dir={self.profile}" in " ".join(process.cmdline()):
                    process.kill()
        with suppress(Error):
            self.context.close()

    def restart(self):
        self.kill()
        self.switch_on()

    def stop_worker(self):
        session = self.context.new_cdp_session(self.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    def open(self, address, root=ROOT):
        self.page.goto(root + address, wait_until="commit")
        return self.arrived()

    def arrived(self):
        """Wait for the page itself, past the first visit's or the one that says it is coming."""
        expect(self.page.locator(".bar")).to_be_attached(timeout=PATIENCE_MS)  # the lesson hides it
        self.page.wait_for_load_state()
        return self.page

    def play(self, seats, names=("Léa", "Tom"), root=ROOT):
        """Start a match, and tap the winners of its rounds. Returns its address."""
        self.open("en/", root)
        url = steps.start(self.page, "en", names, root[:-1])
        steps.play(self.page, seats)
        return url

    def import_file(self, path):
        self.open("en/scorebook/import").set_input_files("#file", path)
        self.page.click(".primary")
        self.page.click("[name=confirm]")
        self.page.wait_for_url("**/history*")

    def fetch(self, address, root=ROOT):
        return self.page.evaluate(_FETCH, root + address)

    def matches(self, root=ROOT):
        """Each match's players and rounds."""
        export = self.fetch("en/scorebook/export.json", root)
        return [(match["players"], match["rounds"]) for match in export["matches"]]
