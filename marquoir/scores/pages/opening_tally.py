"""The tally that a pair carries over from a notebook. It is never replaced unseen, and can be put back."""

import re

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Field, Form, StringField
from wtforms.validators import StopValidation, ValidationError

from marquoir.common.i18n import _, lazy, localized
from marquoir.scores import access, names
from marquoir.scores.forms import PairForm
from marquoir.scores.models import OpeningTally, Player
from marquoir.scores.pages.people import pair_to_show
from marquoir.web.security import Who, allow

blueprint = localized("opening_tally", __name__, "/players")

_NO_TALLY = (0, 0)


def _without_spaces(text: object) -> str:
    return "".join(str(text or "").split())


def _a_count(_form: Form, field: Field) -> None:
    if not re.fullmatch("[0-9]{0,6}", field.data):
        raise StopValidation(_("Enter a whole number of matches, such as 412."))


class TallyForm(Form):
    wins1 = StringField(lazy("Matches won"), [_a_count], filters=[_without_spaces])
    wins2 = StringField(lazy("Matches won"), [_a_count], filters=[_without_spaces])

    @property
    def wins(self) -> tuple[int, int]:
        return int(self.wins1.data or 0), int(self.wins2.data or 0)


class NewTallyForm(PairForm, TallyForm):
    def validate_wins2(self, _field: Field) -> None:
        if not self.wins1.errors and self.wins == _NO_TALLY:
            raise ValidationError(_("Enter a whole number of matches, such as 412."))


def _ask_before_replacing(first: Player, second: Player, wanted: tuple[int, int]) -> ResponseReturnValue:
    """The question has its own address, so that Back and a reload can return to it."""
    question = url_for(".replace", uid=first.uid, other=second.uid, wins1=wanted[0], wins2=wanted[1])
    return redirect(question, 303)


def _confirm(
    first: Player, second: Player, before: tuple[int, int], after: tuple[int, int]
) -> ResponseReturnValue:
    """The pair's page says what was saved, and offers to undo it."""
    pair = url_for("people.rivalry", uid=first.uid, other=second.uid, before=before, after=after)
    return redirect(pair, 303)


@blueprint.route("/opening-tally", methods=["GET", "POST"])
@allow(Who.ANYONE)
def new() -> ResponseReturnValue:
    """By name, for a pair who may have no match here yet."""
    form = NewTallyForm(request.form)
    if request.method != "POST" or not form.validate():
        page = render_template("scores/opening_tally.html", form=form, book=access.current_book())
        return page, 400 if form.errors else 200
    book = access.current_or_new_book()
    with book.changing():
        is_newcomer = not book.listed_players()
        first, second = (book.find_or_add_player(name) for name in names.clean_pair(*form.pair))
        stored = OpeningTally.write_if_unchanged(first, second, form.wins, seen=_NO_TALLY)
    if stored not in (_NO_TALLY, form.wins):
        return _ask_before_replacing(first, second, form.wins)
    if is_newcomer:
        flash(_("Your earlier tally is saved."))
        return redirect(url_for("home.index"), 303)
    return _confirm(first, second, stored, form.wins)


@blueprint.route("/<id:uid>/against/<id:other>/opening-tally", methods=["GET", "POST"])
@allow(Who.OWNER)
def edit(uid: str, other: str) -> ResponseReturnValue:
    """A form's address names, as `seen`, the tally that its page showed."""
    first, second = pair_to_show(uid, other)
    stored = OpeningTally.between(first, second)
    form = TallyForm(request.form, wins1=stored[0], wins2=stored[1])
    if request.method != "POST" or not form.validate():
        page = render_template("scores/edit_tally.html", first=first, second=second, stored=stored, form=form)
        return page, 400 if form.errors else 200
    seen = tuple(request.args.getlist("seen", type=int))
    with access.book().changing():
        stored = OpeningTally.write_if_unchanged(first, second, form.wins, seen)
    if stored not in (seen, form.wins):
        return _ask_before_replacing(first, second, form.wins)
    return _confirm(first, second, stored, form.wins)


@blueprint.get("/<id:uid>/against/<id:other>/opening-tally/replace")
@allow(Who.OWNER)
def replace(uid: str, other: str) -> ResponseReturnValue:
    first, second = pair_to_show(uid, other)
    stored, form = OpeningTally.between(first, second), TallyForm(request.args)
    if not form.validate() or form.wins == stored:
        return redirect(url_for("people.rivalry", uid=uid, other=other))
    return render_template(
        "scores/replace_tally.html", first=first, second=second, stored=stored, wanted=form.wins
    )
