"""How much a scorebook may hold, and the server as a whole. No family or club comes near either."""

import time

from flask import current_app, has_request_context
from sqlalchemy import text

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.storage.database import bytes_used, run
from marquoir.web.limits import Rate

# Import takes exactly as much, so that a scorebook's own export always goes back in.
MAX_MATCHES, MAX_ALL_ROUNDS, MAX_PLAYERS = 50_000, 500_000, 5_000

_SHARE_FOR_NEWCOMERS = 0.9  # of the server's storage; the rest lets those who are playing go on
_SECONDS_BETWEEN_MEASURES = 5
_SECONDS_BETWEEN_COUNTS = 600
_MATCH_BYTES, _ROUND_BYTES, _PLAYER_BYTES = 500, 15, 200  # roughly, with their indexes

_MATCHES = text("SELECT count(*) FROM matches WHERE book_id = :book")
_ROUNDS = text("SELECT count(*) FROM rounds JOIN matches ON matches.id = match_id WHERE book_id = :book")
_PLAYERS = text("SELECT count(*) FROM players WHERE book_id = :book")


def require_room(book_id: int, matches: int = 0, rounds: int = 0, players: int = 0) -> None:
    """Refuse to add this much to a scorebook that cannot take it. Deleted matches count while kept."""
    require_storage()
    if rounds:
        _roomy_books().pop(book_id, None)
    for added, held, most in (
        (matches, _MATCHES, MAX_MATCHES),
        (rounds, _ROUNDS, MAX_ALL_ROUNDS),
        (players, _PLAYERS, MAX_PLAYERS),
    ):
        if added and run(held, book=book_id).scalar_one() + added > most:
            raise _scorebook_is_full()


def require_room_for_a_tap(book_id: int) -> None:
    """Counting rounds is slow, so a scorebook found under half full is not counted again for a while."""
    if _roomy_books().get(book_id, 0) > time.monotonic():
        return
    held = run(_ROUNDS, book=book_id).scalar_one()
    if held >= MAX_ALL_ROUNDS:
        raise _scorebook_is_full()
    if held + 1 < MAX_ALL_ROUNDS // 2:
        _roomy_books()[book_id] = time.monotonic() + _SECONDS_BETWEEN_COUNTS


def _roomy_books() -> dict[int, float]:
    """By scorebook, until when its last count of rounds is trusted."""
    books: dict[int, float] = current_app.extensions.setdefault("marquoir.roomy_books", {})
    return books


def _scorebook_is_full() -> Refusal:
    message = _("This scorebook has no room for that. Start another one to go on playing.")
    return Refusal("scorebook_full", message)


def admit_import(matches: int, rounds: int, players: int) -> None:
    """Count an import against the server's storage, and against its sender's share for the day."""
    size = matches * _MATCH_BYTES + rounds * _ROUND_BYTES + players * _PLAYER_BYTES
    require_storage_for_newcomer(size)
    if has_request_context():
        Rate.IMPORTED_KILOBYTES.spend(size // 1000 + 1)


def _cap() -> int:
    return int(current_app.config["MARQUOIR_STORAGE_MB"]) * 10**6


def _measure() -> int:
    used = bytes_used()
    current_app.extensions["marquoir.storage_used"] = (used, time.monotonic() + _SECONDS_BETWEEN_MEASURES)
    return used


def _server_is_full() -> Refusal:
    message = _("This Marquoir has no room for more scores. Tell whoever runs it. Nothing was saved.")
    return Refusal("storage_unavailable", message, 503)


def require_storage_for_newcomer(size: int = 0) -> None:
    if _cap() and _measure() + size > _cap() * _SHARE_FOR_NEWCOMERS:
        raise _server_is_full()


def require_storage() -> None:
    """Cheap enough for every tap: it trusts a recent measure that found room."""
    if not _cap():
        return
    used, valid_until = current_app.extensions.get("marquoir.storage_used", (0, 0))
    if (used >= _cap() or valid_until <= time.monotonic()) and _measure() >= _cap():
        raise _server_is_full()
