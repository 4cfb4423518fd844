"""What a phone downloads, and how soon it shows."""

import re
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.bench.common import Line
from tests.browser.steps import join, play, start
from tools import harness

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
PAINT = """new Promise(done => {
  let shift = 0;
  const add = list => list.getEntries().forEach(entry => shift += entry.value);
  new PerformanceObserver(add).observe({type: "layout-shift", buffered: true});
  setTimeout(() => done([performance.getEntriesByName("first-contentful-paint")[0].startTime, shift]), 1000);
})"""
TAP = """new Promise(done => {
  const start = performance.now();
  document.getElementById("seat0").click();
  const shown = () => done(document.querySelector(".waiting") && performance.now() - start);
  requestAnimationFrame(() => setTimeout(shown));
})"""


def slowed(page):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return session


def visit(new_page, url):
    """Paint time, layout shift, and the bytes fetched from each address on a first and a second visit."""
    page, addresses, visits = new_page(), {}, [{}]
    session = slowed(page)
    # The offline referee comes once the page has loaded, and has a line of its own.
    session.send("Network.setBlockedURLs", {"urls": ["*/referee-dialog.js"]})
    session.on(
        "Network.requestWillBeSent",
        lambda sent: addresses.update({sent["requestId"]: sent["request"]["url"]}),
    )
    session.on(
        "Network.loadingFinished",
        lambda end: visits[-1].update({addresses[end["requestId"]]: end["encodedDataLength"]}),
    )
    page.goto(url)
    paint, shift = page.evaluate(PAINT)
    page.goto("about:blank")
    visits.append({})
    page.goto(url)
    page.wait_for_timeout(500)
    page.context.close()
    return (
        paint,
        shift,
        *({url: size for url, size in each.items() if size and "/api/" not in url} for each in visits),
    )


def with_referee(page, match):
    """The bytes of a first visit to a match, once its offline referee has come too."""
    finished = []
    page.on("requestfinished", lambda sent: "/api/" not in sent.url and finished.append(sent))
    page.goto(match)
    page.wait_for_timeout(3000)
    fetched = [sent.sizes() for sent in finished]
    page.context.close()
    return sum(each["responseBodySize"] + each["responseHeadersSize"] for each in fetched)


def measure(folder):
    with harness.Server(folder) as server, sync_playwright() as playwright:
        browser = harness.launch(playwright)

        def new_page(**options):
            return browser.new_context(
                **harness.PHONE, base_url=server.url, service_workers="block", **options
            ).new_page()

        owner = new_page()
        match = start(owner, "fr")
        play(owner, "01")
        cookies, _closed = owner.context.storage_state(), owner.close()
        goals = {
            "Home": ("/fr/", 40),
            "Match": (match, 40),
            "Checker": ("/fr/check/fit", 45),
            "Rules": ("/fr/rules", 50),
        }
        extra = set()
        for name, (url, goal) in goals.items():
            runs = [visit(lambda: new_page(storage_state=cookies), url) for _run in range(5)]
            paint, shift = median(run[0] for run in runs), max(run[1] for run in runs)
            first, again = runs[-1][2:]
            size, own = sum(first.values()) / 1000, all(each.startswith(server.url) for each in first)
            extra |= {each for each in again if not each.endswith(url)}
            yield f"{name}: first visit", f"{size:.1f} kB", f"≤ {goal} kB, one host", size <= goal and own
            yield (
                f"{name}: first paint",
                f"{paint:.0f} ms, layout shift {shift:g}",
                "< 1 s, none",
                paint < 1000 and not shift,
            )
        size = with_referee(new_page(storage_state=cookies), match) / 1000
        yield "Match: with the offline referee that follows it", f"{size:.1f} kB", "", None
        yield "Repeat visits: fetched besides the HTML", ", ".join(extra) or "nothing", "nothing", not extra
        yield (
            "Kept for offline use, after the page, on HTTPS",
            f"{kept_offline(server) / 1000:.0f} kB",
            "",
            None,
        )
        yield from taps(new_page(), new_page())


def kept_offline(server):
    line = Line(server)
    urls = re.findall(r'"(/(?:static|blanks)/[^"]+)"', line.ask("GET", "/sw.js").decode())
    urls += ["/sw.js"]
    urls += [
        f"/{code}/{page}"
        for code in ("en", "fr")
        for page in ("evening", "rules", "check/offline", "offline")
    ]
    return sum(len(line.ask("GET", url, **{"Accept-Encoding": "gzip"})) for url in urls)


def taps(owner, guest):
    start(owner)
    join(owner, guest)
    delays = []
    for number in range(1, 16):
        owner.wait_for_timeout(700 + number * 80)  # at every point of the other phone's polling cycle
        begun = perf_counter()
        owner.evaluate("document.getElementById('blocked').click()")
        guest.wait_for_function(f"() => document.getElementById('correct{number}')")
        delays.append(perf_counter() - begun)
    yield "A round reaches the other phone", f"{max(delays):.2f} s at worst", "< 2 s", max(delays) < 2
    slowed(owner)
    owner.context.set_offline(True)
    shown = []
    for _tap in range(3):
        owner.wait_for_timeout(1000)
        shown.append(owner.evaluate(TAP))
    yield "A tap shows, offline, CPU slowed 4×", f"{max(shown):.0f} ms at worst", "< 100 ms", max(shown) < 100
