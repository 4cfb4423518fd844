"""The list of past matches, and of the deleted ones that can be restored."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.scores import access, ids
from marquoir.scores.models.match import RESTORABLE_FOR
from marquoir.web.security import Who, allow

PAGE = 20
_LAST_PAGE = 100_000

blueprint = localized("history", __name__, "/history")


def _id_argument(name: str) -> str | None:
    value = request.args.get(name, "")
    return value if ids.ID.fullmatch(value) else None


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    book, before = access.book(), _id_argument("before")
    matches = book.history(PAGE + 1, before)
    last_deleted = book.deleted_matches(PAGE if "deleted" in request.args else 1)
    return render_template(
        "scores/history.html",
        matches=matches[:PAGE],
        before=before,
        older=matches[PAGE - 1].uid if len(matches) > PAGE else None,
        has_deleted=bool(last_deleted),
        just_deleted=next((match for match in last_deleted if match.uid == _id_argument("deleted")), None),
    )


@blueprint.get("/deleted")
@allow(Who.OWNER)
def deleted() -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)
    matches = access.book().deleted_matches(PAGE + 1, offset=(page - 1) * PAGE)
    return render_template(
        "scores/deleted.html",
        matches=matches[:PAGE],
        next_page=page + 1 if len(matches) > PAGE else None,
        days_kept=RESTORABLE_FOR.days,
    )


@blueprint.post("/restore/<id:uid>")
@allow(Who.OWNER)
def restore(uid: str) -> ResponseReturnValue:
    access.book().restore_match(uid)
    flash(_("Match restored."))
    return redirect(url_for("match.show", match=uid), 303)
