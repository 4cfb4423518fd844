"""A match: two players, a target, and the rounds that they record, correct and undo."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import (
    CheckConstraint,
    ColumnElement,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Select,
    UniqueConstraint,
    func,
    select,
    true,
    update,
)
from sqlalchemy.orm import Mapped, aliased, mapped_column, relationship
from werkzeug.exceptions import NotFound

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.crapette import Seat
from marquoir.scores import direct_sql, ids, names, order_of_play
from marquoir.scores.models.retired_key import MATCH_KEYS_REMEMBERED, RetiredKey
from marquoir.scores.models.round import RecordedRound, SeatColumn
from marquoir.scores.outcome import Round, require_target
from marquoir.scores.scoring import Conflict, LastTap, LastUndo, MatchSnapshot, Scoring, Tap
from marquoir.storage.database import Base, db

if TYPE_CHECKING:
    from marquoir.scores.models.player import Player
    from marquoir.scores.models.scorebook import Scorebook

RESTORABLE_FOR = timedelta(days=30)

Versions = Container[str] | None  # those that the sender has seen; None when it does not say


class Match(Scoring, Base):
    __tablename__ = "matches"
    __table_args__ = (
        ForeignKeyConstraint(["book_id", "player0_id"], ["players.book_id", "players.id"]),
        ForeignKeyConstraint(["book_id", "player1_id"], ["players.book_id", "players.id"]),
        UniqueConstraint("book_id", "origin"),
        UniqueConstraint("book_id", "series", "position"),
        CheckConstraint("player0_id <> player1_id", name="two_players"),
        CheckConstraint("target BETWEEN 1 AND 9", name="target"),
        CheckConstraint("winner IN (0, 1)", name="winner"),
        Index("ix_matches_history", "book_id", "deleted_at", "played_at", "id"),
        Index("ix_matches_open", "book_id", "deleted_at", "winner", "stopped", "played_at", "id"),
        Index("ix_matches_player0", "player0_id", "deleted_at", "played_at"),
        Index("ix_matches_player1", "player1_id", "deleted_at", "played_at"),
        Index("ix_matches_pair", "player0_id", "player1_id", "deleted_at", "winner"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("scorebooks.id", ondelete="CASCADE"))
    uid: Mapped[str] = mapped_column(unique=True, default=ids.new_id)  # in URLs
    origin: Mapped[str]  # in exports: it follows the match from one scorebook to another
    key: Mapped[str] = mapped_column(unique=True, default=ids.new_key)
    series: Mapped[str]  # shared with its rematches, which have higher positions
    position: Mapped[int]
    player0_id: Mapped[int]
    player1_id: Mapped[int]
    target: Mapped[int]
    ordered: Mapped[bool] = mapped_column(server_default=true())  # False: only the final score is known
    stopped: Mapped[bool] = mapped_column(default=False)
    played_at: Mapped[datetime]
    typed_day: Mapped[date | None]  # when there is one, `played_at` only gives the order of play
    deleted_at: Mapped[datetime | None]
    version: Mapped[int] = mapped_column(default=1)  # the ETag
    winner: Mapped[Seat | None] = mapped_column(SeatColumn)  # that of `outcome`, copied for the indexes
    undone_at: Mapped[datetime | None]
    undone_by: Mapped[str | None]
    undone_winner: Mapped[Seat | None] = mapped_column(SeatColumn)

    scorebook: Mapped["Scorebook"] = relationship(back_populates="matches")
    # Loaded by the same query as the match, so that a page never shows one version with another's rounds.
    player0: Mapped["Player"] = relationship(
        primaryjoin="foreign(Match.player0_id) == Player.id", lazy="joined", innerjoin=True
    )
    player1: Mapped["Player"] = relationship(
        primaryjoin="foreign(Match.player1_id) == Player.id", lazy="joined", innerjoin=True
    )
    recorded_rounds: Mapped[list[RecordedRound]] = relationship(
        lazy="joined", order_by=RecordedRound.number, cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def players(self) -> tuple["Player", "Player"]:
        """By seat."""
        return self.player0, self.player1

    @property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(recorded.round for recorded in self.recorded_rounds)

    @property
    def last_tap(self) -> LastTap | None:
        last = self.recorded_rounds[-1] if self.recorded_rounds else None
        return LastTap(last.tapped_at, last.tapped_by) if last and last.tapped_at else None

    @property
    def last_undo(self) -> LastUndo | None:
        return LastUndo(self.undone_at, self.undone_by, Round(self.undone_winner)) if self.undone_at else None

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.recorded_rounds):
            raise Refusal("not_found", _("This round is not on the sheet."), 404)
        return self.recorded_rounds[number - 1].round

    def snapshot(self) -> MatchSnapshot:
        """The match as the database has it now."""
        return direct_sql.snapshot(self.id)

    # Finding matches

    @classmethod
    def is_live(cls) -> ColumnElement[bool]:
        return cls.deleted_at.is_(None)

    @classmethod
    def is_restorable(cls) -> ColumnElement[bool]:
        return cls.deleted_at >= dates.now() - RESTORABLE_FOR

    @classmethod
    def newest(cls, matches: Select["Match"], limit: int | None) -> list["Match"]:
        latest_first = matches.where(cls.is_live()).order_by(cls.played_at.desc(), cls.id.desc())
        return list(db.session.scalars(latest_first.limit(limit)).unique())

    @classmethod
    def _is_live_from(cls, first: "Match | type[Match]") -> ColumnElement[bool]:
        """`first` and its rematches, unless deleted."""
        in_series = (cls.book_id == first.book_id) & (cls.series == first.series)
        # "IS NULL" on the bare column would let SQLite walk the history index instead of the series.
        return in_series & (cls.position >= first.position) & func.coalesce(cls.deleted_at, None).is_(None)

    @classmethod
    def opened_by(cls, keys: Sequence[str], limit: int | None = None) -> list["Match"]:
        """For each of these match links, the last rematch that it opens, whatever its date."""
        if not keys:
            return []
        link = aliased(cls)
        last = select(cls.id).where(cls._is_live_from(link)).order_by(cls.position.desc()).limit(1)
        lasts = select(last.correlate(link).scalar_subquery()).where(link.key.in_(keys))
        return cls.newest(select(cls).where(cls.id.in_(lasts)), limit)

    def next_match(self) -> "Match | None":
        """The rematch, if one was started."""
        later = select(Match).where(Match._is_live_from(self), Match.id != self.id)
        return db.session.scalars(later.order_by(Match.position).limit(1)).unique().first()

    # Rounds

    def record(self, tap: Tap) -> bool:
        """Whether the tap added its round."""
        _after, added = direct_sql.record(self.book_id, self.id, tap)
        return added

    def correct(self, number: int, corrected: Round, seen: Versions = None) -> None:
        with self._changing(seen):
            if self.round(number) != corrected:
                self.recorded_rounds[number - 1].round = corrected
                self._mark_changed()

    def undo(
        self, number: int, seen: Versions = None, phone: str | None = None, token: str | None = None
    ) -> None:
        """With a `token`, it acts once however often it is sent."""
        with self._changing():
            if token is None or direct_sql.remember_token(self.id, token):
                self._require_version(seen)
                self._remove_last_round(number, phone)

    def withdraw(self, token: str, phone: str | None = None) -> None:
        """Undo a tap whose reply never came: remove its round if it arrived, and ignore it if it is late."""
        with self._changing():
            direct_sql.remember_token(self.id, token)
            if number := next((each.number for each in self.recorded_rounds if each.token == token), None):
                self._remove_last_round(number, phone)

    def _remove_last_round(self, number: int, phone: str | None) -> None:
        if not self.recorded_rounds or number != len(self.recorded_rounds):
            message = _("Only the last round can be undone. Correct an earlier one.")
            raise Conflict("not_last", message, self.snapshot())
        undone = self.recorded_rounds.pop()
        self.undone_at, self.undone_by, self.undone_winner = dates.now(), phone, undone.winner
        if self.recorded_rounds:
            # The round before is the last again, but the next tap is no echo of it.
            self.recorded_rounds[-1].tapped_at = None
        self._mark_changed()

    # The match as a whole

    def adjust(
        self, target: int | None = None, day: date | None = None, players: Sequence[str | None] = (None, None)
    ) -> None:
        """Change what is given, and leave the rest. `players` are names by seat, for this match alone."""
        with self._changing():
            if target is not None:
                require_target(target)
                self.target = target
            if day is not None:
                self._move_to(day)
            if any(players):
                self._seat(players[0] or self.player0.name, players[1] or self.player1.name)
            self._mark_changed()

    def rewrite(self, target: int, rounds: Sequence[Round], day: date, stopped: bool, ordered: bool) -> None:
        """Take the facts of an edited file. The caller holds the transaction."""
        self.target, self.stopped, self.ordered = target, stopped, ordered
        self._move_to(day)
        del self.recorded_rounds[len(rounds) :]
        for number, played in enumerate(rounds, 1):
            if number > len(self.recorded_rounds):
                self.recorded_rounds.append(RecordedRound(number=number, round=played))
            elif self.round(number) != played:
                self.recorded_rounds[number - 1].round = played
        self._mark_changed()

    def _move_to(self, day: date) -> None:
        if day != self.day:
            others = direct_sql.places(self.book_id, day, day)
            self.played_at, self.typed_day = order_of_play.when_moved(self.id, day, others), day

    def _seat(self, first: str, second: str) -> None:
        before = self.players
        self.player0, self.player1 = map(self.scorebook.find_or_add_player, names.clean_pair(first, second))
        for player in before:
            player.delete_if_unused()

    def set_stopped(self, stopped: bool) -> None:
        with self._changing():
            self.stopped = stopped
            self._mark_changed()

    def rematch(self, at: datetime | None = None, even_if_unfinished: bool = False) -> "Match":
        """Both players may ask: there is only one. `at` is when it was begun, if that was offline."""
        with self._changing():
            if begun := self.next_match():
                return begun
            if self.in_progress and not even_if_unfinished:
                raise Conflict("in_progress", _("This match is not over yet."), self.snapshot())
            series = select(func.max(Match.position)).filter_by(book_id=self.book_id, series=self.series)
            position = db.session.execute(series).scalar_one() + 1
            rematch = self.scorebook.add_match(self.players, self.target, self.series, position, at)
            rematch._tell_earlier_matches()
            return rematch

    def delete(self) -> None:
        """Hide the match. It can be restored for `RESTORABLE_FOR`."""
        with self._changing():
            self.deleted_at = dates.now()
            self._mark_changed()
            self._tell_earlier_matches()

    def restore(self) -> None:
        with self.scorebook.changing():
            self.deleted_at = None
            self._tell_earlier_matches()

    def renew_links(self) -> None:
        """Renew the whole series: a phone may have come in by the link of an earlier match."""
        with self._changing():
            series = select(Match.id, Match.key).filter_by(book_id=self.book_id, series=self.series)
            old = db.session.execute(series.order_by(Match.position.desc())).all()
            RetiredKey.remember(self.book_id, [each.key for each in old[:MATCH_KEYS_REMEMBERED]])
            db.session.execute(update(Match), [{"id": each.id, "key": ids.new_key()} for each in old])

    @contextmanager
    def _changing(self, seen: Versions = None) -> Iterator[None]:
        with self.scorebook.changing():
            if self.deleted_at is not None:
                raise NotFound
            self._require_version(seen)
            yield

    def _require_version(self, seen: Versions) -> None:
        if seen is not None and str(self.version) not in seen:
            message = _("The sheet changed in the meantime, so nothing was done. Look at it and try again.")
            raise Conflict("stale", message, self.snapshot(), 412)

    def _mark_changed(self) -> None:
        """A new version makes the phones that show this match look again."""
        self.version += 1
        self.winner = self.outcome.winner

    def _tell_earlier_matches(self) -> None:
        """Their pages lead to this one, so they have changed too."""
        series = update(Match).filter_by(book_id=self.book_id, series=self.series)
        db.session.execute(series.where(Match.position < self.position).values(version=Match.version + 1))
