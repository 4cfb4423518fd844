"""The page on which a table chooses its rules, and where its guests read them."""

import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.crapette import STANDARD, Customs, HouseRules, Unreadable
from marquoir.house import preference, wording
from marquoir.house.table_rules import MAX_OWN_TEXT, TableRules, clean_own_text
from marquoir.web.security import Who, allow

blueprint = localized("house", __name__, "/house-rules")
blueprint.add_app_template_global(wording.name, "rules_name")
blueprint.add_app_template_global(preference.in_force, "table_rules")
blueprint.add_app_template_global(preference.unless_in_force)


def _came_from() -> tuple[str, list[tuple[str, str]]]:
    """The path and the query of the page that the reader came from, if it is one of ours."""
    path, _mark, query = request.args.get("next", "").partition("?")
    if not re.fullmatch(re.escape(url_for("home.index")) + "[a-z/]*", path):
        return url_for("checker.index"), []
    return path, parse_qsl(query)


def _way_back(house: HouseRules | None = None) -> str:
    """A check on that page takes the rules of `house`."""
    path, pairs = _came_from()
    if house:
        pairs = [(key, str(house) if key == "rules" else value) for key, value in pairs]
    return f"{path}?{urlencode(pairs)}" if pairs else path


def _opened_on() -> TableRules:
    """The rules in force where the reader came from: a link's own win over the table's."""
    rules = preference.in_force()
    _path, pairs = _came_from()
    with suppress(Unreadable):
        return rules.with_house(HouseRules.read(dict(pairs).get("rules", "")))
    return rules


def _page(rules: TableRules, too_long: bool = False) -> str:
    of_table, book = preference.in_force(), preference.scorebook()
    return render_template(
        "house/guest.html" if preference.is_guest() else "house/edit.html",
        rules=rules,
        wording=wording,
        choices=Customs.CHOICES,
        max_own_text=MAX_OWN_TEXT,
        too_long=too_long,
        # The forms name their scorebook, because another tab may open another one in the meantime.
        for_book={"book": book.id} if book else {},
        way_back=_way_back(),
        back_with_table_rules=_way_back(of_table.house) if _opened_on() != of_table else None,
    )


def _ticked(before: TableRules) -> TableRules:
    """The rules as the long form has them, except for the free text. A custom left out does not change."""
    digits = "".join("1" if key in request.form else "0" for key in STANDARD.switches())
    rules = before.with_house(HouseRules.read(digits))
    chosen = {key: _chosen(key) for key in Customs.CHOICES if key in request.form}
    return replace(rules, customs=replace(rules.customs, **chosen))  # type: ignore[arg-type]


def _chosen(key: str) -> object:
    by_text = {str(choice): choice for choice in Customs.CHOICES[key]}
    return by_text.get(request.form[key]) or abort(400)


def _save(rules: TableRules) -> ResponseReturnValue:
    preference.choose(rules)
    flash(_("House rules saved."))
    return redirect(_way_back(rules.house), 303)


@blueprint.route("", methods=["GET", "POST"])
@allow(Who.ANYONE)
def edit() -> ResponseReturnValue:
    if request.method != "POST":
        return _page(_opened_on())
    if preference.is_guest():
        raise Refusal("guest", _("Only the phone that keeps the scorebook can change the rules."), 403)
    before = preference.in_force()
    if "preset" in request.form:
        preset = request.form.get("preset", type=HouseRules.read) or abort(400)
        return _save(before.with_house(preset))
    rules, typed = _ticked(before), request.form.get("own_rules", before.own_text)
    try:
        own_text = clean_own_text(typed)
    except Unreadable:
        return _page(replace(rules, own_text=typed), too_long=True), 400
    return _save(replace(rules, own_text=own_text))


@blueprint.post("/leave")
@allow(Who.ANYONE)
def leave() -> ResponseReturnValue:
    preference.leave_table()
    flash(_("This phone is back on its own rules."))
    return redirect(url_for(".edit"), 303)
