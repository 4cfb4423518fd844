"""A tap reads and writes its match without the ORM's session, which would double the time that it takes."""

from sqlalchemy import bindparam, insert, select, text, update
from werkzeug.exceptions import NotFound

from marquoir.scores.models import Match, Player, RecordedRound
from marquoir.storage.database import db, run

_MATCHES, _ROUNDS, _PLAYERS = (db.metadata.tables[name] for name in ("matches", "rounds", "players"))
_FIRST, _SECOND = _PLAYERS.alias(), _PLAYERS.alias()

_CHANGED = ("version", "winner", "draft", "played_at", "typed_day", "undone_at")
_READ = (*_CHANGED, "id", "uid", "target", "ordered", "stopped", "undone_played_at")
_OF_ROUND = ("number", "winner", "played_at", "tapped_at", "tapped_by")

_SELECT = (
    select(*_MATCHES.c[_READ], _FIRST.c.name, _SECOND.c.name, *_ROUNDS.c[_OF_ROUND])
    .select_from(_MATCHES)
    .join(_FIRST, _FIRST.c.id == _MATCHES.c.player0_id)
    .join(_SECOND, _SECOND.c.id == _MATCHES.c.player1_id)
    .outerjoin(_ROUNDS, _ROUNDS.c.match_id == _MATCHES.c.id)
    .where(_MATCHES.c.id == bindparam("id"), _MATCHES.c.deleted_at.is_(None))
    .order_by(_ROUNDS.c.number)
)
_ADD_ROUND = insert(_ROUNDS)
_SAVE_MATCH = update(_MATCHES).where(_MATCHES.c.id == bindparam("match"))
_END_DUPLICATE_WINDOW = text(
    "UPDATE rounds SET tapped_at = NULL WHERE match_id = :match AND number = :number"
)
_REMEMBER_TOKEN = text("INSERT INTO taps (match_id, token) VALUES (:match, :token) ON CONFLICT DO NOTHING")


def read(match_id: int) -> Match:
    """A `Match` in no session, with its sheet and its players' names."""
    rows = run(_SELECT, id=match_id).all()
    if not rows:
        raise NotFound
    match = Match(**dict(zip(_READ, rows[0], strict=False)))
    match.player0, match.player1 = (Player(name=rows[0]._mapping[each.c.name]) for each in (_FIRST, _SECOND))
    rounds = (dict(zip(_OF_ROUND, row[-len(_OF_ROUND) :], strict=True)) for row in rows)
    match.recorded_rounds = [RecordedRound(**columns) for columns in rounds if columns["number"]]
    return match


def save_new_round(match: Match) -> None:
    added = match.recorded_rounds[-1]
    run(
        _ADD_ROUND, match_id=match.id, token=added.token, **{name: getattr(added, name) for name in _OF_ROUND}
    )
    run(_SAVE_MATCH, match=match.id, **{name: getattr(match, name) for name in _CHANGED})


def end_duplicate_window(match: Match) -> None:
    run(_END_DUPLICATE_WINDOW, match=match.id, number=len(match.recorded_rounds))


def remember_token(match: Match, token: str) -> bool:
    """False if it was known."""
    return run(_REMEMBER_TOKEN, match=match.id, token=token).rowcount == 1
