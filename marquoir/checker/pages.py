"""The checker's first page, and the ways in that ask questions."""

from flask import g
from flask.typing import ResponseReturnValue

from marquoir.checker import (
    call,
    offline,
    quick,
    runs,
    table_pages,  # noqa: F401 (it adds its routes)
)
from marquoir.checker.board import Board
from marquoir.checker.frame import blueprint, page
from marquoir.checker.interview import Interview, Question
from marquoir.checker.refusals import refusal
from marquoir.common.i18n import _
from marquoir.crapette import ImpossibleTable, Pile
from marquoir.web.security import Who, allow


@blueprint.get("")
@allow(Who.ANYONE)
def index() -> ResponseReturnValue:
    return page("index")


@blueprint.get("/fit")
@allow(Who.ANYONE)
def fit() -> ResponseReturnValue:
    interview = Interview(g.rules)
    found = quick.ask_fit(interview)
    sources = (Pile.CRAPETTE, Pile.ROW1, Pile.TURNED)
    onward = [Board(*found.played_from(source), g.rules).url("table") for source in sources]
    return page("fit", fit=found, onward=onward, trail=interview.trail)


@blueprint.get("/offline")
@allow(Who.ANYONE)
def fit_offline() -> ResponseReturnValue:
    return page("fit_offline", answers=offline.answers(), quick=quick)


@blueprint.get("/run")
@allow(Who.ANYONE)
def run() -> ResponseReturnValue:
    interview = Interview(g.rules)
    return page("run", run=runs.ask_run(interview), trail=interview.trail)


@blueprint.get("/call")
@allow(Who.ANYONE)
def called() -> ResponseReturnValue:
    interview = Interview(g.rules)
    try:
        found = call.ask_call(interview)
    except ImpossibleTable as error:
        g.problem = refusal(error).message
        return page("question", question=Question(_("Tap the answer to change"), options=interview.trail))
    board = Board(found.judged.position, found.judged.move, g.rules)
    return page("call", call=found, judged=found.judged, board=board, trail=interview.trail)
