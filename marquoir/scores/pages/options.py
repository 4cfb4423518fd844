"""What only the scorebook's holder may do with a match: adjust, stop, delete and share it."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.scores import access, keyring, matches, queries
from marquoir.scores.forms import OptionsForm
from marquoir.scores.pages import sharing
from marquoir.web.security import Who, allow

blueprint = localized("options", __name__, "/matches/<match>")


@blueprint.route("/options", methods=["GET", "POST"])
@allow(Who.OWNER)
def edit() -> ResponseReturnValue:
    sheet = queries.sheet(access.grant().match_id)
    form = OptionsForm(request.form, target=sheet.target, day=sheet.day)
    if request.method == "POST" and form.validate():
        matches.adjust(sheet.book_id, sheet.id, form.target.data, form.day.data or sheet.day)
        return redirect(url_for("match.show", match=sheet.uid), 303)
    return render_template("scores/options.html", sheet=sheet, form=form), 400 if form.errors else 200


@blueprint.post("/<any(stop,continue):action>")
@allow(Who.OWNER)
def set_stopped(action: str) -> ResponseReturnValue:
    sheet = queries.sheet(access.grant().match_id)
    matches.set_stopped(sheet.book_id, sheet.id, action == "stop")
    return redirect(url_for("match.show", match=sheet.uid), 303)


@blueprint.post("/delete")
@allow(Who.OWNER)
def delete() -> ResponseReturnValue:
    grant = access.grant()
    sheet = queries.sheet(grant.match_id)
    matches.remove(sheet.book_id, sheet.id)
    keyring.hold_book(grant.book_key or "")  # the undo is in the history of that scorebook
    return redirect(url_for("history.index", deleted=sheet.uid), 303)


@blueprint.route("/share", methods=["GET", "POST"])
@allow(Who.OWNER)
def share() -> ResponseReturnValue:
    sheet = queries.sheet(access.grant().match_id)
    if request.method == "POST":
        matches.renew_links(sheet.book_id, sheet.id)
        flash(_("Here is the new link. The old one no longer works."))
        return redirect(url_for(".share", match=sheet.uid), 303)
    link = sharing.link("links.match", matches.key_of(sheet.id))
    return render_template("scores/share.html", sheet=sheet, link=link)
