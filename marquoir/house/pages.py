"""The page on which a table chooses its rules, and adopting one of them from a verdict."""

import re
from dataclasses import replace
from functools import reduce
from urllib.parse import parse_qsl, urlencode

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.crapette import CLASSIC, STANDARD, Customs, HouseRules, Unreadable
from marquoir.house import preference, wording
from marquoir.house.table_rules import MAX_OWN_TEXT, TableRules, clean_own_text
from marquoir.web.security import Who, allow

blueprint = localized("house", __name__, "/house-rules")
blueprint.add_app_template_global(wording.name, "rules_name")
blueprint.add_app_template_global(wording.switch, "house_rule")


@blueprint.route("", methods=["GET", "POST"])
@allow(Who.ANYONE)
def edit() -> ResponseReturnValue:
    if request.method != "POST":
        return _page(_rules_of_previous_page())
    _refuse_guests()
    before = preference.of_table()
    rules = _filled_in(before)
    typed = request.form.get("own_rules", before.own_text)
    try:
        rules = replace(rules, own_text=clean_own_text(typed))
    except Unreadable:
        return _page(replace(rules, own_text=typed), too_long=True), 400
    if overruled := _ticks_overruled_by(rules.house):
        # Either may be what the table wants, so both are shown, and nothing is saved yet.
        return _page(replace(rules, house=reduce(HouseRules.toggled, overruled, rules.house)), unsaved=True)
    preference.choose(rules)
    flash(_("House rules saved."))
    return redirect(_return_url(rules), 303)


@blueprint.post("/adopt")
@allow(Who.ANYONE)
def adopt() -> ResponseReturnValue:
    """Set one house rule, and go back to the verdict, which offers to undo that."""
    _refuse_guests()
    rules, key, on = preference.of_table(), request.form.get("rule", ""), request.form.get("on")
    switches = rules.house.switches()
    if key not in switches or on not in ("0", "1"):
        abort(400)
    if switches[key] != (on == "1"):
        rules = replace(rules, house=rules.house.toggled(key))
        preference.choose(rules)
    if "undo" in request.form:
        flash(_("Your rules are as they were."))
        return redirect(_return_url(rules), 303)
    return redirect(_return_url(rules, adopted=key), 303)


@blueprint.post("/leave")
@allow(Who.ANYONE)
def leave() -> ResponseReturnValue:
    preference.leave_table()
    flash(_("This phone is back on its own rules."))
    return redirect(url_for(".edit"), 303)


@blueprint.app_template_global()
def may_adopt(rules: TableRules) -> bool:
    """Not on a guest's phone, nor under a link's other rules, where a tap would change more than it says."""
    return not preference.is_guest() and rules == preference.of_table()


@blueprint.app_template_global()
def rules_book_field() -> dict[str, int]:
    """A form names its scorebook, because another tab may open another one in the meantime."""
    book = preference.scorebook()
    return {"book": book.id} if book else {}


def _refuse_guests() -> None:
    if preference.is_guest():
        raise Refusal("guest", _("Only the phone that keeps the scorebook can change the rules."), 403)


def _page(rules: TableRules, too_long: bool = False, unsaved: bool = False) -> str:
    of_table = preference.of_table()
    return render_template(
        "house/guest.html" if preference.is_guest() else "house/edit.html",
        rules=rules,
        wording=wording,
        presets=(STANDARD, CLASSIC),
        choices=Customs.CHOICES,
        max_own_text=MAX_OWN_TEXT,
        too_long=too_long,
        unsaved=unsaved,
        way_back=_return_url(),
        back_with_table_rules=_return_url(of_table) if _rules_of_previous_page() != of_table else None,
    )


def _filled_in(before: TableRules) -> TableRules:
    """The form's rules, but for the free text. A preset's button takes the place of the ticks alone."""
    chosen = {key: _chosen(key) for key in Customs.CHOICES if key in request.form}
    customs = replace(before.customs, **chosen)  # type: ignore[arg-type]
    if "preset" in request.form:
        preset = request.form.get("preset", type=HouseRules.read) or abort(400)
        return replace(_rules_of_previous_page(), customs=customs).with_house(preset)
    digits = "".join("1" if key in request.form else "0" for key in STANDARD.switches())
    return TableRules(HouseRules.read(digits), customs)


def _ticks_overruled_by(house: HouseRules) -> list[str]:
    """The ticks just changed on the form that these rules, being a preset's, would put back."""
    shown = request.form.get("shown", type=HouseRules.read)
    changed = [key for key, on in shown.switches().items() if on != (key in request.form)] if shown else []
    return [key for key in changed if house.switches()[key] != (key in request.form)]


def _chosen(key: str) -> object:
    by_text = {str(choice): choice for choice in Customs.CHOICES[key]}
    return by_text.get(request.form[key]) or abort(400)


def _previous_page() -> tuple[str, dict[str, str]]:
    """The path and the query of the page that the reader came from, if it is one of ours."""
    path, _mark, query = request.args.get("next", "").partition("?")
    if not re.fullmatch(re.escape(url_for("home.index")) + "[a-z0-9/]*", path):
        return url_for("checker.index"), {}
    return path, {name: value for name, value in parse_qsl(query) if name != "adopted"}


def _return_url(rules: TableRules | None = None, **more: str) -> str:
    """If that page's link has rules of its own, `rules` replace them."""
    path, query = _previous_page()
    if rules and "rules" in query:
        query |= rules.query
    query |= more
    return f"{path}?{urlencode(query)}" if query else path


def _rules_of_previous_page() -> TableRules:
    _path, query = _previous_page()
    return preference.in_force(query)
