import pytest

from tests.browser.pocket.phone import ROOT
from tests.browser.screens import tour
from tests.browser.test_every_screen import for_a_screen_reader_and_a_thumb

pytestmark = pytest.mark.thorough

ADDRESSES = """[...document.querySelectorAll("a[href], form[action]")]
  .map(node => new URL(node.getAttribute("href") ?? node.getAttribute("action"), location))
  .filter(url => url.origin === location.origin).map(url => url.pathname)"""
STATUS = "path => fetch(path, { method: 'OPTIONS' }).then(reply => reply.status)"
WITH_PARTS_OF_ITS_OWN = {"welcome", "privacy", "home"}


def test_every_screen_opens_with_the_host_gone_and_leads_only_to_what_is_there(pocket, host):
    host.go_away()
    page, statuses, faults = pocket.open(""), {}, {}
    goto = page.goto
    page.goto = lambda url: goto(ROOT + url[1:] if url.startswith("/fr/") else url)
    for name in tour(page, None, "fr"):
        for path in set(page.evaluate(ADDRESSES)) - statuses.keys():
            statuses[path] = page.evaluate(STATUS, path) if path.startswith(ROOT) else "outside"
        if name in WITH_PARTS_OF_ITS_OWN:
            faults[name] = for_a_screen_reader_and_a_thumb(page)
    assert faults == {name: [] for name in WITH_PARTS_OF_ITS_OWN}
    assert {path: status for path, status in statuses.items() if status != 200} == {}
