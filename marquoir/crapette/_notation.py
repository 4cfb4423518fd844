"""A position and a move as text that is safe in a URL. docs/formats.md describes it."""

import re
from dataclasses import replace

from marquoir.crapette._cards import DOWN, UNKNOWN, Card, Top
from marquoir.crapette._errors import Unreadable
from marquoir.crapette._moves import OPPONENT, ROWS, Move, Pile, read_move
from marquoir.crapette._position import Position

_SINGLE = (Pile.CRAPETTE, Pile.TURNED, Pile.DISCARD, Pile.TALON, *OPPONENT)
_FIELDS = len(_SINGLE) + 2  # then the rows, and the centre
_CENTRE_TOKENS = 9  # eight piles, and an "x" if there may be more
_MAY_BE_DOWN = (Pile.CRAPETTE, Pile.TALON, Pile.OPPONENT_CRAPETTE)
_SIGNS: dict[Top, str] = {None: "-", UNKNOWN: "x", DOWN: "b"}
_TOPS = {sign: top for top, sign in _SIGNS.items()}
_TOKEN = re.compile(r"[-xb]|(?:10|.)[^-x]?", re.IGNORECASE | re.DOTALL)


class DamagedNotation(Unreadable):
    """`salvaged` is the position, with its unreadable piles left out."""

    def __init__(self, error: Unreadable, salvaged: Position) -> None:
        super().__init__(error.kind, error.text)
        self.salvaged = salvaged


def write_notation(position: Position, move: Move | None = None) -> str:
    def signs(*tops: Top) -> str:
        return "".join(_SIGNS.get(top) or str(top) for top in tops)

    rows = signs(*position.rows).rstrip("x") or "x"
    centre = signs(*position.centre) if position.centre_complete else signs(*position.centre, UNKNOWN)
    text = ".".join([*(signs(position[pile]) for pile in _SINGLE), rows, centre or "-"])
    return f"{text}~{str(move).replace('>', '-')}" if move else text


def _top(token: str, pile: Pile) -> Top:
    top = _TOPS[token.lower()] if token.lower() in _TOPS else Card.read(token)
    if (top is DOWN and pile not in _MAY_BE_DOWN) or (pile is Pile.TALON and isinstance(top, Card)):
        raise Unreadable("card", token)
    return top


def read_notation(text: str) -> tuple[Position, Move | None]:
    """The reverse of `write_notation`. Raises `DamagedNotation`."""
    table, tilde, move = text.partition("~")
    parts = table.split(".")
    *singles, rows, centre = (parts + ["x"] * _FIELDS)[:_FIELDS]
    in_rows, in_centre = _TOKEN.findall(rows), _TOKEN.findall(centre)
    errors = []
    if len(parts) != _FIELDS or len(in_rows) > len(ROWS) or len(in_centre) > _CENTRE_TOKENS:
        errors.append(Unreadable("position", text))
    position = Position(centre_complete="x" not in centre.lower())
    begun = [(Pile.CENTRE, token) for token in in_centre[:_CENTRE_TOKENS] if token.lower() not in ("-", "x")]
    for pile, token in [*zip(_SINGLE, singles, strict=True), *zip(ROWS, in_rows, strict=False), *begun]:
        try:
            position = position.with_top(pile, _top(token, pile))
        except Unreadable as error:
            errors.append(error)
            position = _left_out(position, pile)
    if errors:
        raise DamagedNotation(errors[0], position)
    try:
        return position, read_move(move.replace("-", ">", 1)) if tilde else None
    except Unreadable as error:
        raise DamagedNotation(error, position) from None


def _left_out(position: Position, pile: Pile) -> Position:
    return replace(position, centre_complete=False) if pile is Pile.CENTRE else position
