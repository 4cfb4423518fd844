import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import other_browsers
from tests.clients import SERVE
from tools import harness

expect.set_options(timeout=15_000)

# 127.0.0.1 is a secure context, and a home network's plain HTTP is not.
PLAIN_HTTP = """
const secure = ["serviceWorker", "wakeLock", "clipboard", "share", "locks", "storage"];
for (const name of secure) delete Navigator.prototype[name];
for (const name of ["randomUUID", "subtle"]) delete Crypto.prototype[name];
delete window.caches;
"""

# A page ignores taps for its first instant, which no person can beat on purpose, and every test does.
NO_FIRST_INSTANT = """
const sheet = new CSSStyleSheet();
sheet.replaceSync(".after-a-tap::after { display: none }");
document.adoptedStyleSheets = [sheet];
"""

# An open match fetches its offline referee, which is slow for a new server to draw.
NO_REFEREE = """
const fetchAnything = fetch;
window.fetch = (url, options) =>
  String(url).includes("/check/offline?") ? new Promise(() => {}) : fetchAnything(url, options);
"""


@pytest.fixture(scope="session")
def without():
    def missing(what):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"No {what} on this machine")

    return missing


@pytest.fixture(scope="session")
def browser(without):
    with sync_playwright() as playwright:
        if not harness.find_chromium(playwright):
            without("Chromium")
        yield harness.launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with harness.Server(tmp_path_factory.mktemp("shared"), command=SERVE) as running:
        yield running


@pytest.fixture
def base_address(request):
    """A test that asks for `server` has its own. The others share one, and have a scorebook each."""
    return request.getfixturevalue("server" if "server" in request.fixturenames else "shared_server").url


@pytest.fixture
def new_phone(browser, base_address):
    contexts, errors = [], []

    def new(secure=False, catch_double_taps=False, referee=False, **options):
        context = browser.new_context(**{**harness.PHONE, "base_url": base_address, **options})
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        if not secure:
            context.add_init_script(PLAIN_HTTP)
        if not catch_double_taps:
            context.add_init_script(NO_FIRST_INSTANT)
        if not referee:
            context.add_init_script(NO_REFEREE)
        return context.new_page()

    yield new
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_phone):
    return new_phone()


@pytest.fixture(params=["webkit", "firefox"])
def tab(request, server, tmp_path, without):
    """A new WebKit, then a new Firefox. For one alone, parametrize `tab` with `indirect=True`."""
    if not other_browsers.is_installed(request.param):
        without(" or ".join(other_browsers.PROGRAMS[request.param]))
    (home := tmp_path / "browser").mkdir()
    with other_browsers.START[request.param](home) as driver:
        yield other_browsers.Tab(driver, server.url)
