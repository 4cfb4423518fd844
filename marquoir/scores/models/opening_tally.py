"""The matches that a pair had won before they kept score here."""

from typing import TYPE_CHECKING

from sqlalchemy import CheckConstraint, ForeignKeyConstraint, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from marquoir.storage.database import Base, db

if TYPE_CHECKING:
    from marquoir.scores.models.player import Player

_A_PLAYER = ["players.book_id", "players.id"]


class OpeningTally(Base):
    __tablename__ = "opening_tallies"
    __table_args__ = (
        ForeignKeyConstraint(["book_id", "player0_id"], _A_PLAYER, ondelete="CASCADE"),
        ForeignKeyConstraint(["book_id", "player1_id"], _A_PLAYER, ondelete="CASCADE"),
        CheckConstraint("player0_id < player1_id", name="one_row_a_pair"),
        CheckConstraint("wins0 >= 0 AND wins1 >= 0", name="wins"),
        Index("ix_opening_tallies_book", "book_id", "player1_id"),
    )

    player0_id: Mapped[int] = mapped_column(primary_key=True)
    player1_id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int]
    wins0: Mapped[int]
    wins1: Mapped[int]

    player0: Mapped["Player"] = relationship(
        primaryjoin="foreign(OpeningTally.player0_id) == Player.id", lazy="joined", viewonly=True
    )
    player1: Mapped["Player"] = relationship(
        primaryjoin="foreign(OpeningTally.player1_id) == Player.id", lazy="joined", viewonly=True
    )

    @property
    def players(self) -> tuple["Player", "Player"]:
        return self.player0, self.player1

    @property
    def wins(self) -> tuple[int, int]:
        return self.wins0, self.wins1

    def other_than(self, player: "Player") -> "Player":
        return self.player1 if self.player0 is player else self.player0

    @classmethod
    def between(cls, first: "Player", second: "Player") -> tuple[int, int]:
        """The wins of `first`, then those of `second`."""
        if first.id > second.id:
            theirs, ours = cls.between(second, first)
            return ours, theirs
        tally = db.session.get(cls, (first.id, second.id))
        return tally.wins if tally else (0, 0)

    @classmethod
    def write(cls, first: "Player", second: "Player", wins: tuple[int, int]) -> None:
        """0–0 removes the tally. The caller holds the transaction."""
        if first.id > second.id:
            first, second, wins = second, first, (wins[1], wins[0])
        if wins != (0, 0):
            pair = {"book_id": first.book_id, "player0_id": first.id, "player1_id": second.id}
            db.session.merge(cls(**pair, wins0=wins[0], wins1=wins[1]))
        elif tally := db.session.get(cls, (first.id, second.id)):
            db.session.delete(tally)
        db.session.flush()

    @classmethod
    def write_if_unchanged(
        cls, first: "Player", second: "Player", wins: tuple[int, int], seen: tuple[int, ...]
    ) -> tuple[int, int]:
        """Replace the tally if it is the one `seen`, and return what it was. Call it in a transaction."""
        stored = cls.between(first, second)
        if stored == seen:
            cls.write(first, second, wins)
        return stored
