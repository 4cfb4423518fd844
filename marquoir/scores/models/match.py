"""A match: two players, a target and rounds. `scoring.py` writes the rounds, and `beginning.py` begins it."""

from collections.abc import Iterator, Sequence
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
    false,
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
from marquoir.scores.outcome import Outcome, Round, outcome, require_target
from marquoir.storage.database import Base, db

if TYPE_CHECKING:
    from marquoir.scores.models.player import Player
    from marquoir.scores.models.scorebook import Scorebook

RESTORABLE_FOR = timedelta(days=30)


class Match(Base):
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
    # Begun by a button, and not scored: no list, count or export shows it. It is kept, since a phone that is
    # cut off may hold its rounds.
    draft: Mapped[bool] = mapped_column(server_default=false())
    played_at: Mapped[datetime]  # when its last round was played
    typed_day: Mapped[date | None]  # when there is one, `played_at` only gives the order of play
    deleted_at: Mapped[datetime | None]
    version: Mapped[int] = mapped_column(default=1)  # the ETag
    winner: Mapped[Seat | None] = mapped_column(SeatColumn)  # that of `outcome`, copied for the indexes
    undone_at: Mapped[datetime | None]  # these four tell of the round that was undone, until the next tap
    undone_by: Mapped[str | None]
    undone_winner: Mapped[Seat | None] = mapped_column(SeatColumn)
    undone_played_at: Mapped[datetime | None]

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
    def outcome(self) -> Outcome:
        return outcome(self.rounds, self.target)

    @property
    def in_progress(self) -> bool:
        return self.outcome.winner is None and not self.stopped

    @property
    def day(self) -> date:
        """A day that was typed is the same in every time zone."""
        return self.typed_day or dates.local_day(self.played_at)

    @property
    def played(self) -> date | datetime:
        """When it was played, as precisely as that is known."""
        return self.typed_day or self.played_at

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.recorded_rounds):
            raise Refusal("not_found", _("This round is not on the sheet."), 404)
        return self.recorded_rounds[number - 1].round

    # Finding matches

    @classmethod
    def is_live(cls) -> ColumnElement[bool]:
        return cls.deleted_at.is_(None)

    @classmethod
    def is_listed(cls) -> ColumnElement[bool]:
        return cls.is_live() & (cls.draft == false())

    @classmethod
    def is_restorable(cls) -> ColumnElement[bool]:
        return cls.deleted_at >= dates.now() - RESTORABLE_FOR

    @classmethod
    def between(cls, one: "Player", other: "Player") -> Select["Match"]:
        pair = [one.id, other.id]
        return select(cls).where(cls.player0_id.in_(pair), cls.player1_id.in_(pair))

    @classmethod
    def newest(cls, matches: Select["Match"], limit: int | None, drafts: bool = False) -> list["Match"]:
        wanted = matches.where(cls.is_live() if drafts else cls.is_listed())
        latest_first = wanted.order_by(cls.played_at.desc(), cls.id.desc())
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
        return cls.newest(select(cls).where(cls.id.in_(lasts)), limit, drafts=True)

    def next_match(self) -> "Match | None":
        """The rematch, if one was started."""
        later = select(Match).where(Match._is_live_from(self), Match.id != self.id)
        return db.session.scalars(later.order_by(Match.position).limit(1)).unique().first()

    def rematch_not_over_by(self, instant: datetime) -> "Match | None":
        later = self.next_match()
        while later and not later.in_progress and later.played_at < instant:
            later = later.next_match()
        return later

    # Changing a match

    @contextmanager
    def changing(self) -> Iterator[None]:
        """A transaction during which nobody else writes to this match's scorebook."""
        with self.scorebook.changing():
            if self.deleted_at is not None:
                raise NotFound
            yield

    def mark_changed(self) -> None:
        """A new version makes the phones that show this match look again."""
        self.version += 1
        self.winner = self.outcome.winner

    def date_by_last_round(self) -> None:
        if self.typed_day is None and (played_at := self._last_round_played_at()):
            self.played_at = played_at

    def _last_round_played_at(self) -> datetime | None:
        return max((each.played_at for each in self.recorded_rounds if each.played_at), default=None)

    def adjust(
        self, target: int | None = None, day: date | None = None, players: Sequence[str | None] = (None, None)
    ) -> None:
        """Change what is given, and leave the rest. `players` are names by seat, for this match alone."""
        with self.changing():
            if target is not None:
                require_target(target)
                self.target = target
            if day is not None:
                self._move_to(day)
            if any(players):
                self._seat(players[0] or self.player0.name, players[1] or self.player1.name)
            self.mark_changed()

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
        self.mark_changed()

    def _move_to(self, day: date) -> None:
        if day == self.day:
            return
        scored_at = self._last_round_played_at() if self.recorded_rounds else dates.now()
        if scored_at and dates.local_day(scored_at) == day:  # the date is put back, and its hour with it
            self.played_at, self.typed_day = scored_at, None
        else:
            others = direct_sql.places(self.book_id, day, day)
            self.played_at, self.typed_day = order_of_play.when_moved(self.id, day, others), day

    def _seat(self, first: str, second: str) -> None:
        before = self.players
        self.player0, self.player1 = map(self.scorebook.find_or_add_player, names.clean_pair(first, second))
        for player in before:
            player.delete_if_unused()

    def set_stopped(self, stopped: bool) -> None:
        with self.changing():
            self.stopped = stopped
            self.mark_changed()

    def delete(self) -> None:
        """Hide the match. It can be restored for `RESTORABLE_FOR`."""
        with self.changing():
            self.deleted_at = dates.now()
            self.mark_changed()
            self.tell_earlier_matches()

    def restore(self) -> None:
        with self.scorebook.changing():
            self.deleted_at = None
            self.mark_changed()
            self.tell_earlier_matches()

    def renew_links(self) -> None:
        """A phone may have come in by an earlier match: one of the series, or any that this pair played."""
        with self.changing():
            pairs_series = Match.between(*self.players).with_only_columns(Match.series)
            linked = select(Match.id, Match.key).filter_by(book_id=self.book_id)
            old = db.session.execute(
                linked.where(Match.series.in_(pairs_series)).order_by(Match.id.desc())
            ).all()
            RetiredKey.remember(self.book_id, [each.key for each in old[:MATCH_KEYS_REMEMBERED]])
            db.session.execute(update(Match), [{"id": each.id, "key": ids.new_key()} for each in old])

    def tell_earlier_matches(self) -> None:
        """Their pages lead to this one, so they have changed too."""
        series = update(Match).filter_by(book_id=self.book_id, series=self.series)
        db.session.execute(series.where(Match.position < self.position).values(version=Match.version + 1))
