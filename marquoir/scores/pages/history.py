"""The list of past matches."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import localized
from marquoir.scores import access, ids, matches, queries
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
    sheets = queries.history(access.book().id, PAGE + 1, before)
    return render_template(
        "scores/history.html",
        sheets=sheets[:PAGE],
        before=before,
        older=sheets[PAGE - 1].uid if len(sheets) > PAGE else None,
        deleted=_id_argument("deleted"),
    )


@blueprint.post("/restore/<id:uid>")
@allow(Who.OWNER)
def restore(uid: str) -> ResponseReturnValue:
    matches.restore(access.book().id, uid)
    return redirect(url_for("match.show", match=uid), 303)
