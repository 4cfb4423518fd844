"""Writes to a match as a whole."""

from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import bindparam, delete, func, insert, select, update
from werkzeug.exceptions import NotFound

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import books, ids, names, players, queries
from marquoir.scores.models import Match
from marquoir.scores.outcome import is_target
from marquoir.scores.sheet import Conflict, Sheet
from marquoir.storage.database import run, writing

UNDO_DELETE = timedelta(days=7)

_SAVE = update(Match).where(Match.id == bindparam("match"))


def require_target(target: object) -> None:
    if not is_target(target):
        raise Refusal("bad_target", _("The number of rounds to win must be from 1 to 9."))


def new_row(book_id: int, seats: tuple[int, int], target: int, **others: object) -> dict[str, object]:
    uid = ids.new_id()
    return {
        **{"book_id": book_id, "player0_id": seats[0], "player1_id": seats[1], "target": target},
        **{"uid": uid, "origin": uid, "series": uid, "position": 0, "key": ids.new_key(), "version": 1},
        **{"played_at": dates.now(), "day_only": False, "stopped": False, "winner": None},
        **others,
    }


def _add(row: dict[str, object]) -> Sheet:
    return queries.sheet(run(insert(Match).returning(Match.id), **row).scalar_one())


def save(changed: Sheet, **columns: object) -> Sheet:
    """End every change to a match: give it a new version, and the winner that its rounds give."""
    saved = replace(changed, version=changed.version + 1)
    run(_SAVE, match=saved.id, version=saved.version, winner=saved.outcome.winner, **columns)
    return saved


def start(book_id: int, first: str, second: str, target: int, once: str | None = None) -> Sheet:
    """`once` names the form that was sent, so that sending it twice starts one match."""
    pair = names.clean_pair(first, second)
    require_target(target)
    origin = ids.id_from(once, pair, target) if once else ids.new_id()
    with writing(book_id):
        books.require(book_id)
        if known := run(select(Match.id, Match.deleted_at).filter_by(book_id=book_id, origin=origin)).first():
            if known.deleted_at is None:
                return queries.sheet(known.id)
            origin = ids.new_id()
        seats = players.find_or_add(book_id, pair[0]), players.find_or_add(book_id, pair[1])
        return _add(new_row(book_id, seats, target, origin=origin))


def rematch(book_id: int, match_id: int) -> str:
    """The uid of the rematch. Both players may ask: there is only one."""
    with writing(book_id):
        sheet = queries.sheet(match_id)
        if begun := queries.rematch_of(sheet):
            return begun.uid
        if sheet.in_progress:
            raise Conflict("in_progress", _("This match is not over yet."), sheet)
        last = run(select(func.max(Match.position)).filter_by(book_id=book_id, series=sheet.series))
        seats = sheet.players[0].id, sheet.players[1].id
        row = new_row(book_id, seats, sheet.target, series=sheet.series, position=last.scalar_one() + 1)
        added = _add(row)
        _tell_earlier(added)
        return added.uid


def _tell_earlier(rematch: Sheet) -> None:
    """The pages of the earlier matches lead to this one: a new version makes their phones look again."""
    series = update(Match).filter_by(book_id=rematch.book_id, series=rematch.series)
    run(series.where(Match.position < rematch.position).values(version=Match.version + 1))


def adjust(book_id: int, match_id: int, target: int, day: date) -> None:
    require_target(target)
    with writing(book_id):
        sheet = queries.sheet(match_id)
        moved = {} if day == sheet.day else {"played_at": dates.noon(day), "day_only": True}
        save(replace(sheet, target=target), target=target, **moved)


def set_stopped(book_id: int, match_id: int, stopped: bool) -> None:
    with writing(book_id):
        save(queries.sheet(match_id), stopped=stopped)


def remove(book_id: int, match_id: int) -> None:
    """Hide a match, and erase those hidden for longer than `UNDO_DELETE`."""
    with writing(book_id):
        _tell_earlier(save(queries.sheet(match_id), deleted_at=dates.now()))
        run(delete(Match).where(Match.book_id == book_id, Match.deleted_at < dates.now() - UNDO_DELETE))


def restore(book_id: int, uid: str) -> None:
    with writing(book_id):
        shown = update(Match).filter_by(book_id=book_id, uid=uid).values(deleted_at=None)
        if (match_id := run(shown.returning(Match.id)).scalar()) is None:
            raise NotFound
        _tell_earlier(queries.sheet(match_id))


def key_of(match_id: int) -> str:
    return str(run(select(Match.key).filter_by(id=match_id)).scalar_one())


def renew_links(book_id: int, match_id: int) -> None:
    """Renew the whole series: a phone may have come in by the link of an earlier match."""
    with writing(book_id):
        series = queries.sheet(match_id).series
        for each in run(select(Match.id).filter_by(book_id=book_id, series=series)).scalars().all():
            run(_SAVE, match=each, key=ids.new_key())
