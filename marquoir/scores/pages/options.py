"""What only the scorebook's holder may do with a match: adjust, stop, delete and share it."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.scores import shut_out
from marquoir.scores.forms import OptionsForm
from marquoir.scores.models import Match
from marquoir.scores.models.match import RESTORABLE_FOR
from marquoir.scores.pages import sharing
from marquoir.web.security import Who, allow

blueprint = localized("options", __name__, "/matches/<match>")


@blueprint.route("/options", methods=["GET", "POST"])
@allow(Who.OWNER)
def edit(match: Match) -> ResponseReturnValue:
    form = OptionsForm.of(match, request.form)
    if request.method == "POST" and form.validate():
        players = [form.changed(form.player1), form.changed(form.player2)]
        match.adjust(form.changed(form.target), form.changed(form.day), players)
        return redirect(url_for("match.show", match=match.uid), 303)
    page = render_template("scores/options.html", match=match, form=form, days_kept=RESTORABLE_FOR.days)
    return page, 400 if form.errors else 200


@blueprint.post("/<any(stop,continue):action>")
@allow(Who.OWNER)
def set_stopped(match: Match, action: str) -> ResponseReturnValue:
    match.set_stopped(action == "stop")
    return redirect(url_for("match.show", match=match.uid), 303)


@blueprint.post("/delete")
@allow(Who.OWNER)
def delete(match: Match) -> ResponseReturnValue:
    match.delete()
    shut_out.note_deletion()
    return redirect(url_for("history.index", deleted=match.uid), 303)


@blueprint.route("/share", methods=["GET", "POST"])
@allow(Who.OWNER)
@sharing.shows_a_key
def share(match: Match) -> ResponseReturnValue:
    if request.method == "POST":
        match.renew_links()
        flash(_("Here is the new link. The old one no longer works."))
        return redirect(url_for(".share", match=match.uid), 303)
    link = sharing.link("links.match", match.key)
    return render_template("scores/share.html", match=match, link=link)
