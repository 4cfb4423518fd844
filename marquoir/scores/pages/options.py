"""What only the scorebook's holder may do with a match: adjust, stop or delete it."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.scores import bgstats, names, shut_out
from marquoir.scores.forms import OptionsForm
from marquoir.scores.models import Match, Player
from marquoir.scores.models.match import RESTORABLE_FOR
from marquoir.web.security import Who, allow

blueprint = localized("options", __name__, "/matches/<match>")


def _respell(match: Match, seated_before: tuple[Player, Player], typed: list[str | None]) -> None:
    """Other capitals make no other player, so they correct the name of the one who kept the seat."""
    for before, player, name in zip(seated_before, match.players, typed, strict=True):
        if name and player is before and names.clean(name) != player.name:
            player.rename(name)
            flash(_("The name is changed in every match."))


@blueprint.route("/options", methods=["GET", "POST"])
@allow(Who.OWNER)
def edit(match: Match) -> ResponseReturnValue:
    form = OptionsForm.of(match, request.form)
    if request.method == "POST" and form.validate():
        players = [form.changed(form.player1), form.changed(form.player2)]
        seated_before = match.players
        match.adjust(form.changed(form.target), form.changed(form.day), players)
        _respell(match, seated_before, players)
        return redirect(url_for("match.show", match=match.uid), 303)
    page = render_template(
        "scores/options.html",
        match=match,
        form=form,
        days_kept=RESTORABLE_FOR.days,
        bg_stats_url=bgstats.link(match),
    )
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
