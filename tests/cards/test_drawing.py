from random import Random

import pytest

from marquoir.cards.layout import CARD_WIDTH, FAN_STEP
from marquoir.cards.table import Underneath, draw
from marquoir.common.i18n import standalone
from marquoir.crapette import ROWS, Deal, Pile, legal_moves, read_notation


def draw_deal(deal):
    return draw(deal.position, underneath=Underneath.of(deal))


@pytest.fixture(autouse=True)
def _translations():
    with standalone():
        yield


@pytest.fixture(scope="module")
def deal():
    deal, random = Deal.shuffled(3), Random(3)
    for _move in range(120):
        deal = deal.play(random.choice(legal_moves(deal.position)))
    assert max(map(len, deal.rows[:4])) > 1
    assert max(map(len, deal.rows[4:])) > 1
    return deal


def test_every_row_card_shows_and_rows_grow_outwards(deal):
    drawing = draw_deal(deal)
    slots = {slot.pile: slot for slot in drawing.slots}
    for row, cards in zip(ROWS, deal.rows, strict=True):
        slot = slots[row]
        assert [under.card for under in slot.covered] == list(cards[:-1])
        outwards = -FAN_STEP if row in ROWS[:4] else FAN_STEP
        places = [*(under.x for under in slot.covered), slot.x]
        assert places == [places[0] + outwards * index for index in range(len(places))]
        assert 0 <= slot.x <= drawing.width - CARD_WIDTH


def test_a_heap_has_depth_and_a_lone_card_has_none():
    slots = {slot.pile: slot for slot in draw_deal(Deal.shuffled(1)).slots}
    assert slots[Pile.TALON].edges == 3
    assert slots[Pile.DISCARD].edges == 0
    assert slots[Pile.ROW1].edges == 0


def test_a_table_of_tops_keeps_a_phone_s_width(deal):
    assert draw(deal.position).width == 320


def test_a_part_of_a_table_shows_only_the_lines_that_matter():
    position, move = read_notation("x.-.x.b.x.x.AS.AH~row1-centre")
    assert len(draw(position, move).slots) == 4
