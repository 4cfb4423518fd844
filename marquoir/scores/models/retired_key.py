"""Keys that no longer open anything, remembered so that a phone that still has one can be told why."""

import hashlib
from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ForeignKey, Index, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from marquoir.common import dates
from marquoir.config import COOKIE_LIFETIME
from marquoir.storage.database import Base, db

MATCH_KEYS_REMEMBERED = 50  # of the many that one renewal or deletion may retire


def key_digest(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


class RetiredKey(Base):
    __tablename__ = "retired_keys"
    __table_args__ = (Index("ix_retired_keys_book", "book_id"), Index("ix_retired_keys_age", "retired_at"))

    digest: Mapped[str] = mapped_column(primary_key=True)
    book_id: Mapped[int | None] = mapped_column(ForeignKey("scorebooks.id", ondelete="SET NULL"))
    retired_at: Mapped[datetime] = mapped_column(default=dates.now)
    renewal: Mapped[str | None]  # a digest of the phone that renewed a scorebook's key, and of the new key

    @classmethod
    def remember(cls, book_id: int, keys: Iterable[str], renewal: tuple[str, str] | None = None) -> None:
        """`renewal` is the phone that asked and the key that it got. The caller holds the transaction."""
        db.session.execute(delete(cls).where(cls.retired_at < dates.now() - COOKIE_LIFETIME))
        renewal_digest = key_digest(*renewal) if renewal else None
        for key in keys:
            db.session.merge(cls(digest=key_digest(key), book_id=book_id, renewal=renewal_digest))
        db.session.flush()

    @classmethod
    def among(cls, keys: Iterable[str]) -> dict[str, "RetiredKey"]:
        """Those of `keys` that are retired, each with its record."""
        by_digest = {key_digest(key): key for key in keys}
        if not by_digest:
            return {}
        found = db.session.scalars(select(cls).where(cls.digest.in_(by_digest)))
        return {by_digest[retired.digest]: retired for retired in found}

    @property
    def scorebook_is_deleted(self) -> bool:
        """Otherwise the link was renewed."""
        return self.book_id is None

    @classmethod
    def was_asked_for_by(cls, phone: str, book_id: int, key: str) -> bool:
        """Whether a scorebook got that key because that phone renewed its link."""
        renewals = select(cls).filter_by(book_id=book_id, renewal=key_digest(phone, key))
        return db.session.scalar(renewals.limit(1)) is not None
