"""A player of one scorebook."""

from typing import TYPE_CHECKING

from sqlalchemy import (
    CheckConstraint,
    ColumnElement,
    ForeignKey,
    Index,
    UniqueConstraint,
    delete,
    exists,
    false,
    func,
    select,
    update,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.crapette import Seat
from marquoir.scores import ids, names
from marquoir.scores.models.match import Match
from marquoir.scores.models.opening_tally import OpeningTally
from marquoir.storage.database import Base, db

if TYPE_CHECKING:
    from marquoir.scores.models.scorebook import Scorebook


class MergedPlayer(Base):
    """The id of a player who was merged into another. A page left open may still name them by it."""

    __tablename__ = "merged_players"
    __table_args__ = (Index("ix_merged_players_kept", "kept_id"),)

    uid: Mapped[str] = mapped_column(primary_key=True)
    kept_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (
        UniqueConstraint("book_id", "id"),
        UniqueConstraint("book_id", "uid"),
        UniqueConstraint("book_id", "name_key"),
        CheckConstraint("length(name) BETWEEN 1 AND 40", name="name"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("scorebooks.id", ondelete="CASCADE"))
    uid: Mapped[str] = mapped_column(default=ids.new_id)
    name: Mapped[str]
    name_key: Mapped[str]  # equal for the spellings of one name

    scorebook: Mapped["Scorebook"] = relationship(back_populates="players")

    @classmethod
    def is_listed(cls) -> ColumnElement[bool]:
        """False for a name, perhaps mistyped, that only matches which nobody scored have."""

        def has_a_match(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
            first, second = (
                exists().where(seat == cls.id, *conditions).correlate(cls)
                for seat in (Match.player0_id, Match.player1_id)
            )
            return first | second

        in_a_tally = (OpeningTally.player0_id == cls.id) | (OpeningTally.player1_id == cls.id)
        has_a_tally = exists().where(OpeningTally.book_id == cls.book_id, in_a_tally).correlate(cls)
        return has_a_match(Match.draft == false()) | ~has_a_match() | has_a_tally

    def is_hidden(self) -> bool:
        return not db.session.scalar(select(Player.is_listed()).where(Player.id == self.id))

    @property
    def _plays(self) -> ColumnElement[bool]:
        return (Match.player0_id == self.id) | (Match.player1_id == self.id)

    def count_matches(self, *, deleted: bool = False) -> int:
        """Those in the history, or else those that can still be restored."""
        wanted = Match.is_restorable() if deleted else Match.is_listed()
        return db.session.scalar(select(func.count(Match.id)).where(self._plays, wanted)) or 0

    def opening_tallies(self) -> list[OpeningTally]:
        theirs = (OpeningTally.player0_id == self.id) | (OpeningTally.player1_id == self.id)
        return list(db.session.scalars(select(OpeningTally).filter_by(book_id=self.book_id).where(theirs)))

    def opening_record(self) -> tuple[int, int]:
        """The matches won, then lost, in all of this player's opening tallies."""
        results = [OpeningTally.between(self, tally.other_than(self)) for tally in self.opening_tallies()]
        return sum(won for won, _lost in results), sum(lost for _won, lost in results)

    def head_to_head(self, other: "Player") -> tuple[int, int]:
        """The matches that each has won against the other, their opening tally included."""

        def won(winner: Player, loser: Player) -> ColumnElement[int]:
            live = select(func.count()).select_from(Match).where(Match.is_live())
            seated_first = live.filter_by(player0_id=winner.id, player1_id=loser.id, winner=Seat.FIRST)
            seated_second = live.filter_by(player0_id=loser.id, player1_id=winner.id, winner=Seat.SECOND)
            return seated_first.scalar_subquery() + seated_second.scalar_subquery()

        wins, losses = db.session.execute(select(won(self, other), won(other, self))).one()
        earlier_wins, earlier_losses = OpeningTally.between(self, other)
        return earlier_wins + wins, earlier_losses + losses

    def rename(self, text: str) -> None:
        """Change the name in all of this player's matches."""
        name = names.clean(text)
        with self.scorebook.changing():
            namesake = self.scorebook.player_named(name)
            if namesake is not None and namesake is not self:
                if not namesake.is_hidden():
                    message = _("Another player has this name. If they are the same person, merge them.")
                    raise Refusal("name_taken", message)
                namesake._hand_over_to(self)
            self.respell(name)

    def respell(self, name: str) -> None:
        """The caller holds the transaction."""
        self.name, self.name_key = name, names.stored_key(name)
        db.session.execute(update(Match).where(self._plays).values(version=Match.version + 1))

    def merge_into(self, kept: "Player") -> None:
        """Give all of this player's matches and opening tallies to another, and remove this one."""
        with self.scorebook.changing():
            together = self._plays & kept._plays
            have_met = db.session.scalar(select(exists().where(together, Match.is_listed())))
            if kept is self or have_met or any(OpeningTally.between(self, kept)):
                message = _("These two have played each other, and nobody plays themselves.")
                raise Refusal("same_player", message)
            self._hand_over_to(kept)

    def _hand_over_to(self, kept: "Player") -> None:
        db.session.execute(delete(Match).where(self._plays & kept._plays))
        for seat in (Match.player0_id, Match.player1_id):
            handed_over = {seat: kept.id, Match.version: Match.version + 1}
            db.session.execute(update(Match).where(seat == self.id).values(handed_over))
        for tally in self.opening_tallies():
            opponent = tally.other_than(self)
            wins, losses = OpeningTally.between(self, opponent)
            kept_wins, kept_losses = OpeningTally.between(kept, opponent)
            OpeningTally.write(kept, opponent, (kept_wins + wins, kept_losses + losses))
        db.session.execute(update(MergedPlayer).filter_by(kept_id=self.id).values(kept_id=kept.id))
        db.session.merge(MergedPlayer(uid=self.uid, kept_id=kept.id))
        db.session.delete(self)
        db.session.flush()

    def delete(self) -> None:
        """Remove a player who has no results. Their deleted matches go too."""
        with self.scorebook.changing():
            if self.count_matches() or self.opening_tallies():
                raise Refusal("has_matches", _("A player who has matches cannot be deleted."))
            db.session.execute(delete(Match).where(self._plays))
            db.session.delete(self)

    def delete_if_unused(self) -> None:
        """Remove a name that nothing refers to any more. The caller holds the transaction."""
        if not db.session.scalar(select(exists().where(self._plays))) and not self.opening_tallies():
            db.session.delete(self)
