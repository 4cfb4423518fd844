"""Play many histories: python -m tests.ledger --count 2000. A count of 1 tells its seed's story."""

import argparse
import sys
import tempfile

from marquoir import create_app
from tests.bench.common import UNLIMITED
from tests.ledger import histories
from tests.ledger.group import gathered
from tests.ledger.phones import node_processes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="that of the first history")
    options = parser.parse_args()
    wrong = games = 0
    with tempfile.TemporaryDirectory() as folder, node_processes() as nodes:
        app = create_app({"MARQUOIR_DATA": folder, "TESTING": True, **UNLIMITED})
        for seed in range(options.seed, options.seed + options.count):
            with gathered(app, nodes, seed) as group:
                try:
                    histories.play(group)
                except AssertionError as error:
                    wrong += 1
                    print(f"Seed {seed}: {error}", flush=True)
            games += len(group.ledger.games)
            if seed % 10 == 9:
                print(f"Up to seed {seed}: {games} games, {wrong} wrong histories", flush=True)
    if options.count == 1:
        print(*group.ledger.story, sep="\n")
    print(f"{options.count} histories, {games} games: {wrong} histories differ from the ledger")
    return 1 if wrong else 0


sys.exit(main())
