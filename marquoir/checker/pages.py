"""The Check tab's first page, and the three checks that ask questions.

The answers are in the address, so each choice is a plain link and a verdict can be sent to someone.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup, escape

from marquoir.checker.engine_errors import refusal_for
from marquoir.checker.progress import CARD_TOPICS, CheckProgress, follow
from marquoir.checker.screens import ScreenDrawer, card_slots, why_it_fits
from marquoir.checker.seating import seating
from marquoir.checker.table import pages as table_pages
from marquoir.common.i18n import _, localized
from marquoir.common.jsonio import quoted
from marquoir.crapette import Seat, Unreadable
from marquoir.crapette.accusations import accusations
from marquoir.crapette.questions import Question, ask_whether_a_run_can_move, ask_whether_it_fits
from marquoir.house import preference
from marquoir.scores import access, keyring
from marquoir.web.security import Who, allow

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
    return _check_page("call", accusations(g.rules.house))


@blueprint.get("/fit")
@allow(Who.ANYONE)
def fit() -> ResponseReturnValue:
    return _check_page("fit", ask_whether_it_fits())


@blueprint.get("/run")
@allow(Who.ANYONE)
def run() -> ResponseReturnValue:
    return _check_page("run", ask_whether_a_run_can_move())


def _page(name: str, **values: object) -> ResponseReturnValue:
    html = render_template(f"checker/{name}.html", rules=g.rules, problem=g.problem, **values)
    return html, 400 if g.problem else 200


def _check_page(check: str, first: Question[Any]) -> ResponseReturnValue:
    progress = follow(first, request.args.to_dict())
    node, answers = progress.shown, progress.answers
    names, score_url = seating()
    roles = _roles(names) if names else {}
    at_table = _given("match", "caller", "by")  # `by` is the caller, when the players had to be asked
    answered = {**_kept_past_a_bad_answer(progress), **answers, **at_table}
    slots = _card_slots(progress) | {role: escape(name) for role, name in roles.items()}
    drawer = ScreenDrawer(
        g.rules,
        link=lambda more: _url({**answered, **more}),
        restart_url=_url(at_table),
        score_url=score_url,
        slot=lambda name: slots.get(name, Markup()),
        either=lambda nameless, named: named if "caller" in roles else nameless,
        here=_url(answered),
    )
    if names and check == "call" and answers and "caller" not in roles:
        screen, is_verdict = drawer.who_called(), False
    else:
        screen, is_verdict = drawer.draw(node), not isinstance(node, Question)
    return _page(
        "step",
        check=check,
        screen=screen,
        here=drawer.here,
        score_url=score_url,
        back_url=_url(_without_last({**answers, **at_table}, list(answers))) if answers else None,
        share_url=_url(answers) if is_verdict else None,
    )


def _kept_past_a_bad_answer(progress: CheckProgress) -> dict[str, str]:
    """An answer that cannot be read is asked for again, and those after it are not lost."""
    if not isinstance(progress.shown, Question) or progress.shown.topic not in request.args:
        return {}
    unread = quoted(request.args[progress.shown.topic])
    g.problem = _("This link has an answer that cannot be read: “%(text)s”.", text=unread)
    return _given("card", "place", "onto", "length", "spaces")


def _without_last(query: dict[str, str], answered: list[str]) -> dict[str, str]:
    """Who called is asked just after the first question."""
    last = "by" if len(answered) == 1 and "by" in query else answered[-1]
    return {name: value for name, value in query.items() if name != last}


def _card_slots(progress: CheckProgress) -> dict[str, Markup]:
    slots = {
        f"{topic}_{part}": html
        for topic, answer in progress.answers.items()
        if topic in CARD_TOPICS
        for part, html in card_slots(answer).items()
    }
    if progress.fit:
        slots["fit"] = why_it_fits(progress.fit, lambda name: slots.get(name, Markup()))
    return slots


def _roles(names: tuple[str, str]) -> dict[str, str]:
    """The players' names by slot: in a call once it is known who called, and until then by seat."""
    seat = request.args.get("caller") or request.args.get("by")
    if seat not in ("0", "1"):
        return {"first": names[0], "second": names[1]}
    caller = Seat(int(seat))
    return {"caller": names[caller], "mover": names[caller.other]}


def _given(*names: str) -> dict[str, str]:
    return {name: request.args[name][:_LONGEST_ANSWER] for name in names if name in request.args}


def _url(answers: Mapping[str, Any]) -> str:
    """This same check, with these answers."""
    return url_for(request.endpoint or "", **answers, **g.rules.query)
