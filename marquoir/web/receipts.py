"""A form that arrives twice acts once, and gets the same reply both times.

A second tap makes the browser abandon the first reply, with its cookies, and a poor network loses replies
too. So each form carries a random `once` field, and the redirect that answers it is kept as a receipt. The
same browser sending the same form again is given that redirect, its cookies and its message, and the view
does not run. A view needs to do only one thing for this: end with a redirect whenever it has written.
"""

import hashlib
import json
import secrets
import threading
import time
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, dataclass
from typing import Any

from flask import Flask, Response, g, request, session
from sqlalchemy import BigInteger, Index, delete, insert, select, update
from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.orm import Mapped, mapped_column

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.storage.database import Base, db, writing
from marquoir.web import cookies
from marquoir.web.security import current_view, is_api

# When the last write that this browser heard back from was made. Times here are in microseconds.
_LAST_WRITE_COOKIE = "marquoir_wrote"

_SECOND = 1_000_000
_KEPT = 3600 * _SECOND
_DOUBLE_TAP = 30 * _SECOND  # once its reply has arrived, a form sent again later than this is meant
_LONGEST_VIEW = 60 * _SECOND  # a receipt that is still blank by then was left by a server that stopped

# A second tap waits for the first one's reply on one of the server's few threads.
_waiting_room = threading.BoundedSemaphore(3)


class Receipt(Base):
    __tablename__ = "receipts"
    __table_args__ = (Index("ix_receipts_made_at", "made_at"),)

    form: Mapped[str] = mapped_column(primary_key=True)  # a digest of the browser, the address and the fields
    made_at: Mapped[int] = mapped_column(BigInteger)
    reply: Mapped[str | None]  # a `_Reply` as JSON; None while the view runs


@dataclass(frozen=True)
class _Reply:
    """All that a redirect tells the browser."""

    status: int
    location: str
    cookies: list[str]
    session_set: dict[str, Any]  # flashed messages are among these
    session_removed: list[str]

    @classmethod
    def of(cls, response: Response, session_before: dict[str, Any]) -> "_Reply":
        return cls(
            response.status_code,
            response.location,
            response.headers.getlist("Set-Cookie"),
            {name: value for name, value in session.items() if session_before.get(name) != value},
            [name for name in session_before if name not in session],
        )

    def give_again(self) -> Response:
        session.update(self.session_set)
        for name in self.session_removed:
            session.pop(name, None)
        response = Response(status=self.status, headers={"Location": self.location})
        response.headers.extend([("Set-Cookie", cookie) for cookie in self.cookies])
        return response


@dataclass(frozen=True)
class _Opened:
    """The blank receipt that this request must fill in or throw away."""

    form: str
    made_at: int
    session_before: dict[str, Any]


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
    if is_api() or "once" not in request.form:
        return None
    fields = [session["csrf_token"], request.full_path, sorted(request.form.items(multi=True))]
    digest = hashlib.sha256(json.dumps(fields).encode())
    for upload in request.files.values():
        while chunk := upload.stream.read(65536):
            digest.update(chunk)
        upload.stream.seek(0)
    return digest.hexdigest()


def _is_sent_on_purpose(made_at: int) -> bool:
    """Back can bring a form's page out of the browser's memory, `once` included, for another match."""
    heard = request.cookies.get(_LAST_WRITE_COOKIE, type=int) or 0
    has_written_since = heard > made_at
    got_the_reply_long_ago = heard == made_at and _now() - made_at > _DOUBLE_TAP
    return has_written_since or got_the_reply_long_ago


def _read(form: str) -> tuple[int, str | None] | None:
    row = db.session.execute(select(Receipt.made_at, Receipt.reply).filter_by(form=form)).first()
    db.session.rollback()  # so that the next look sees what was written meanwhile
    return None if row is None else (row.made_at, row.reply)


def _earlier_reply(form: str) -> tuple[int | None, Response | None]:
    """When this form's receipt was made, if it has one, and its reply if that should be given again."""
    while receipt := _read(form):
        made_at, reply = receipt
        if reply is not None:
            if _is_sent_on_purpose(made_at):
                return made_at, None
            response = _Reply(**json.loads(reply)).give_again()
            g.written_at = made_at
            return made_at, response
        if _now() - made_at > _LONGEST_VIEW:
            return made_at, None
        if not _waiting_room.acquire(blocking=False):
            message = _("Your first tap is still being dealt with. Wait a moment, then reload this page.")
            raise Refusal("busy", message, 503)
        try:
            time.sleep(0.05)
        finally:
            _waiting_room.release()
    return None, None


def _open(form: str, instead_of: int | None) -> bool:
    """Make a blank receipt. False if another request for the same form has just made one."""
    opened = _Opened(form, _now(), deepcopy(dict(session)))
    try:
        with writing(None):
            db.session.execute(delete(Receipt).filter_by(form=form, made_at=instead_of))
            db.session.execute(insert(Receipt).values(form=form, made_at=opened.made_at))
    except IntegrityError:
        return False
    g.receipt, g.written_at = opened, opened.made_at
    return True


def _before_view() -> Response | None:
    form = _form_digest() if _is_browser_write() else None
    if form is None:
        return None
    while True:
        made_at, response = _earlier_reply(form)
        if response is not None or _open(form, instead_of=made_at):
            return response


def _close(opened: _Opened, response: Response) -> None:
    """Keep a redirect. Any other reply wrote nothing, so its form may simply run again."""
    db.session.rollback()
    with writing(None):
        if response.location:
            reply = json.dumps(asdict(_Reply.of(response, opened.session_before)))
            db.session.execute(update(Receipt).filter_by(form=opened.form).values(reply=reply))
        else:
            db.session.execute(delete(Receipt).filter_by(form=opened.form))
        forget_old()


def forget_old() -> None:
    """Call it while writing. Receipts hold keys and names, and must not outlive their use."""
    db.session.execute(delete(Receipt).where(Receipt.made_at < _now() - _KEPT))


def _after_view(response: Response) -> Response:
    if not _is_browser_write():
        return response
    if opened := g.pop("receipt", None):
        with suppress(OperationalError):  # what the view did is done: its reply matters more than the receipt
            _close(opened, response)
    elif response.status_code in (403, 404, 410) and (form := _form_digest()):
        # The access check turned it away, perhaps because the first tap deleted or renewed what it names.
        _made_at, earlier = _earlier_reply(form)
        response = earlier or response
    if response.status_code < 400 and (response.location or is_api()):
        cookies.put(response, _LAST_WRITE_COOKIE, str(g.get("written_at") or _now()))
    return response


def init_app(app: Flask) -> None:
    """Call it after the access check is in place, so that only those who may write leave receipts."""
    app.jinja_env.globals["once"] = lambda: secrets.token_urlsafe(12)
    app.before_request(_before_view)
    app.after_request(_after_view)
