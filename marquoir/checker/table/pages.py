"""The table screen's addresses. Each reads the state, applies the key pressed, and shows the result."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from marquoir.checker.engine_errors import refusal_for
from marquoir.checker.seating import seating
from marquoir.checker.table import choosing, entering, judging
from marquoir.checker.table.keys import read_key
from marquoir.checker.table.screens import screen_for
from marquoir.checker.table.state import BLANK, TablePage, TableState
from marquoir.crapette import DamagedNotation, ImpossibleTable, Unreadable, read_notation
from marquoir.web import cookies
from marquoir.web.security import Who, allow

TABLE_COOKIE = "marquoir_table"
SCREEN_ONLY = "X-Screen-Only"  # sent by the script, which keeps the rest of the page
_KEPT_FOR = timedelta(hours=1)  # longer than a round

_PRESS = {
    TablePage.ENTERING: entering.press,
    TablePage.CHOOSING_MOVE: choosing.press,
    TablePage.VERDICT: judging.press,
}


def add_routes(blueprint: Blueprint) -> None:
    """The checker's blueprint has read `g.rules` and set `g.problem` before any of these views runs."""
    blueprint.add_url_rule("/table", view_func=table)
    blueprint.add_url_rule("/move", view_func=move)
    blueprint.add_url_rule("/verdict", view_func=verdict)


@allow(Who.ANYONE)
def table() -> ResponseReturnValue:
    return _respond(TablePage.ENTERING)


@allow(Who.ANYONE)
def move() -> ResponseReturnValue:
    return _respond(TablePage.CHOOSING_MOVE)


@allow(Who.ANYONE)
def verdict() -> ResponseReturnValue:
    return _respond(TablePage.VERDICT)


def render(state: TableState, beside: Markup | None = None) -> ResponseReturnValue:
    """Show a state, and keep its table for the next visit. `beside` is the photo that it was read from."""
    # Opening a damaged link, or someone else's verdict, must not replace the players' table.
    if not g.problem and (state.page is not TablePage.VERDICT or "key" in request.args):
        _keep(state)
    players, score_url = seating(state.match)
    screen = screen_for(state, players)
    template = "screen" if SCREEN_ONLY in request.headers else "page"
    html = render_template(
        f"checker/table/{template}.html",
        state=state,
        screen=screen,
        problem=g.problem,
        beside=beside,
        score_url=score_url,
        **screen.values,
    )
    return html, 400 if g.problem else 200


def _respond(page: TablePage) -> ResponseReturnValue:
    state = _showable(_read_state(page))
    if "key" in request.args:
        try:
            state = _showable(_PRESS[state.page](state, read_key(request.args["key"])))
        except Unreadable as error:
            g.problem = refusal_for(error).message
    return render(state)


def _read_state(page: TablePage) -> TableState:
    """The state in the address, or else the table last shown. A damaged one keeps all that can be read."""
    fields = request.args if request.args.get("p") else _kept_fields()
    try:
        position, chosen_move = read_notation(fields["p"]) if "p" in fields else (BLANK, None)
    except DamagedNotation as error:
        g.problem = refusal_for(error).message
        position, chosen_move, page = error.salvaged, None, TablePage.ENTERING
    return replace(TableState.read(fields, position, g.rules), page=page, move=chosen_move)


def _showable(state: TableState) -> TableState:
    """Fall back on an earlier page where this one has nothing to show."""
    if state.page is TablePage.CHOOSING_MOVE and not choosing.covered_pile(state):
        return replace(state, move=None)
    if state.page is not TablePage.VERDICT:
        return state
    if state.move is None:
        return replace(state, page=TablePage.ENTERING)
    state = replace(state, position=state.position.with_pile_named_by(state.move))
    if card := state.position.surplus():
        g.problem = refusal_for(ImpossibleTable(card)).message
        return replace(state, page=TablePage.ENTERING)
    return state


def _keep(state: TableState) -> None:
    """Without its rules: those in force at the next visit will apply."""
    fields = state.back_at_table().fields()
    kept = {name: value for name, value in fields.items() if name not in state.rules.query}
    cookies.keep(TABLE_COOKIE, urlencode(kept), _KEPT_FOR)


def _kept_fields() -> Mapping[str, str]:
    """Another match has another table."""
    kept = dict(parse_qsl(request.cookies.get(TABLE_COOKIE, "")))
    match = request.args.get("match")
    if not match:
        return kept
    return {**kept, "match": match} if kept.get("match", match) == match else {"match": match}
