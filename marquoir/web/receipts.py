"""A form that arrives twice acts once, and gets the same reply both times.

A second tap makes the browser abandon the first reply, with its cookies, and a poor network loses replies
too. So each form carries a random `once` field, and the redirect that answers it is stored as a receipt, in
the same transaction as the act: either both are stored or neither is. The same browser sending the same form
again is given that redirect, its cookies and its message. A view needs to do only one thing for this: end
with a redirect whenever it has written.
"""

import hashlib
import json
import secrets
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from flask import Flask, Response, g, make_response, redirect, request, session
from flask.typing import ResponseReturnValue
from sqlalchemy import BigInteger, ForeignKey, Index, column, delete, insert, select, table
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapped, mapped_column

from marquoir.storage.database import Base, db, one_transaction
from marquoir.web import cookies
from marquoir.web.cookies import PendingCookie
from marquoir.web.security import current_view, is_api

# When the last write that this browser heard back from was made. Times here are in microseconds.
_LAST_WRITE_COOKIE = "marquoir_wrote"

_SECOND = 1_000_000
_KEPT = 3600 * _SECOND
_DOUBLE_TAP = 30 * _SECOND  # once its reply has arrived, a form sent again later than this is meant

# What a second tap gets when the first has deleted, renewed or changed the thing that it names.
_REFUSED_AS_OUTDATED = (403, 404, 409, 410, 412)

_SCOREBOOKS = table("scorebooks", column("id"))


class Receipt(Base):
    __tablename__ = "receipts"
    __table_args__ = (Index("ix_receipts_made_at", "made_at"),)

    form: Mapped[str] = mapped_column(primary_key=True)  # a digest of the browser, the address and the fields
    made_at: Mapped[int] = mapped_column(BigInteger)
    reply: Mapped[str]  # a `_Reply` as JSON
    # A reply's message may name players, so it is erased with their scorebook.
    book_id: Mapped[int | None] = mapped_column(ForeignKey("scorebooks.id", ondelete="CASCADE"))


class _SentTwice(Exception):
    """Another request for the same form stored its receipt first."""


@dataclass(frozen=True)
class _BrowserState:
    """The session, with its flashed messages, and the cookies, as this request would leave them."""

    session: dict[str, Any]
    cookies: dict[str, PendingCookie]

    @classmethod
    def now(cls) -> "_BrowserState":
        return cls(deepcopy(dict(session)), dict(cookies.pending()))

    def put_back(self) -> None:
        session.clear()
        session.update(self.session)
        cookies.pending().clear()
        cookies.pending().update(self.cookies)


@dataclass(frozen=True)
class _Reply:
    """All that a redirect tells the browser."""

    status: int
    location: str
    cookies: dict[str, PendingCookie]
    session_set: dict[str, Any]
    session_removed: list[str]

    @classmethod
    def of(cls, response: Response, before: _BrowserState) -> "_Reply":
        return cls(
            response.status_code,
            response.location,
            cookies.pending(),
            {name: value for name, value in session.items() if before.session.get(name) != value},
            [name for name in before.session if name not in session],
        )

    def give_again(self) -> Response:
        session.update(self.session_set)
        for name in self.session_removed:
            session.pop(name, None)
        cookies.pending().update(self.cookies)
        return make_response(redirect(self.location, self.status))


def _now() -> int:
    return time.time_ns() // 1000


def _is_browser_write() -> bool:
    return (
        request.method not in ("GET", "HEAD", "OPTIONS")
        and request.endpoint is not None
        and not hasattr(current_view(), "stores_nothing")
        and "csrf_token" in session
    )


def _form_digest() -> str | None:
    """None for what is not one of our forms."""
    if not _is_browser_write() or is_api() or "once" not in request.form:
        return None
    fields = [session["csrf_token"], request.full_path, sorted(request.form.items(multi=True))]
    digest = hashlib.sha256(json.dumps(fields).encode())
    for upload in request.files.values():
        while chunk := upload.stream.read(65536):
            digest.update(chunk)
        upload.stream.seek(0)
    return digest.hexdigest()


def _is_sent_on_purpose(receipt: Receipt) -> bool:
    """Back can bring a form's page out of the browser's memory, `once` included, for another match."""
    heard = request.cookies.get(_LAST_WRITE_COOKIE, type=int) or 0
    has_written_since = heard > receipt.made_at
    got_the_reply_long_ago = heard == receipt.made_at and _now() - receipt.made_at > _DOUBLE_TAP
    return has_written_since or got_the_reply_long_ago


def _earlier_reply(form: str) -> Response | None:
    """The reply that this form has had, unless it is being sent again on purpose."""
    receipt = db.session.get(Receipt, form, populate_existing=True)
    if receipt is None or _is_sent_on_purpose(receipt):
        return None
    g.written_at = receipt.made_at
    return _Reply(**json.loads(receipt.reply)).give_again()


def _store(form: str, reply: _Reply, book_id: int | None) -> None:
    forget_old()
    if (earlier := db.session.get(Receipt, form, populate_existing=True)) and _is_sent_on_purpose(earlier):
        db.session.execute(delete(Receipt).filter_by(form=form, made_at=earlier.made_at))
    g.written_at = _now()
    unless_deleted = select(_SCOREBOOKS.c.id).filter_by(id=book_id).scalar_subquery()
    values = {"form": form, "made_at": g.written_at, "reply": json.dumps(asdict(reply))}
    try:
        db.session.execute(insert(Receipt).values(**values, book_id=unless_deleted))
    except IntegrityError as error:
        raise _SentTwice from error


def forget_old() -> None:
    """Call it while writing. Receipts hold keys and names, and must not outlive their use."""
    db.session.execute(delete(Receipt).where(Receipt.made_at < _now() - _KEPT))


def _act(form: str, run_view: Callable[[], ResponseReturnValue]) -> Response:
    before = _BrowserState.now()
    try:
        with one_transaction() as transaction:
            response = make_response(run_view())
            if transaction.has_begun and response.location:
                _store(form, _Reply.of(response, before), transaction.book_id)
    except Exception:
        before.put_back()  # nothing was stored, so no message or cookie may say that it was
        raise
    return response


def _act_once(run_view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """Two taps at the same moment both run the view, and the second one's work is rolled back."""
    form = g.form_digest = _form_digest()
    if form is None:
        return run_view()
    try:
        return _earlier_reply(form) or _act(form, run_view)
    except _SentTwice:
        return _earlier_reply(form) or _act(form, run_view)


def _after_view(response: Response) -> Response:
    if not _is_browser_write():
        return response
    if response.status_code in _REFUSED_AS_OUTDATED and (form := g.get("form_digest") or _form_digest()):
        response = _earlier_reply(form) or response
    if response.status_code < 400 and (response.location or is_api()):
        cookies.keep(_LAST_WRITE_COOKIE, str(g.get("written_at") or _now()))
    elif not is_api():
        # Under the usual `no-store`, Back to a page that answered a form is the browser's error page.
        response.cache_control.no_store = False
        response.cache_control.private = response.cache_control.no_cache = True
    return response


def init_app(app: Flask) -> None:
    app.jinja_env.globals["once"] = lambda: secrets.token_urlsafe(12)
    app.dispatch_request = partial(_act_once, app.dispatch_request)  # type: ignore[method-assign]
    app.after_request(_after_view)
