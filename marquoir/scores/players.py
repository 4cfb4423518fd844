"""Writes to players."""

from sqlalchemy import delete, insert, select, update

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import ids, names, queries
from marquoir.scores.models import Match, Player
from marquoir.scores.queries import LIVE, involving
from marquoir.storage.database import run, writing


def _named(book_id: int, name: str) -> int | None:
    return run(select(Player.id).filter_by(book_id=book_id, name_key=names.key(name))).scalar()


def find_or_add(book_id: int, name: str, uid: str | None = None) -> int:
    """The player of that clean name. The caller holds the transaction."""
    if found := _named(book_id, name):
        return found
    values = {"book_id": book_id, "uid": uid or ids.new_id(), "name": name, "name_key": names.key(name)}
    return int(run(insert(Player).returning(Player.id), **values).scalar_one())


def rename(book_id: int, uid: str, text: str) -> None:
    name = names.clean(text)
    with writing(book_id):
        player = queries.person(book_id, uid)
        if _named(book_id, name) not in (None, player.id):
            message = _("Another player has this name. If they are the same person, merge them.")
            raise Refusal("name_taken", message)
        run(update(Player).where(Player.id == player.id).values(name=name, name_key=names.key(name)))
        run(update(Match).where(involving(player.id)).values(version=Match.version + 1))


def merge(book_id: int, uid: str, into_uid: str) -> None:
    """Give all of one player's matches to another, and remove the first."""
    with writing(book_id):
        gone, kept = queries.person(book_id, uid), queries.person(book_id, into_uid)
        together = involving(gone.id) & involving(kept.id)
        if gone == kept or run(select(Match.id).where(together, LIVE).limit(1)).first():
            message = _("These two have played each other, and nobody plays themselves.")
            raise Refusal("same_player", message)
        run(delete(Match).where(together))
        for seat in (Match.player0_id, Match.player1_id):
            run(
                update(Match).where(seat == gone.id).values({seat: kept.id, Match.version: Match.version + 1})
            )
        run(delete(Player).where(Player.id == gone.id))


def remove(book_id: int, uid: str) -> None:
    with writing(book_id):
        player = queries.person(book_id, uid)
        if run(select(Match.id).where(involving(player.id), LIVE).limit(1)).first():
            raise Refusal("has_matches", _("A player who has matches cannot be deleted."))
        run(delete(Match).where(involving(player.id)))
        run(delete(Player).where(Player.id == player.id))
