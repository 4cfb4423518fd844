"""The checker's first page, and the ways in that ask questions."""

from flask import g
from flask.typing import ResponseReturnValue

from marquoir.checker import (
    call,
    offline,
    quick,
    runs,
)
from marquoir.checker.frame import blueprint, page
from marquoir.checker.interview import Interview, Question
from marquoir.checker.refusals import refusal
from marquoir.checker.table import pages as table_pages
from marquoir.checker.table.state import TableState
from marquoir.common.i18n import _
from marquoir.crapette import ImpossibleTable, Pile
from marquoir.web.security import Who, allow

table_pages.add_routes(blueprint)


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
    played = [found.played_from(source) for source in sources]
    onward = [TableState(position=position, move=move, rules=g.rules).url() for position, move in played]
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
    board = TableState(position=found.judged.position, move=found.judged.move, rules=g.rules)
    return page("call", call=found, judged=found.judged, board=board, trail=interview.trail)
