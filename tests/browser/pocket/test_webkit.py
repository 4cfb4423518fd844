"""The engine of every iPhone."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium.webdriver import WebKitGTKOptions
from selenium.webdriver.remote.file_detector import UselessFileDetector

from tests.browser import other_browsers
from tests.browser.other_browsers import until
from tests.browser.pocket.phone import PATIENCE_MS, ROOT
from tests.clients import DATA

pytestmark = pytest.mark.thorough


@contextmanager
def webkit_until_killed(home, host):
    options = WebKitGTKOptions()
    options.binary_location = "/usr/bin/python3"
    options.add_argument(str(Path(__file__).with_name("webkit_window.py")))
    with other_browsers.webkit(home, options) as driver:
        driver.file_detector = UselessFileDetector()  # the browser reads files where they are
        yield other_browsers.Tab(driver, host.url + ROOT)


def test_a_match_a_restart_with_the_host_gone_a_call_and_an_import(host, tmp_path, without, monkeypatch):
    monkeypatch.setattr(other_browsers, "PATIENCE", PATIENCE_MS // 1000)
    if not other_browsers.is_installed("webkit"):
        without("WebKitWebDriver")
    with webkit_until_killed(tmp_path, host) as tab:
        tab.go("en/")
        tab.find("#ready")
        match = tab.start_match()
        for rounds in (1, 2):
            tab.tap("#seat0")
            tab.counts("[id^=correct]", rounds)
            tab.counts(".waiting", 0)

    host.go_away()
    with webkit_until_killed(tmp_path, host) as tab:
        tab.go("")
        until(lambda: tab.path, match)
        tab.shows(".seat .score", "2", "0")
        tab.tap("#seat0")
        tab.find(".victory")
        tab.counts(".waiting", 0)
        tab.go("fr/check/call?why=centre&where=crapette&move=other")
        tab.find("[data-verdict]")
        tab.go("en/scorebook/import")
        tab.driver.find_element("id", "file").send_keys(str(DATA / "scores.csv"))
        tab.tap(".primary")
        tab.tap("[name=confirm]")
        until(lambda: tab.path, f"{ROOT}en/history")
        export = tab.run(f"return fetch('{ROOT}en/scorebook/export.json').then(reply => reply.json())")
    matches = [(each["players"], each["rounds"]) for each in export["matches"]]
    assert len(matches) > 1
    assert (["Léa", "Tom"], [0, 0, 0]) in matches
