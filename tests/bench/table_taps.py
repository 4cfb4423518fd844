"""How many taps the whole table takes, counted by the page itself at 360 by 640."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.table_steps import COUNT_TAPS, SMALL_PHONE, enter_table, taps_so_far
from tests.checker.table.deals import mid_game_tables
from tools import harness

TABLES = 20


def measure(folder):
    whole = []
    with harness.Server(folder) as server, sync_playwright() as playwright:
        page = harness.launch(playwright).new_page(**{**harness.PHONE, "viewport": SMALL_PHONE})
        page.add_init_script(COUNT_TAPS)
        for real in mid_game_tables(TABLES):
            page.context.clear_cookies()
            page.goto(f"{server.url}/en/check/table")
            page.evaluate("sessionStorage.clear()")
            for _answer in enter_table(page, real):
                pass
            whole.append(taps_so_far(page))
    yield (
        f"Taps to enter a whole table, {TABLES} mid-game tables",
        f"median {median(whole):g}, from {min(whole)} to {max(whole)}",
        "median ≤ 30",
        median(whole) <= 30,
    )
