"""Fills a folder with labelled photos of mid-game tables, for `tools.photo.measure`."""

import argparse
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from marquoir.crapette import Card, Deal
from marquoir.photo.result import position_as_json
from marquoir.photo.signs import RANK_SIGNS
from tools.photo import fonts
from tools.photo.arrays import Pixels
from tools.photo.glyphs import has_character, plain_glyphs
from tools.photo.packs import Pack
from tools.photo.surface import as_jpeg
from tools.photo.tables import CARD_WIDTH, Cards, Table, mid_game, photograph


def drawn_cards(
    chance: Random, *, french: bool = True, packages: Sequence[str] = fonts.HELD_OUT_PACKAGES
) -> Cards:
    """A pair of packs in fonts that the networks never saw."""
    families = fonts.families(packages)
    suit_fonts = [font for font in families[0] if has_character(font, "♣")]
    glyphs = plain_glyphs(chance.choice(chance.choice(families)), chance.choice(suit_fonts))
    pack = Pack(glyphs, CARD_WIDTH, chance, french=french, any_style=False)

    @cache
    def face(card: Card) -> Pixels:
        return pack.face(RANK_SIGNS[card.rank - 1], card.suit).pixels

    return Cards(face, _backs(pack))


def real_cards(folder: Path, chance: Random) -> Cards:
    """A pack from pictures named like "TH.jpg", with drawn backs."""

    @cache
    def face(card: Card) -> Pixels:
        with Image.open(folder / f"{card}.jpg") as picture:
            size = (CARD_WIDTH, round(CARD_WIDTH * picture.height / picture.width))
            return cv2.resize(np.asarray(picture.convert("RGB")), size, interpolation=cv2.INTER_AREA)

    pack = Pack({}, CARD_WIDTH, chance, french=False)
    pack.height = len(face(Card.read("AS")))
    return Cards(face, _backs(pack))


def table_photo(deal: Deal, cards: Cards, chance: Random, long_side: int = 2560) -> bytes:
    pixels = photograph(Table(cards, chance).lay_out(deal), chance, long_side)
    return as_jpeg(pixels, chance.randint(75, 92))


def _backs(pack: Pack) -> tuple[Pixels, Pixels]:
    first = pack.back().pixels
    pack.back_colour = (pack.back_colour[2], pack.back_colour[1], pack.back_colour[0])
    return first, pack.back().pixels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--cards", type=Path, help="a folder of 52 real cards; without it, drawn French packs"
    )
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--long-side", type=int, default=2560, help="of each photo, in pixels")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    labels = {}
    for seed in range(options.first_seed, options.first_seed + options.count):
        chance, deal = Random(seed), mid_game(seed)
        cards = real_cards(options.cards, chance) if options.cards else drawn_cards(chance)
        (options.folder / f"{seed}.jpg").write_bytes(table_photo(deal, cards, chance, options.long_side))
        labels[f"{seed}.jpg"] = position_as_json(deal.position)
    (options.folder / "labels.json").write_text(json.dumps(labels, indent=1))


if __name__ == "__main__":
    main()
