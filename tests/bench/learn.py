"""A round against the phone: the server's time for a move, early and late, and how well the phone plays."""

from collections import Counter
from urllib.parse import urlencode

from marquoir.learn import link
from tests.bench.common import UNLIMITED, Line, medians
from tests.learn.rounds import against_simple_player, coached
from tools import harness

DEALS = 1000


def measure(folder):
    longest = max((list(coached(seed)) for seed in range(10)), key=len)
    with harness.Server(folder, UNLIMITED) as server:
        line = Line(server)

        def move_from(game):
            address = f"/en/learn/play?{urlencode({**link.write(game), 'key': 'coach'})}"
            return lambda: line.ask("GET", address)

        early, late = (max(medians(20, *map(move_from, part))) for part in (longest[:20], longest[-21:-1]))
    yield (
        f"A move against the phone: slowest of the first and last 20, in a round of {len(longest)}",
        f"{early:.1f} ms, {late:.1f} ms",
        "< 50 ms",
        max(early, late) < 50,
    )
    results = Counter(map(against_simple_player, range(DEALS)))
    yield (
        f"The phone against practice's simple player, {DEALS} deals, seats alternating",
        f"{results['won']} won, {results['lost']} lost, {results['blocked']} blocked",
        "≥ 90% won",
        results["won"] >= 0.9 * DEALS,
    )
