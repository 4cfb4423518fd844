"""Packs unlike those that the networks learnt from."""

from random import Random

from PIL import Image

from marquoir.crapette import Card
from marquoir.photo.signs import RANK_SIGNS
from tests.photo.samples import FONTS
from tools.photo import fonts
from tools.photo.glyphs import plain_glyphs
from tools.photo.packs import Pack
from tools.photo.tables import CARD_WIDTH, Laid, photograph

HAND = [Card.read(name) for name in ["6S", "2D", "KH", "8C", "5H"]]
FACES = {font.stem: font for font in fonts.font_files(*FONTS)}


def pack_of(chance, height=1.45, rank_height=0.16, four_corners=False, font="DejaVuSerif"):
    """Measures are in card widths."""
    pack = Pack(
        plain_glyphs(FACES[font], FACES["DejaVuSans"]), CARD_WIDTH, chance, french=False, any_style=False
    )
    growth = rank_height / pack.rank_height
    for measure in ("rank_height", "rank_width", "suit_height", "suit_width", "gap", "middle", "frame"):
        setattr(pack, measure, getattr(pack, measure) * growth)
    pack.height, pack.four_corners, pack.pip = round(height * CARD_WIDTH), four_corners, 0.1
    return pack


def in_a_line(pack, cards, signs=()):
    signs = dict(zip(cards, signs, strict=False))
    faces = [pack.face(RANK_SIGNS[card.rank - 1], card.suit, signs.get(card)).pixels for card in cards]
    laid = [Laid(face, 1.3 * (number - len(faces) // 2), 0, None) for number, face in enumerate(faces)]
    return Image.fromarray(photograph(laid, Random(1), 200 + 160 * len(faces)))
