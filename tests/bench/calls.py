"""How many taps a call takes, from the accusations to the verdict, in a browser."""

from itertools import islice
from statistics import median
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import sync_playwright

from marquoir.crapette import CLASSIC, STANDARD
from tests.bench.common import UNLIMITED
from tests.browser.steps import start
from tests.checker.callers import accusations_that_are_true, moves_of_a_deal, true_link
from tools import harness

CALLS_PER_PRESET = 10


def calls(rules):
    """Every twentieth truthful accusation of a seeded deal, of those that name no card."""
    said = (
        facts
        for deal, move in moves_of_a_deal(1, rules, length=150)
        for facts in accusations_that_are_true(deal.position, move)
        if "card" not in facts
    )
    return islice(said, 0, 20 * CALLS_PER_PRESET, 20)


def taps_to_the_verdict(page, url, facts):
    page.goto(url)
    taps = 0
    while not page.locator("[data-verdict]").count():
        offered = page.locator(".choice, .accusations a")
        addresses = offered.evaluate_all("links => links.map(link => link.href)")
        links = [(address, dict(parse_qsl(urlsplit(address).query))) for address in addresses]
        address = true_link(links, page.url, facts)
        offered.nth(addresses.index(address)).tap()
        page.wait_for_url(lambda reached, address=address: reached == address)
        taps += 1
    return taps


def measure(folder):
    server = harness.Server(folder, UNLIMITED).start()
    try:
        with sync_playwright() as playwright:
            browser = harness.launch(playwright)
            page = browser.new_page(**harness.PHONE, base_url=server.url, java_script_enabled=False)
            match = start(page).rpartition("/")[2]
            for screen, caller, most in (("the match screen", "", 4), ("face to face", "&caller=1", 3)):
                counts = [
                    taps_to_the_verdict(
                        page, f"/en/check/call?match={match}&rules={rules}{caller}", {**facts, "by": "1"}
                    )
                    for rules in (STANDARD, CLASSIC)
                    for facts in calls(rules)
                ]
                measured = f"median {median(counts):g}, at most {max(counts)}, over {len(counts)} calls"
                yield (
                    f"Taps to settle a call, from {screen}",
                    measured,
                    f"{most} at most",
                    max(counts) <= most,
                )
    finally:
        server.kill()
