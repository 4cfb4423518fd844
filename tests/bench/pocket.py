"""The pocket edition in Chromium, from a host on loopback that compresses nothing."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.pocket.phone import ROOT, Phone
from tests.browser.table_steps import SMALL_PHONE, enter_table
from tests.checker.table.deals import mid_game_tables
from tests.clients import DATA
from tools.pocket import parts, published
from tools.pocket.static_host import StaticHost

STARTS, VISITS = 7, 9
PAGES = ("", "history", "players", "rules", "check/call", "check/table", "learn", "practice")

START_STOCK_PYODIDE = """async () => {
  await (await import("/stock/pyodide.mjs")).loadPyodide();
  return performance.now();
}"""
LOADED_AT = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
KEYS_TOOK = (
    "performance.getEntriesByType('resource').filter(e => e.name.includes('key=')).map(e => e.duration)"
)


def _starts(phone):
    """Each in a browser that has just started, from the navigation until Python or History is there."""
    stock, cold = [], []
    for _start in range(STARTS):
        phone.restart()
        phone.page.goto("/stock/package.json")
        stock.append(phone.page.evaluate(START_STOCK_PYODIDE))
        phone.restart()
        began = phone.page.evaluate("Date.now()")
        page = phone.open("en/history")
        cold.append(page.evaluate(f"performance.timeOrigin + {LOADED_AT}") - began)
    return median(stock), median(cold)


def measure(folder):
    site = published.build(parts.PROJECT, folder / "site")
    folders = {ROOT: site, "/stock/": parts.npm_package("pyodide")}
    with StaticHost(folders) as host, sync_playwright() as playwright:
        phone = Phone(playwright.chromium, folder / "profile", host.url, viewport=SMALL_PHONE)
        phone.open("")
        fetched = {site / (path.removeprefix(ROOT) or "index.html") for path in host.served if ROOT in path}
        megabytes = sum(path.stat().st_size for path in fetched if path.is_file()) / 1e6
        yield "Pocket edition: first download", f"{megabytes:.1f} MB", "≤ 12 MB", megabytes <= 12

        phone.import_file(DATA / "scores.csv")
        stock, cold = _starts(phone)
        measured = f"{cold:.0f} ms, {cold / stock:.2f}× stock Pyodide's {stock:.0f} ms"
        yield "Pocket edition: cold start to History", measured, "≤ 1.2×", cold <= 1.2 * stock

        took = {
            name: median(phone.open(f"en/{name}").evaluate(LOADED_AT) for _visit in range(VISITS))
            for name in PAGES
        }
        slowest = max(took, key=took.get)
        measured = f"{min(took.values()):.0f} to {took[slowest]:.0f} ms (/{slowest})"
        yield "Pocket edition: a page, once started", measured, "< 100 ms", took[slowest] < 100

        page = phone.open("en/check/table")
        for _answer in enter_table(page, next(iter(mid_game_tables(1)))):
            pass
        key = median(page.evaluate(KEYS_TOOK))
        yield "Pocket edition: a table key", f"{key:.0f} ms", "< 100 ms", key < 100
        phone.kill()
