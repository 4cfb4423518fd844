"""After a renewal or a deletion, the phone that did it carries on, and any other is told why it cannot."""

import time

from flask import Response, flash, g, make_response, redirect, request, session, url_for

from marquoir.common.i18n import _
from marquoir.scores import keyring
from marquoir.scores.models import Match, RetiredKey, Scorebook
from marquoir.storage.database import db
from marquoir.web.security import Who, current_view, is_api

_SECONDS_TO_GO_BACK = 600


def recover_renewed_keys() -> bool:
    """Give this phone the keys that it asked for itself, in replies that never arrived. True if any."""
    if keyring.uses_bearer() or "phone" not in session:
        return False
    held = keyring.book_keys()
    for key, retired in RetiredKey.among(held).items():
        book = db.session.get(Scorebook, retired.book_id) if retired.book_id else None
        if book and RetiredKey.was_asked_for_by(session["phone"], book.id, book.key):
            keyring.replace_book(key, book.key)
    return keyring.book_keys() != held


def review_keys() -> None:
    """Look for retired keys among this request's. A page that somebody is looking at also drops them."""
    if "shut_out_because" in g:
        return
    g.shut_out_because = None
    recover_renewed_keys()
    book_keys = keyring.book_keys()
    for key, retired in RetiredKey.among([*book_keys, *keyring.match_keys()]).items():
        if not _has_new_link(retired, opened_scorebook=key in book_keys):
            g.shut_out_because = g.shut_out_because or _explain(retired, opened_scorebook=key in book_keys)
        if _is_seen():
            keyring.drop(key)


def _is_seen() -> bool:
    return not is_api() and "X-Refresh" not in request.headers


def _has_new_link(retired: RetiredKey, opened_scorebook: bool) -> bool:
    open_books = [book.id for book in Scorebook.opened_by(keyring.book_keys())]
    if not opened_scorebook:
        open_books += [match.book_id for match in Match.opened_by(keyring.match_keys())]
    return retired.book_id in open_books


def _explain(retired: RetiredKey, opened_scorebook: bool) -> str:
    if retired.scorebook_is_deleted:
        return _("A scorebook that this phone used has been deleted, with all its matches.")
    if opened_scorebook:
        return _("This phone has lost a scorebook because its link was renewed. Ask for the new link.")
    return _("This phone has lost a match because its link was renewed. Ask for the new link.")


def reason() -> str | None:
    """Why this request's keys fail, if that is known."""
    review_keys()
    because: str | None = g.shut_out_because
    return because


def announce() -> None:
    """Say it on a page that opens all the same."""
    if (because := reason()) and _is_seen():
        g.shut_out_because = None
        flash(because, "warning")


def note_deletion() -> None:
    """This phone has deleted something whose pages its Back button still leads to."""
    session["deleted_at"] = int(time.time())


def home_after_deletion(response: Response) -> Response:
    """Back to a page of what this phone has just deleted leads Home, rather than to an error."""
    is_gone = response.status_code == 404 and request.method == "GET" and _is_seen()
    is_score_page = getattr(current_view(), "who", None) in (Who.OWNER, Who.PLAYER)
    if not (is_gone and is_score_page) or time.time() - session.get("deleted_at", 0) > _SECONDS_TO_GO_BACK:
        return response
    if g.get("shut_out_because"):
        return response
    return make_response(redirect(url_for("home.index")))
