"""A phone whose key no longer works: tell it why, once."""

from flask import flash, g, request, session

from marquoir.common.i18n import _
from marquoir.scores import keyring
from marquoir.scores.models import RetiredKey, Scorebook
from marquoir.storage.database import db
from marquoir.web.security import is_api


def review_keys() -> None:
    """Look for retired keys among this request's. A page that somebody is looking at also drops them."""
    if "shut_out_because" in g:
        return
    g.shut_out_because = None
    book_keys = keyring.book_keys()
    for key, retired in RetiredKey.among([*book_keys, *keyring.match_keys()]).items():
        if new_key := _renewed_here(retired):
            keyring.replace_book(key, new_key)
            continue
        g.shut_out_because = g.shut_out_because or _explain(retired, opened_scorebook=key in book_keys)
        if _is_seen():
            keyring.drop(key)


def _is_seen() -> bool:
    return not is_api() and "X-Refresh" not in request.headers


def _renewed_here(retired: RetiredKey) -> str | None:
    """The new key, if this very phone asked for it and the reply never arrived."""
    if retired.renewal is None or retired.book_id is None or "phone" not in session:
        return None
    book = db.session.get_one(Scorebook, retired.book_id)
    return book.key if retired.was_renewed_by(session["phone"], book.key) else None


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
