"""Writes to rounds: record, correct, undo. Each is safe to send twice, or from two phones."""

from collections.abc import Container
from dataclasses import replace

from sqlalchemy import bindparam, delete, insert, select, text, update

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import queries
from marquoir.scores.matches import save
from marquoir.scores.models import Round
from marquoir.scores.outcome import MAX_ROUNDS, Winner
from marquoir.scores.sheet import Conflict, Sheet
from marquoir.storage.database import run, writing

MAX_TOKEN = 200

Versions = Container[str] | None  # those that the sender has seen; None when it does not say

_REMEMBER = text("INSERT INTO taps (match_id, token) VALUES (:match, :token) ON CONFLICT DO NOTHING")
_ADD = insert(Round)
_THAT_ROUND = (Round.match_id == bindparam("match"), Round.number == bindparam("round"))
_CHANGE = update(Round).where(*_THAT_ROUND)


def _is_new(match_id: int, token: object) -> bool:
    """Remember a token. A conflict rolls the transaction back, and so forgets it."""
    if not (isinstance(token, str) and 0 < len(token) <= MAX_TOKEN and token.isprintable()):
        raise Refusal("bad_token", _("A token is 1 to %(count)s printable characters.", count=MAX_TOKEN))
    return run(_REMEMBER, match=match_id, token=token).rowcount == 1


def record(
    book_id: int,
    match_id: int,
    number: int,
    winner: Winner,
    token: str | None = None,
    phone: str | None = None,
    *,
    beware_echo: bool = False,
) -> tuple[Sheet, bool]:
    """Record round `number`. Returns the match, and whether this call added the round."""
    with writing(book_id):
        sheet = queries.sheet(match_id)
        if token is not None and not _is_new(match_id, token):
            return sheet, False
        if number <= len(sheet.rounds):
            if sheet.rounds[number - 1] != winner:
                message = _("Round %(number)s is already recorded with another result.", number=number)
                raise Conflict("disagreement", message, sheet)
            if number == len(sheet.rounds) and sheet.echo_left(phone or ""):
                run(_CHANGE, match=match_id, round=number, tapped_at=None)  # both have now tapped
            return sheet, False
        _require_next(sheet, number)
        if beware_echo and sheet.echo_left(phone or ""):
            message = _("Round %(number)s was just recorded on the other phone.", number=number - 1)
            raise Conflict("echo", message, sheet)
        tap = {"token": token, "tapped_at": dates.now(), "tapped_by": phone}
        run(_ADD, match_id=match_id, number=number, winner=winner, **tap)
        return save(replace(sheet, rounds=(*sheet.rounds, winner))), True


def _require_next(sheet: Sheet, number: int) -> None:
    if not sheet.in_progress:
        raise Conflict("finished", _("This match is over, so the round was not recorded."), sheet)
    if number != len(sheet.rounds) + 1:
        message = _(
            "The sheet has changed: the next round is number %(number)s.", number=len(sheet.rounds) + 1
        )
        raise Conflict("gap", message, sheet)
    if number > MAX_ROUNDS:
        raise Conflict("too_many_rounds", too_many(), sheet)


def too_many() -> str:
    return _("A match has %(count)s rounds at most.", count=MAX_ROUNDS)


def no_such_round() -> Refusal:
    return Refusal("not_found", _("This round is not on the sheet."), 404)


def _as_seen(match_id: int, seen: Versions) -> Sheet:
    sheet = queries.sheet(match_id)
    if seen is not None and str(sheet.version) not in seen:
        message = _("The sheet changed in the meantime, so nothing was done. Look at it and try again.")
        raise Conflict("stale", message, sheet, 412)
    return sheet


def correct(book_id: int, match_id: int, number: int, winner: Winner, seen: Versions) -> Sheet:
    with writing(book_id):
        sheet = _as_seen(match_id, seen)
        if not 1 <= number <= len(sheet.rounds):
            raise no_such_round()
        if sheet.rounds[number - 1] == winner:
            return sheet
        run(_CHANGE, match=match_id, round=number, winner=winner, token=None, tapped_at=None)
        return save(replace(sheet, rounds=(*sheet.rounds[: number - 1], winner, *sheet.rounds[number:])))


def _remove_last(sheet: Sheet, number: int) -> Sheet:
    if not sheet.rounds or number != len(sheet.rounds):
        raise Conflict("not_last", _("Only the last round can be undone. Correct an earlier one."), sheet)
    run(delete(Round).where(*_THAT_ROUND), match=sheet.id, round=number)
    run(_CHANGE, match=sheet.id, round=number - 1, tapped_at=None)  # last again, but not just recorded
    return save(replace(sheet, rounds=sheet.rounds[:-1]))


def undo(book_id: int, match_id: int, number: int, seen: Versions) -> Sheet:
    with writing(book_id):
        return _remove_last(_as_seen(match_id, seen), number)


def withdraw(book_id: int, match_id: int, token: str) -> Sheet:
    """Undo a tap whose reply never came: remove its round if it arrived, and ignore it if it still does."""
    with writing(book_id):
        sheet = queries.sheet(match_id)
        _is_new(match_id, token)
        number = run(select(Round.number).filter_by(match_id=match_id, token=token)).scalar()
        return _remove_last(sheet, number) if number else sheet
