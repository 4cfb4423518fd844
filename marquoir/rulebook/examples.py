"""The pictures of the rule book. They are positions of the engine, which also gives each its verdict."""

from dataclasses import replace
from typing import NamedTuple

from marquoir.cards.layout import Underneath
from marquoir.crapette import (
    ROWS,
    Card,
    Customs,
    Deal,
    Hand,
    HouseRules,
    Move,
    Position,
    read_move,
    read_notation,
)


class Example(NamedTuple):
    position: Position
    move: Move | None
    underneath: Underneath


def _example(notation: str, **covered: str) -> Example:
    """`covered` names the cards under the end of a row, innermost first."""
    rows = {row: [Card.read(name) for name in covered.get(row.value, "").split()] for row in ROWS}
    return Example(*read_notation(notation), Underneath(rows=rows))


def _from_deal(deal: Deal, move: Move | None = None) -> Example:
    return Example(deal.position, move, Underneath.of(deal))


_SINGLE_MOVES = {
    "centre-right": _example("x.-.x.b.x.x.xxxx2H.AH~row5-centre"),
    "centre-wrong": _example("x.-.x.b.x.x.xxxx2D.AH~row5-centre"),
    "row-right": _example("6H.-.x.b.x.x.xxxx7C.x~crapette-row5", row5="8D"),
    "row-wrong": _example("6S.-.x.b.x.x.xxxx7C.x~crapette-row5", row5="8D"),
    "row-empty": _example("x.-.x.b.x.x.JSxxx-.x~row1-row5", row1="QH"),
    "load-crapette": _example("7D.-.x.b.8D.x.x.x~crapette-opponent_crapette"),
    "load-discard": _example("x.-.x.b.x.8D.9D.x~row1-opponent_discard"),
    "load-wrong": _example("7H.-.x.b.8D.x.x.x~crapette-opponent_crapette"),
    "own-discard": _example("JS.-.6D.b.x.x.xxxx7C.x~discard-row5"),
    "discard-right": _example("JS.5D.9C.b.x.x.x.x~turned-discard"),
    "discard-wrong": _example("JS.-.9C.b.x.x.x.x~crapette-discard"),
    "missed-centre": _example("2H.-.x.b.x.x.x.AH~turn"),
    "face-down": _example("b.-.x.b.x.x.x.x~turn"),
    "crapette-playable": _example("6H.-.x.b.x.x.xxxx7C.x~turn", row5="8D"),
    "crapette-to-empty-row": _example("6H.-.x.b.x.x.xxxx-.x~turn"),
    "turned-playable": _example("JS.6D.9C.b.x.x.xxxx7C.x~turned-discard"),
    "crapette-first": _example("2H.-.x.b.x.x.AS.AH~row1-centre"),
    "won": _example("-.QH.-.-.x.x.KS.x~turned-row1"),
}

# Two seeded deals. The moves are legal whatever the house rules.
_SET_UP_SEED = 6292
_MID_GAME_SEED = 90
_MID_GAME_MOVES = """
    row7>centre crapette>row7 flip turn turned>row8 turn turned>discard
    crapette>row5 flip crapette>centre flip crapette>centre flip crapette>row5 flip crapette>row8 flip
    crapette>row3 flip crapette>centre flip crapette>centre flip turn turned>discard
    turn turned>discard
    turn turned>row7 turn turned>opponent_crapette turn turned>row2 turn turned>discard
"""


def _with_crapette_of(size: int, hand: Hand) -> Hand:
    """Cards leave the bottom of the crapette for the bottom of the stock, so the same ones come up first."""
    spare, kept = hand.crapette[:-size], hand.crapette[-size:]
    return replace(hand, crapette=kept, face_down=size - 1, talon=(*spare, *hand.talon))


def _dealt(seed: int, house: HouseRules, customs: Customs) -> Deal:
    deal = Deal.shuffled(seed, house)
    first, second = (_with_crapette_of(customs.crapette_size, hand) for hand in deal.hands)
    return replace(deal, hands=(first, second), customs=customs)


def _played(deal: Deal, moves: str) -> list[Example]:
    """The table before each move, and then after the last."""
    steps = []
    for move in map(read_move, moves.split()):
        steps.append(_from_deal(deal, move))
        deal = deal.play(move)
    return [*steps, _from_deal(deal)]


def mid_game(house: HouseRules, customs: Customs) -> list[Example]:
    return _played(_dealt(_MID_GAME_SEED, house, customs), _MID_GAME_MOVES)


def examples(house: HouseRules, customs: Customs) -> dict[str, Example]:
    """Every picture, by the key that the text gives it."""
    return {
        "table": _from_deal(_dealt(_SET_UP_SEED, house, customs)),
        "mid-game": mid_game(house, customs)[-1],
        **_SINGLE_MOVES,
    }
