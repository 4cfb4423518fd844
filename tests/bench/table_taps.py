"""How many taps the whole table takes, counted by the page itself at 360 by 640."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.table_steps import COUNT_TAPS, SMALL_PHONE, enter_table, taps_so_far
from tests.checker.table.deals import mid_game_tables
from tools import harness

TABLES = 20


def measure(folder):
    whole, until_owed = [], []
    with harness.Server(folder) as server, sync_playwright() as playwright:
        browser = harness.launch(playwright)
        for real in mid_game_tables(TABLES):
            context = browser.new_context(**{**harness.PHONE, "viewport": SMALL_PHONE})
            context.add_init_script(COUNT_TAPS)
            page = context.new_page()
            page.goto(f"{server.url}/en/check/table")
            page.wait_for_function(
                "() => !document.getAnimations().some(each => each.playState == 'running')"
            )
            showing = [
                taps_so_far(page)
                for _answer in enter_table(page, real)
                if page.locator("[data-status=owed]").count()
            ]
            until_owed += showing[:1]
            whole.append(taps_so_far(page))
            context.close()
    yield (
        f"Taps to enter a whole table, {TABLES} mid-game tables",
        f"median {median(whole):g}, from {min(whole)} to {max(whole)}",
        "median ≤ 30",
        median(whole) <= 30,
    )
    yield (
        f"Taps until a move owed shows, on the {len(until_owed)} that owe one",
        f"median {median(until_owed):g}",
        "",
        None,
    )
