"""Drawn tables for the tests, in the one font package that every machine has."""

import io
from functools import cache
from random import Random

from PIL import Image

from tools.photo.compose import drawn_cards, table_photo
from tools.photo.tables import mid_game

FONTS = ("fonts-dejavu-core",)


def cards_for(chance, french=True):
    return drawn_cards(chance, french=french, packages=FONTS)


@cache
def drawn_table(seed, french=True):
    """A JPEG of a table, and the position that it shows."""
    chance, deal = Random(seed), mid_game(seed)
    return table_photo(deal, cards_for(chance, french), chance), deal.position


def saved(picture, format="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def bare_cloth():
    return saved(Image.new("RGB", (96, 64), (40, 130, 80)))
