"""The Check tab's first page, and the three checks that ask questions.

The answers are in the address, so each choice is a plain link and a verdict can be sent to someone.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from marquoir.checker import fits, offline, runs
from marquoir.checker.engine_errors import refusal_for
from marquoir.checker.screens import Players, Screens, Step, card_slots
from marquoir.checker.table import pages as table_pages
from marquoir.common.i18n import _, localized
from marquoir.common.jsonio import quoted
from marquoir.crapette import Card, Seat, Unreadable
from marquoir.crapette.accusations import Question, accusations
from marquoir.house import preference
from marquoir.scores import access, keyring
from marquoir.web.security import Who, allow

_ENDPOINTS = {"call": "checker.called", "fit": "checker.fit", "run": "checker.run"}
_LONGEST_ANSWER = 20

blueprint = localized("checker", __name__, "/check")
table_pages.add_routes(blueprint)


@blueprint.before_request
def read_rules() -> ResponseReturnValue | None:
    """Sets `g.rules` and `g.problem`. A check carries its rules, so that it reads the same on any phone."""
    g.rules, g.problem = preference.of_table(), None
    try:
        g.rules = g.rules.overridden_by(request.args)
    except Unreadable as error:
        g.problem = refusal_for(error).message
    has_answers = request.args.keys() - {"match", "caller"}
    if has_answers and "rules" not in request.args and not g.problem:
        return redirect(f"{url_for(request.endpoint or '')}?" + urlencode({**request.args, **g.rules.query}))
    return None


@blueprint.get("")
@allow(Who.ANYONE)
def index() -> ResponseReturnValue:
    match = access.match_for(keyring.open_match().uid)
    return _page("index", match=match.uid if match and match.in_progress else None)


@blueprint.get("/call")
@allow(Who.ANYONE)
def called() -> ResponseReturnValue:
    return _step_page("call", accusations(g.rules.house))


@blueprint.get("/fit")
@allow(Who.ANYONE)
def fit() -> ResponseReturnValue:
    return _step_page("fit", fits.questions())


@blueprint.get("/run")
@allow(Who.ANYONE)
def run() -> ResponseReturnValue:
    return _step_page("run", runs.questions())


@blueprint.get("/offline")
@allow(Who.ANYONE)
def without_network() -> ResponseReturnValue:
    """The page that the service worker shows in place of the four above."""
    g.rules = preference.of_table()  # the kept page serves every address, so no link's rules count here
    return _page("offline", bundle=offline.bundle(g.rules))


def _page(name: str, **values: object) -> ResponseReturnValue:
    html = render_template(f"checker/{name}.html", rules=g.rules, problem=g.problem, **values)
    return html, 400 if g.problem else 200


def _step_page(check: str, first: Question[Any]) -> ResponseReturnValue:
    step, answers = _follow(first)
    kept: dict[str, str] = {}
    if isinstance(step, Question) and step.topic in request.args:
        unread = quoted(request.args[step.topic])
        g.problem = _("This link has an answer that cannot be read: “%(text)s”.", text=unread)
        kept = _given("card", "place", "onto", "length", "spaces")
    match = _given("match", "caller")
    by = _given("by")  # the caller, when the players had to be asked
    slots = {
        name: html for topic, given in answers.items() for name, html in card_slots(topic, given).items()
    }
    screens = Screens(
        check,
        g.rules,
        link=lambda more: _url(check, {**kept, **answers, **match, **by, **more}),
        restart_url=_url(check, {**match, **by}),
        slot=lambda name: slots.get(name, Markup()),
        players=_players() if check == "call" else None,
    )
    asking = isinstance(step, Question) or screens.caller_unknown
    earlier = dict(list(answers.items())[:-1])
    return _page(
        "step",
        check=check,
        screen=screens.draw(step, len(answers)),
        back_url=_url(check, {**earlier, **match}) if answers else None,
        share_url=None if asking else _url(check, answers),
    )


def _follow(first: Question[Any]) -> tuple[Step, dict[str, str]]:
    """Where the answers in the address lead, and those that were used on the way."""
    step: Step = first
    answers = {}
    while isinstance(step, Question):
        given = request.args.get(step.topic, "")
        if step.topic in ("card", "onto"):
            with suppress(Unreadable):
                given = str(Card.read(given))
        if given not in step.answers:
            break
        answers[step.topic] = given
        step = step.answers[given]
    return step, answers


def _players() -> Players | None:
    """The names of the match in the address, for a phone that may see it."""
    match = access.match_for(request.args.get("match", ""))
    if match is None:
        return None
    first, second = (player.name for player in match.players)
    names = first, second
    seat = request.args.get("caller") or request.args.get("by")
    if seat not in ("0", "1"):
        return Players(names)
    caller = Seat(int(seat))
    return Players(names, caller=names[caller], mover=names[caller.other])


def _given(*names: str) -> dict[str, str]:
    return {name: request.args[name][:_LONGEST_ANSWER] for name in names if name in request.args}


def _url(check: str, answers: Mapping[str, Any]) -> str:
    return url_for(_ENDPOINTS[check], **answers, **g.rules.query)
