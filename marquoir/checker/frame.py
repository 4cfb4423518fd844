"""What the pages of the checker share: the rules in the URL, and the page that asks a question."""

from urllib.parse import urlencode

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.checker.interview import Question
from marquoir.checker.refusals import refusal
from marquoir.common.i18n import localized
from marquoir.crapette import HouseRules, Unreadable
from marquoir.house import preference

blueprint = localized("checker", __name__, "/check")


@blueprint.before_request
def _read_rules() -> ResponseReturnValue | None:
    """A check carries its rules, so that it gives the same answer to whoever opens it."""
    g.problem = None
    if "rules" in request.args:
        try:
            g.rules = HouseRules.read(request.args["rules"])
            return None
        except Unreadable as error:
            g.problem = refusal(error).message
    g.rules = preference.current()
    if request.args and "rules" not in request.args:
        return redirect(f"{url_for(request.endpoint or '')}?" + urlencode({**request.args, "rules": g.rules}))
    return None


def page(name: str, **values: object) -> ResponseReturnValue:
    html = render_template(f"checker/{name}.html", rules=g.rules, problem=g.problem, **values)
    return html, 400 if g.problem else 200


@blueprint.errorhandler(Question)
def _ask(question: Question) -> ResponseReturnValue:
    g.problem = question.problem or g.problem
    return page("question", question=question)
