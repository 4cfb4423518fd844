"""The lesson and the round. An address holds a table and one tap on it, so asking twice changes nothing."""

import re
import secrets
from dataclasses import replace

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.checker.explain import Judged
from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.crapette import CrapetteError, Deal, HouseRules, Pile, read_notation
from marquoir.house import preference
from marquoir.house.table_rules import TableRules
from marquoir.learn import coach, link, script
from marquoir.learn.round import FAULTS_KEPT, CoachedRound
from marquoir.learn.screen import key_of
from marquoir.web.security import Who, allow

blueprint = localized("learn", __name__, "/learn")
blueprint.add_app_template_filter(key_of, "pile_key")


def _applied(rules: TableRules) -> HouseRules:
    """Only players can say whether a card could be dug out."""
    return replace(rules.house, must_dig=False)


def _number(name: str) -> int | None:
    given = request.args.get(name, "")
    if not re.fullmatch("[0-9]{0,18}", given):
        raise _bad_link()
    return int(given) if given else None


def _bad_link() -> Refusal:
    return Refusal("bad_round", _("This link does not lead to a lesson or a round."))


@blueprint.get("")
@allow(Who.ANYONE)
def lesson() -> str:
    rules, step, key = preference.in_force(), _number("step") or 0, request.args.get("key", "")
    if step > script.END:
        raise _bad_link()
    start = script.dealt(_applied(rules), rules.customs)
    step, screen = script.respond(step, start, request.args.get("held", type=Pile), key)
    rest_of_round = link.write(CoachedRound.starting_from(screen.deal, seed=0)) if step == script.END else {}
    return render_template(
        "learn/lesson.html",
        screen=screen,
        step=step,
        script=script,
        rules=rules,
        rest_of_round=rest_of_round,
    )


@blueprint.get("/play")
@allow(Who.ANYONE)
def play() -> ResponseReturnValue:
    rules, seed, key = preference.in_force(), _number("seed"), request.args.get("key", "")
    is_begun = "piles" in request.args or "counts" in request.args
    if seed is None:
        if is_begun:
            raise _bad_link()
        seed = secrets.randbelow(900_000) + 100_000
        return redirect(url_for(".play", seed=seed, rules=rules.house, customs=rules.customs))
    game = CoachedRound.starting_from(Deal.shuffled(seed, _applied(rules), rules.customs), seed)
    if is_begun:
        try:
            game = link.read(request.args, game)
        except (ValueError, KeyError, CrapetteError):
            raise _bad_link() from None
    game, screen = coach.respond(game, request.args.get("held", type=Pile), key)
    shared = {"game": game, "screen": screen, "rules": rules}
    if game.outcome:
        made, missed = (_judged(faults, game.deal.rules) for faults in (game.made, game.missed))
        return render_template("learn/over.html", **shared, made=made, missed=missed, kept=FAULTS_KEPT)
    return render_template("learn/round.html", **shared, round_fields=link.write(game), key=key)


def _judged(faults: tuple[str, ...], house: HouseRules) -> list[Judged]:
    return [Judged.of(position, move, house) for position, move in map(read_notation, faults) if move]
