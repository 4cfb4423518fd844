"""The pages of “Crapette or not?”. The answers so far are in the URL: "f" for fine, "c" for a call."""

import re
import secrets

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.cards.layout import Underneath
from marquoir.cards.table import draw, is_whole
from marquoir.checker.explain import Judged, describe
from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.crapette import HouseRules
from marquoir.house import preference
from marquoir.practice import series
from marquoir.web.security import Who, allow

blueprint = localized("practice", __name__, "/practice")


@blueprint.get("")
@allow(Who.ANYONE)
def index() -> ResponseReturnValue:
    rules = request.args.get("rules", type=HouseRules.read)
    given, answers = request.args.get("series", ""), request.args.get("answers", "")
    if not (re.fullmatch("[0-9]{0,9}", given) and re.fullmatch("[fc]{0,10}", answers)):
        raise Refusal("bad_series", _("This link does not lead to a practice series."))
    if not given or rules is None:
        chosen = given or secrets.randbelow(900_000) + 100_000
        return redirect(url_for(".index", series=chosen, rules=rules or preference.in_force().house))

    def url(answers: str, why: bool = False) -> str:
        return url_for(
            ".index", series=int(given), rules=rules, answers=answers or None, why=1 if why else None
        )

    kinds = series.kinds(int(given), rules)
    marks = [series.is_fine(kind) == (answer == "f") for kind, answer in zip(kinds, answers, strict=False)]
    shared = {"url": url, "answers": answers, "marks": marks, "length": series.LENGTH, "rules": rules}
    explaining = bool(answers) and "why" in request.args
    if len(answers) == series.LENGTH and not explaining:
        return render_template("practice/result.html", **shared)
    number = len(answers) - 1 if explaining else len(answers)
    exercise = series.question(int(given), number, rules)
    position, move, freeing_move = exercise.position, exercise.move, exercise.freeing_move
    judged = Judged.of(position, move, rules, can_dig=freeing_move is not None)
    owed = [freeing_move] if freeing_move else judged.ruling.required
    return render_template(
        "practice/question.html",
        **shared,
        number=number + 1,
        judged=judged if explaining else None,
        move=describe(position, move),
        hides_piles=not is_whole(position),
        drawing=draw(position, move, owed if explaining else (), Underneath(exercise.covered)),
    )
