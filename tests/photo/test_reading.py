"""Drawn tables, read end to end by the models that ship."""

from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageEnhance, ImageFilter

from marquoir.crapette import UNKNOWN, Card, Deal, Pile
from marquoir.photo.corners import MODELS
from marquoir.photo.layout import HeapRole, likely_layouts
from marquoir.photo.reading import read_picture
from marquoir.photo.result import PILES, Advice, position_as_json
from tests.photo.odd_packs import FACES, HAND, in_a_line, pack_of
from tests.photo.other_games import patience
from tests.photo.samples import cards_for, drawn_table, opened
from tools.photo.glyphs import barred, cropped, printed
from tools.photo.measure import WRONG, mark_piles
from tools.photo.tables import Laid, Table, photograph

pytestmark = pytest.mark.slow


def photo_of(laid, long_side=1800):
    return Image.fromarray(photograph(laid, Random(1), long_side))


@pytest.fixture
def start():
    """A game after one discard each, and its cards as they lie: the first eight are the rows."""
    deal, chance = Deal.shuffled(1), Random(1)
    hands = [replace(hand, talon=hand.talon[:-1], discard=hand.talon[-1:]) for hand in deal.hands]
    deal = replace(deal, hands=tuple(hands))
    return deal.position, Table(cards_for(chance), chance).lay_out(deal)


def test_the_photo_models_are_small():
    assert 0 < sum(model.stat().st_size for model in MODELS.glob("*.onnx")) < 5_000_000


@pytest.mark.parametrize(("seed", "french"), [(1, True), (2, False), (3, True)])
def test_a_photo_of_a_game_gives_its_position(app, seed, french):
    jpeg, position = drawn_table(seed, french)
    client = app.test_client()
    read = client.post("/api/read-photo", data=jpeg).json["position"]
    assert read == position_as_json(replace(position, centre=tuple(sorted(position.centre))))
    assert client.post("/api/check", json={"position": read, "move": "turn"}).status_code == 200


def test_a_photo_from_the_other_seat_gives_the_other_side():
    jpeg, position = drawn_table(1, True)
    read = read_picture(opened(jpeg).transpose(Image.Transpose.ROTATE_180)).position
    assert read.crapette == position.opponent_crapette
    assert read.rows == position.rows[::-1]


def test_in_a_photo_only_bare_cloth_is_an_empty_row(start):
    position, laid = start
    hand, glare = laid[1].pixels.copy(), laid[6].pixels.copy()
    hand[:], glare[:] = (225, 170, 140), 255
    laid[1], laid[6] = replace(laid[1], pixels=hand), replace(laid[6], pixels=glare)
    del laid[3]
    reading = read_picture(photo_of(laid))
    assert reading.doubts == (Pile.ROW2, Pile.ROW7)
    assert reading.position[Pile.ROW4] is None
    assert reading.position[Pile.ROW1] == position[Pile.ROW1]


def test_an_unread_card_in_the_photo_leaves_the_centre_open(start):
    _position, laid = start
    blank = laid[0].pixels.copy()
    blank[:] = 255
    reading = read_picture(photo_of([*laid, Laid(blank, 0.6 + 0.7j, 0, None)]))
    assert reading.doubts == (Pile.CENTRE,)


def test_an_unread_card_beside_a_row_puts_it_in_doubt(start):
    _position, laid = start
    blank = laid[0].pixels.copy()
    blank[:] = 255
    reading = read_picture(photo_of([*laid, replace(laid[0], pixels=blank, at=laid[0].at - 1.6)]))
    assert Pile.ROW1 in reading.doubts


def test_what_a_photo_cuts_off_is_in_doubt(start):
    position, laid = start
    picture = photo_of(laid)
    reading = read_picture(picture.crop((0, 0, picture.width, picture.height * 3 // 4)))
    assert reading.advice is Advice.CUT_OFF
    assert reading.position.crapette is UNKNOWN
    assert [pile for pile in PILES if reading.position[pile] not in (UNKNOWN, position[pile])] == []


@pytest.mark.parametrize(("seed", "left", "right"), [(3, 0, 0.67), (1, 0.4, 1)])
def test_a_table_with_a_side_cut_off_has_no_wrong_pile(seed, left, right):
    jpeg, position = drawn_table(seed, True)
    picture = opened(jpeg)
    reading = read_picture(picture.crop((left * picture.width, 0, right * picture.width, picture.height)))
    assert [pile for pile, mark in mark_piles(reading, position_as_json(position)) if mark == WRONG] == []
    assert reading.advice is Advice.CUT_OFF


@pytest.mark.parametrize(
    ("seed", "habits"),
    [
        (1, {}),
        (2, {"columns": 6, "hidden": 0, "longest": 1}),
        (3, {"columns": 6, "hidden": 0, "longest": 1, "lines": 2}),
    ],
)
def test_a_game_of_patience_has_no_position(seed, habits):
    chance = Random(seed)
    reading = read_picture(photo_of(patience(cards_for(chance), chance, **habits), 1300))
    assert len(reading.cards) > 7
    assert (reading.position, reading.advice) == (None, Advice.NO_GAME)


def test_wide_cards_are_counted_once():
    reading = read_picture(in_a_line(pack_of(Random(1), height=1.05, rank_height=0.22), HAND))
    assert sorted(read.card for read in reading.cards) == sorted(HAND)


@pytest.mark.parametrize("font", ["DejaVuSerif", "DejaVuSans-Bold"])
def test_an_unfamiliar_index_is_right_or_left_unread(font):
    chance = Random(1)
    pack = pack_of(chance, four_corners=True, font=font)
    pack.glyphs |= {sign: [cropped(printed(sign, FACES[font]))] for sign in "BHД"}
    pack.glyphs["Q"] = [cropped(barred(printed("O", FACES[font]), chance))]
    hand = [Card.read(name) for name in ["JH", "JC", "KS", "QD", "QC", "8S", "8D"]]
    read = {each.card for each in read_picture(in_a_line(pack, hand, "BBHД")).cards}
    assert set(hand[-2:]) <= read <= set(hand)


def test_a_rival_layout_puts_the_opponents_turned_card_in_doubt(monkeypatch):
    def with_a_rival(heaps):
        best = likely_layouts(heaps)[0]
        taken = best.heaps(HeapRole.FAR_PLAYER)[0]
        return [best, replace(best, roles={**best.roles, taken: (HeapRole.LEFT_ROW, 0)})]

    monkeypatch.setattr("marquoir.photo.reading.likely_layouts", with_a_rival)
    assert read_picture(opened(drawn_table(1, True)[0])).opponent_turned is UNKNOWN


def test_a_photo_of_cards_in_a_line_offers_them_for_placing():
    cards, hand = cards_for(Random(1)), sorted(map(Card.read, ["2H", "7S", "9D", "QC", "KH", "4S", "5C"]))
    laid = [Laid(cards.face(card), 1.3 * (number - 3), 0, card) for number, card in enumerate(hand)]
    reading = read_picture(photo_of(laid))
    assert reading.position is None
    assert reading.advice is Advice.NO_GAME
    assert list(reading.unplaced) == hand


def test_a_blurred_photo_gets_advice():
    blurred = opened(drawn_table(1, True)[0]).reduce(2).filter(ImageFilter.GaussianBlur(5))
    assert read_picture(blurred).advice is Advice.BLURRED


def test_a_dark_photo_gets_advice():
    dark = ImageEnhance.Brightness(opened(drawn_table(1, True)[0]).reduce(4)).enhance(0.03)
    assert read_picture(dark).advice is Advice.DARK
