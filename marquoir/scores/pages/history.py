"""The list of past matches."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import localized
from marquoir.scores import access, ids
from marquoir.web.security import Who, allow

PAGE = 20

blueprint = localized("history", __name__, "/history")


def _id_argument(name: str) -> str | None:
    value = request.args.get(name, "")
    return value if ids.ID.fullmatch(value) else None


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    before = _id_argument("before")
    matches = access.book().history(PAGE + 1, before)
    return render_template(
        "scores/history.html",
        matches=matches[:PAGE],
        before=before,
        older=matches[PAGE - 1].uid if len(matches) > PAGE else None,
        deleted=_id_argument("deleted"),
    )


@blueprint.post("/restore/<id:uid>")
@allow(Who.OWNER)
def restore(uid: str) -> ResponseReturnValue:
    access.book().restore_match(uid)
    return redirect(url_for("match.show", match=uid), 303)
