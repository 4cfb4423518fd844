"""Reads a folder of labelled photos, and says how much of them was right.

The folder's `labels.json` gives, for each file name, either its corners as [card, x, y] (one pack, so a card
that is read twice counts as invented) or its position as `POST /api/check` takes it.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from marquoir.common import i18n
from marquoir.crapette import UNKNOWN, Position
from marquoir.photo.result import OWN_PILES, PhotoReading, position_as_json
from marquoir.photo.service import read_photo

RIGHT, IN_DOUBT, WRONG = "right", "in doubt", "wrong"


def mark_cards(reading: PhotoReading, corners: list[list[Any]]) -> Iterator[tuple[str, str]]:
    read = Counter(str(each.card) for each in reading.cards)
    labelled = Counter({card for card, _x, _y in corners})
    for mark, cards in (
        ("found", read & labelled),
        ("missed", labelled - read),
        ("invented", read - labelled),
    ):
        yield from ((card, mark) for card in cards.elements())


def mark_piles(reading: PhotoReading, truth: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Marks the five piles of the players, the eight rows, and each centre pile that exists or was read."""
    all_in_doubt = Position(turned=UNKNOWN)
    read: dict[str, Any] = position_as_json(reading.position or all_in_doubt)
    piles = [(pile.value, read[pile], truth[pile]) for pile in OWN_PILES]
    piles += [(f"row{number + 1}", read["rows"][number], truth["rows"][number]) for number in range(8)]
    for name, top, true_top in piles:
        yield f"{name} {true_top} as {top}", RIGHT if top == true_top else IN_DOUBT if top == "?" else WRONG
    centre, true_centre = Counter(read["centre"]), Counter(truth["centre"])
    is_in_doubt = bool(centre.pop("?", 0))
    missed = list((true_centre - centre).elements())
    yield from ((f"centre {card}", RIGHT) for card in (centre & true_centre).elements())
    yield from ((f"centre {card} invented", WRONG) for card in (centre - true_centre).elements())
    yield from ((f"centre {card} missed", IN_DOUBT if is_in_doubt else WRONG) for card in missed)
    if is_in_doubt and not missed:
        yield "centre may hold more", IN_DOUBT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    labels = json.loads((folder / "labels.json").read_text())
    totals: Counter[str] = Counter()
    flawless, seconds = 0, []
    for name, label in labels.items():
        start = time.process_time()
        with i18n.standalone():
            reading = read_photo((folder / name).read_bytes())
        seconds.append(time.process_time() - start)
        marks = list(mark_cards(reading, label) if isinstance(label, list) else mark_piles(reading, label))
        totals.update(mark for _what, mark in marks)
        if flaws := [f"{what} ({mark})" for what, mark in marks if mark not in (RIGHT, "found")]:
            print(f"{name}: {', '.join(flaws)}", flush=True)
        else:
            flawless += 1
    for mark, count in totals.most_common():
        print(f"{mark}: {count} of {totals.total()} ({count / totals.total():.2%})")
    print(f"photos wholly right: {flawless} of {len(labels)}")
    print(f"processor time for a photo: median {median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
