"""`make bench`, or `make bench ARGS="load scale"` for some parts. docs/performance.md gives the method."""

import sys
import tempfile
from pathlib import Path

from tests.bench import calls, latency, learn, load, pages, pocket, postgres, scale, table_taps, verdict

PARTS = {
    "calls": calls,
    "pages": pages,
    "latency": latency,
    "learn": learn,
    "load": load,
    "pocket": pocket,
    "postgres": postgres,
    "scale": scale,
    "verdict": verdict,
    "table-taps": table_taps,
}

print("| What | Measured | Goal | Met |\n|---|---|---|---|")
missed = False
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        for what, measured, goal, met in PARTS[name].measure(Path(folder)):
            print(
                f"| {what} | {measured} | {goal} | {'' if met is None else 'yes' if met else 'NO'} |",
                flush=True,
            )
            missed |= met is False
sys.exit(missed)
