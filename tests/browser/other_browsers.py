"""WebKit, the engine of every iPhone, and Firefox, as Debian builds them.

Playwright drives only its own builds of these two, so they are driven through WebDriver. `Tab` gives both
the same few steps, each of which waits for what it needs.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress

import psutil
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

PATIENCE = 60  # seconds
WIDTH, HEIGHT = 500, 900  # neither browser makes its window as narrow as a phone

PROGRAMS = {"webkit": ["WebKitWebDriver", "Xvfb"], "firefox": ["firefox-esr", "geckodriver"]}

_FIREFOX_PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.dns.disabled": True,
    "network.manage-offline-status": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}

# The first match that is shown, enabled, and not under something else once it is scrolled into view.
_READY_FOR_A_TAP = """
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((node) => {
  if (document.readyState !== "complete" || !node.textContent.includes(text)) return false;
  if (!node.getClientRects().length || node.matches(":disabled, [aria-disabled=true]")) return false;
  if (document.getAnimations().some((each) => each.animationName === "catch-taps")) return false;
  node.scrollIntoView({ block: "center", behavior: "instant" });
  const box = node.getClientRects()[0];
  return node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}) ?? null;
"""


def until(look, expected=True):
    """Wait until `look()` gives `expected`; a page that is being replaced may fail to answer meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            seen = look()
        except (WebDriverException, ConnectionError) as error:
            seen = error
        if seen == expected:
            return
        assert time.monotonic() < deadline, f"expected {expected!r}, saw {seen!r}"
        time.sleep(0.05)


class Tab:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def go(self, path):
        self.driver.get(self.origin + path)

    def back(self):
        self.driver.back()

    @property
    def path(self):
        return self.run("return location.pathname")

    def find(self, selector, text=""):
        found = []

        def look():
            found[:] = [self.run(_READY_FOR_A_TAP, selector, text)]
            return selector if found[0] else None

        until(look, selector)
        return found[0]

    def tap(self, selector, text=""):
        def try_to_tap():
            """The page may be redrawn between finding the element and tapping it. Then nothing is tapped."""
            self.find(selector, text).click()
            return True

        until(try_to_tap)

    def fill(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent.trim())"
        return self.run(script, selector)

    def shows(self, selector, *texts):
        until(lambda: self.texts(selector), list(texts))

    def counts(self, selector, count):
        until(lambda: len(self.texts(selector)), count)

    def start_match(self):
        """From Home. Returns the match's path."""
        self.fill("#player1", "Léa")
        self.fill("#player2", "Tom")
        self.tap("#start button.primary")
        self.shows(".seat .score", "0", "0")
        return self.path


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _listens(port):
    socket.create_connection(("127.0.0.1", port)).close()
    return True


@contextmanager
def _running(command, **options):
    """A process that ends with the block, and its children with it."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            for each in [*psutil.Process(process.pid).children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def _environment(home):
    kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return {**kept, "HOME": str(home)}


@contextmanager
def _driven(program, environment, options):
    """A browser under that WebDriver server."""
    port = _free_port()
    with _running([program, f"--port={port}"], env=environment):
        until(lambda: _listens(port))
        config = ClientConfig(f"http://127.0.0.1:{port}", timeout=PATIENCE)
        with closing(RemoteConnection(client_config=config)) as connection:
            driver = webdriver.Remote(connection, options=options)
            driver.set_window_size(WIDTH, HEIGHT)
            yield driver


@contextmanager
def webkit(home, options=None):
    with ExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE, text=True)).stdout.readline()
        environment = {
            **_environment(home),
            "DISPLAY": f":{display.strip()}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        options = options or webdriver.WebKitGTKOptions()
        yield stack.enter_context(_driven("WebKitWebDriver", environment, options))


def firefox(home):
    """Its proxy is a closed port on loopback, so that it can reach nothing but loopback."""
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    closed_ports = dict.fromkeys(["network.proxy.http_port", "network.proxy.ssl_port"], _free_port())
    for name, value in (_FIREFOX_PREFERENCES | closed_ports).items():
        options.set_preference(name, value)
    return _driven("geckodriver", {**_environment(home), "TMPDIR": str(home)}, options)


def is_installed(name):
    return all(map(shutil.which, PROGRAMS[name]))


START = {"webkit": webkit, "firefox": firefox}
