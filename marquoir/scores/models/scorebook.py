"""A scorebook: its players, its matches, and the key that opens them."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from blinker import Namespace
from sqlalchemy import Select, case, delete, false, func, select, tuple_, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Mapped, WriteOnlyMapped, aliased, mapped_column, relationship, selectinload
from werkzeug.exceptions import NotFound

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import ids, names, quotas
from marquoir.scores.models.match import RESTORABLE_FOR, Match
from marquoir.scores.models.opening_tally import OpeningTally
from marquoir.scores.models.player import MergedPlayer, Player
from marquoir.scores.models.retired_key import MATCH_KEYS_REMEMBERED, RetiredKey
from marquoir.scores.outcome import require_target
from marquoir.storage.database import Base, db, writing

scorebook_created = Namespace().signal("scorebook-created", "Sent by a new scorebook, once it is stored.")

_NAMES_IN_TITLE = 3


class Scorebook(Base):
    __tablename__ = "scorebooks"
    __table_args__ = ({"sqlite_autoincrement": True},)  # the number of a deleted one is never reused

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str | None]
    house_rules: Mapped[str | None]  # in the engine's notation; None until chosen
    customs: Mapped[str | None]  # JSON text; None until chosen
    # SQLite cannot add a required column without a constant default. These two are always filled.
    created_at: Mapped[datetime] = mapped_column(nullable=True, default=dates.now)
    used_at: Mapped[datetime] = mapped_column(nullable=True, default=dates.now)  # to within a day

    players: Mapped[list[Player]] = relationship(
        back_populates="scorebook", order_by=Player.name_key, passive_deletes="all"
    )
    # There may be tens of thousands, so they are never loaded all at once.
    matches: WriteOnlyMapped[Match] = relationship(back_populates="scorebook", passive_deletes=True)

    @classmethod
    def every(cls) -> list["Scorebook"]:
        return list(db.session.scalars(select(cls).order_by(cls.id)))

    @classmethod
    def first(cls) -> "Scorebook | None":
        return db.session.scalar(select(cls).order_by(cls.id).limit(1))

    @classmethod
    def opened_by(cls, keys: Sequence[str]) -> list["Scorebook"]:
        """The scorebooks that these keys open, in the order of the keys."""
        if not keys:
            return []
        found = {book.key: book for book in db.session.scalars(select(cls).where(cls.key.in_(keys)))}
        return [found[key] for key in keys if key in found]

    @classmethod
    def create(cls, name: str | None = None, key: str | None = None) -> "Scorebook":
        quotas.require_storage_for_newcomer()
        book = cls(key=key or ids.new_key(), name=name, created_at=dates.now(), used_at=dates.now())
        with writing(None):
            db.session.add(book)
        scorebook_created.send(book)
        return book

    @contextmanager
    def changing(self, wait: bool = True) -> Iterator[None]:
        """A transaction during which nobody else writes to this scorebook."""
        book_id = self.id
        with writing(book_id, wait):
            db.session.expire_all()  # another phone may have changed whatever was read before the lock
            if db.session.get(Scorebook, book_id) is None:
                raise NotFound
            yield

    def set_rules(self, house_rules: str | None, customs: str | None) -> None:
        """Its open matches hear of it at their next poll. The caller holds the transaction."""
        if (house_rules, customs) != (self.house_rules, self.customs):
            self.house_rules, self.customs = house_rules, customs
            db.session.execute(self.matches.update().values(version=Match.version + 1))

    @property
    def rules_digest(self) -> str:
        return f"{zlib.crc32(repr((self.house_rules, self.customs)).encode()):08x}"

    @property
    def link(self) -> str:
        # In the query, not the path: Flask and waitress log paths only.
        return f"/b?k={self.key}"

    @property
    def title(self) -> str:
        """Its name, or else those of its latest players."""
        if self.name:
            return self.name
        recent = self.recent_players(_NAMES_IN_TITLE + 1)
        listed = ", ".join(player.name for player in recent[:_NAMES_IN_TITLE])
        if len(recent) > _NAMES_IN_TITLE:
            return f"{listed}…"
        return listed or _("Empty scorebook")

    def rename(self, name: str | None) -> None:
        with self.changing():
            self.name = name

    def note_use(self) -> None:
        """Once a day, record that somebody came, and erase the matches that can no longer be restored."""
        now = dates.now()
        if now - self.used_at < timedelta(days=1):
            return
        # A full disk, or a damaged or locked database, must not stop people from reading.
        with suppress(SQLAlchemyError, Refusal), self.changing(wait=False):
            self.used_at = now
            self._erase_matches_deleted_before(now - RESTORABLE_FOR)

    def _erase_matches_deleted_before(self, instant: datetime) -> None:
        """A name that only they had goes with them, or a mistyped one would turn up among the players."""
        expired = (Match.book_id == self.id) & (Match.deleted_at < instant)
        pairs = db.session.execute(select(Match.player0_id, Match.player1_id).where(expired)).all()
        db.session.execute(delete(Match).where(expired))
        for player_id in {player_id for pair in pairs for player_id in pair}:
            db.session.get_one(Player, player_id).delete_if_unused()

    def renew_key(self, phone: str) -> None:
        """Its matches get new links too, since a phone that is being shut out could read them all."""
        with self.changing():
            self._retire_match_keys()
            match_ids = db.session.scalars(select(Match.id).filter_by(book_id=self.id))
            db.session.execute(update(Match), [{"id": each, "key": ids.new_key()} for each in match_ids])
            new_key = ids.new_key()
            RetiredKey.remember(self.id, [self.key], renewal=(phone, new_key))
            self.key = new_key

    def _retire_match_keys(self) -> None:
        latest_first = select(Match.key).filter_by(book_id=self.id).order_by(Match.id.desc())
        RetiredKey.remember(self.id, db.session.scalars(latest_first.limit(MATCH_KEYS_REMEMBERED)).all())

    def erase(self) -> None:
        with self.changing():
            self._retire_match_keys()
            RetiredKey.remember(self.id, [self.key])
            db.session.execute(delete(Match).filter_by(book_id=self.id))
            db.session.execute(delete(Scorebook).filter_by(id=self.id))

    # Players

    def _select_players(self) -> Select[Player]:
        return select(Player).filter_by(book_id=self.id)

    def player(self, uid: str) -> Player:
        player = db.session.scalar(self._select_players().filter_by(uid=uid))
        if player is None:
            raise NotFound
        return player

    def listed_players(self) -> list[Player]:
        return list(
            db.session.scalars(self._select_players().where(Player.is_listed()).order_by(Player.name_key))
        )

    def is_a_group(self) -> bool:
        """Whether it has more than two players."""
        return (
            db.session.scalar(self._select_players().where(Player.is_listed()).offset(2).limit(1)) is not None
        )

    def player_once_known_as(self, uid: str | None) -> Player | None:
        """The player of that id, or the one into whom they were merged."""
        if uid is None or not ids.ID.fullmatch(uid):
            return None
        players, merged_into = self._select_players(), select(MergedPlayer.kept_id).filter_by(uid=uid)
        return db.session.scalar(players.filter_by(uid=uid)) or db.session.scalar(
            players.where(Player.id.in_(merged_into))
        )

    def player_named(self, name: str) -> Player | None:
        """The exact spelling first: a scorebook from version 1.0 may have both İlker and ilker."""
        if exact := db.session.scalar(self._select_players().filter_by(name_key=names.stored_key(name))):
            return exact
        key = names.key(name)
        everyone = db.session.execute(select(Player.id, Player.name).filter_by(book_id=self.id)).all()
        return next((db.session.get(Player, row.id) for row in everyone if names.key(row.name) == key), None)

    def find_or_add_player(self, name: str, uid: str | None = None) -> Player:
        """The player of that clean name. The caller holds the transaction."""
        if known := self.player_named(name):
            if known.name != name and known.is_hidden():
                known.respell(name)
            return known
        quotas.require_room(self.id, players=1)
        player = Player(scorebook=self, uid=uid or ids.new_id(), name=name, name_key=names.stored_key(name))
        db.session.add(player)
        db.session.flush()
        return player

    def recent_players(self, limit: int | None = None) -> list[Player]:
        """Whoever played last comes first."""
        in_seat0, in_seat1 = (
            select(func.max(Match.played_at)).where(seat == Player.id, Match.is_listed()).scalar_subquery()
            for seat in (Match.player0_id, Match.player1_id)
        )
        last_played = case((in_seat1 > in_seat0, in_seat1), else_=func.coalesce(in_seat0, in_seat1))
        players = (
            self._select_players()
            .where(Player.is_listed())
            .order_by(last_played.desc().nulls_last(), Player.id)
        )
        return list(db.session.scalars(players.limit(limit)))

    def opening_tallies(self) -> list[OpeningTally]:
        tallies = select(OpeningTally).filter_by(book_id=self.id)
        return list(db.session.scalars(tallies.order_by(OpeningTally.player0_id, OpeningTally.player1_id)))

    def opening_tally(self, first: Player, second: Player) -> tuple[int, int]:
        return OpeningTally.between(first, second)

    # Matches

    def start_match(self, first: str, second: str, target: int) -> Match:
        """Always a new match, between the players of these names, who are added if they are new."""
        pair = names.clean_pair(first, second)
        require_target(target)
        with self.changing():
            return self.add_match(
                (self.find_or_add_player(pair[0]), self.find_or_add_player(pair[1])), target
            )

    def add_match(self, players: tuple[Player, Player], target: int, after: Match | None = None) -> Match:
        """It ends the series of `after`, or else opens its own. The caller holds the transaction."""
        quotas.require_room(self.id, matches=1)
        uid = ids.new_id()
        match = Match(uid=uid, origin=uid, series=uid, position=0, target=target, played_at=dates.now())
        if after:
            last = select(func.max(Match.position)).filter_by(book_id=self.id, series=after.series)
            match.series, match.position = after.series, db.session.execute(last).scalar_one() + 1
        match.player0, match.player1 = players
        self.matches.add(match)
        db.session.flush()
        match.tell_earlier_matches()
        return match

    def count_matches(self) -> int:
        return (
            db.session.scalar(select(func.count(Match.id)).where(Match.book_id == self.id, Match.is_listed()))
            or 0
        )

    def history(self, limit: int, before: str | None = None) -> list[Match]:
        """Newest first. Paging from a match, not an offset, keeps pages still while matches are added."""
        matches = self.matches.select()
        if before:
            mark = aliased(Match)
            place = select(mark.played_at, mark.id).where(mark.uid == before, mark.book_id == self.id)
            matches = matches.where(tuple_(Match.played_at, Match.id) < place.scalar_subquery())
        return Match.newest(matches, limit)

    def matches_in_progress(self, limit: int | None = None) -> list[Match]:
        unfinished = self.matches.select().where(Match.winner.is_(None), Match.stopped == false())
        return Match.newest(unfinished, limit)

    def deleted_matches(self, limit: int, offset: int = 0) -> list[Match]:
        """Those that can still be restored, the last deleted first."""
        deleted = self.matches.select().where(Match.is_restorable())
        page = deleted.order_by(Match.deleted_at.desc(), Match.id.desc()).limit(limit).offset(offset)
        return list(db.session.scalars(page).unique())

    def restore_match(self, uid: str) -> Match:
        wanted = self.matches.select().filter_by(uid=uid).where(Match.is_live() | Match.is_restorable())
        match = db.session.scalars(wanted).unique().first()
        if match is None:
            raise NotFound
        match.restore()
        return match

    def matches_in_order(self, *players: Player) -> Iterator[Match]:
        """In order of play: every match, or those that all of `players` took part in."""
        took_part = [(Match.player0_id == each.id) | (Match.player1_id == each.id) for each in players]
        matches = (
            self.matches.select().where(Match.is_listed(), *took_part).order_by(Match.played_at, Match.id)
        )
        in_batches = matches.options(selectinload(Match.recorded_rounds)).execution_options(yield_per=500)
        return iter(db.session.scalars(in_batches))
