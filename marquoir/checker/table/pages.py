"""The table screen's addresses. Each reads the state, applies the key pressed, and shows the result."""

from dataclasses import replace
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from marquoir.checker.engine_errors import refusal_for
from marquoir.checker.table import entering, judging
from marquoir.checker.table.keys import read_key
from marquoir.checker.table.screens import screen_for
from marquoir.checker.table.state import BLANK, Step, TableState
from marquoir.crapette import DamagedNotation, ImpossibleTable, Unreadable, read_notation
from marquoir.web import cookies
from marquoir.web.security import Who, allow

TABLE_COOKIE = "marquoir_table"
SCREEN_ONLY = "X-Screen-Only"  # sent by the script, which keeps the rest of the page
_KEPT_FOR = timedelta(hours=1)  # longer than a round

_PRESS = {Step.ENTERING: entering.press, Step.CHOOSING_MOVE: judging.choose, Step.VERDICT: judging.answer}


def add_routes(blueprint: Blueprint) -> None:
    """The checker's blueprint has read `g.rules` and set `g.problem` before any of these views runs."""
    blueprint.add_url_rule("/table", view_func=table)
    blueprint.add_url_rule("/move", view_func=move)
    blueprint.add_url_rule("/verdict", view_func=verdict)


@allow(Who.ANYONE)
def table() -> ResponseReturnValue:
    return _respond(_state(Step.ENTERING))


@allow(Who.ANYONE)
def move() -> ResponseReturnValue:
    return _respond(_state(Step.CHOOSING_MOVE))


@allow(Who.ANYONE)
def verdict() -> ResponseReturnValue:
    return _respond(_state(Step.VERDICT))


def render(state: TableState, beside: Markup | None = None) -> ResponseReturnValue:
    """Show a state, and keep its table for the next visit. `beside` is the photo that it was read from."""
    # Opening a damaged link, or someone else's verdict, must not replace the players' table.
    if not g.problem and (state.step is not Step.VERDICT or "key" in request.args):
        kept = state.back_at_table().fields()
        del kept["rules"]  # those in force at the next visit will apply
        cookies.keep(TABLE_COOKIE, urlencode(kept), _KEPT_FOR)
    screen = screen_for(state)
    template = "screen" if SCREEN_ONLY in request.headers else "page"
    html = render_template(
        f"checker/table/{template}.html",
        state=state,
        screen=screen,
        problem=g.problem,
        beside=beside,
        **screen.values,
    )
    return html, 400 if g.problem else 200


def _state(step: Step) -> TableState:
    """The state in the address, or else the table last shown. A damaged one keeps all that can be read."""
    fields = request.args if request.args.get("p") else dict(parse_qsl(request.cookies.get(TABLE_COOKIE, "")))
    try:
        position, chosen = read_notation(fields["p"]) if "p" in fields else (BLANK, None)
    except DamagedNotation as error:
        g.problem = refusal_for(error).message
        position, chosen, step = error.salvaged, None, Step.ENTERING
    return _possible(replace(TableState.read(fields, position, g.rules.house), step=step, move=chosen))


def _respond(state: TableState) -> ResponseReturnValue:
    if "key" in request.args:
        try:
            state = _possible(_PRESS[state.step](state, read_key(request.args["key"])))
        except Unreadable as error:
            g.problem = refusal_for(error).message
    return render(state)


def _possible(state: TableState) -> TableState:
    """Fall back on an earlier step where this one has nothing to show."""
    if state.step is Step.CHOOSING_MOVE and state.move:
        # Here a move is kept only while the card that it covered is asked for.
        return state if state.made and state.made_move.hides_what_matters else replace(state, move=None)
    if state.step is not Step.VERDICT:
        return state
    if card := state.position.surplus():
        g.problem = refusal_for(ImpossibleTable(card)).message
    elif state.move:
        return state
    return replace(state, step=Step.ENTERING)
