"""The pages of “the whole table”."""

from collections.abc import Iterable

from flask import abort, g, request
from flask.typing import ResponseReturnValue

from marquoir.cards.layout import Slot
from marquoir.cards.names import card_in_sentence
from marquoir.cards.table import draw, draw_move, is_whole
from marquoir.checker.board import Board
from marquoir.checker.explain import Judged, describe
from marquoir.checker.frame import blueprint, page
from marquoir.checker.interview import Option
from marquoir.checker.piles import fills_a_row
from marquoir.checker.refusals import refusal
from marquoir.crapette import (
    Card,
    ImpossibleTable,
    Move,
    NotEntered,
    Pile,
    Position,
    Suit,
    Unreadable,
    compulsory_moves,
    legal_moves,
    read_notation,
    write_notation,
)
from marquoir.web.security import Who, allow


class _Damaged(Exception):
    def __init__(self, board: Board) -> None:
        self.board = board


def _editor(board: Board) -> ResponseReturnValue:
    return page("table", board=board, drawing=draw_move(board.position, board.move, whole=True))


@blueprint.errorhandler(_Damaged)
def _mend(damaged: _Damaged) -> ResponseReturnValue:
    return _editor(damaged.board)


def _board(mending: bool = False) -> Board:
    """The table in the URL. If it is wrong, the page becomes the editor, with all that could be kept."""
    try:
        board = Board(*read_notation(request.args.get("p") or write_notation(Position())), g.rules)
    except Unreadable as error:
        g.problem = refusal(error).message
        raise _Damaged(Board(error.salvaged or Position(), None, g.rules)) from None
    if not mending and (card := board.position.surplus()):
        g.problem = refusal(ImpossibleTable(card)).message
        raise _Damaged(board)
    return board


@blueprint.get("/table")
@allow(Who.ANYONE)
def table() -> ResponseReturnValue:
    return _editor(_board())


@blueprint.get("/pile")
@allow(Who.ANYONE)
def pile() -> ResponseReturnValue:
    board, args = _board(mending=True), request.args
    then = "move" if args.get("then") == "move" else "table"
    chosen = args.get("pile", type=Pile) or abort(400)
    raise board.ask_pile(chosen, then, args.get("old", type=Card.read), args.get("suit", type=Suit))


@blueprint.get("/move")
@allow(Who.ANYONE)
def move() -> ResponseReturnValue:
    """Two taps. With `made`, the table already shows the move, so they go from its end to its start."""
    board, made = Board(_board().position, None, g.rules), request.args.get("made") and 1
    first = request.args.get("pile", type=Pile)
    card = (
        None
        if first is None
        else (request.args.get("card", type=Card.read) if first is Pile.CENTRE else board.position[first])
    )

    def is_picked(slot: Slot) -> bool:
        return slot.pile is first and slot.top == card

    def link(slot: Slot) -> str | None:
        if first is None or slot.pile is None:
            in_centre = slot.top if slot.pile is Pile.CENTRE else None
            if (made or slot.pile is Pile.CENTRE) and not isinstance(slot.top, Card):
                return None
            return board.url("move", made=made, pile=slot.pile, card=in_centre)
        if slot.pile is first:
            return board.url("move", made=made)
        return board.put_back_url(first, card, slot.pile) if made else board.play_url(first, slot.pile)

    name = card_in_sentence(card) if isinstance(card, Card) else None
    drawing = draw(board.position, whole=True)
    return page(
        "move", board=board, drawing=drawing, made=made, first=first, card=name, link=link, picked=is_picked
    )


@blueprint.get("/moves")
@allow(Who.ANYONE)
def moves() -> ResponseReturnValue:
    board = _board()
    owed = compulsory_moves(board.position, board.rules)
    others = [each for each in legal_moves(board.position, board.rules) if each not in owed]
    # Any card may go to an empty row, and an arrow from each would hide the moves that matter.
    notable = [each for each in others if not fills_a_row(board.position, each)]
    arrows = [*((each, "open") for each in notable), *((each, "owed") for each in owed)]

    def options(listed: Iterable[Move]) -> list[Option]:
        found = {describe(board.position, each): board.verdict_url(each) for each in listed}  # twins once
        return [Option(*pair) for pair in found.items()]

    drawing = draw(board.position, arrows, whole=True)
    return page("moves", board=board, drawing=drawing, owed=options(owed), others=options(others))


@blueprint.get("/verdict")
@allow(Who.ANYONE)
def verdict() -> ResponseReturnValue:
    board = _board()
    if board.move is None:
        return _editor(board)
    try:
        judged = Judged.of(board.position, board.move, board.rules)
    except NotEntered as missing:
        raise board.ask_missing(missing.pile) from None
    return page("verdict", board=board, judged=judged, whole=is_whole(board.position))
