"""Give a backup today's links, so that restoring it lets no shut-out phone back in and locks nobody out."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from marquoir.scores import ids
from marquoir.scores.models.retired_key import key_digest

# `main` is the backup, and `other` a database that may know of later renewals. A number alone does not
# identify a scorebook, since a database that was lost starts again from 1. When the backup has retired
# the other's key, the backup is the later of the two.
_CARRY_KEYS = """
BEGIN;

CREATE TEMP TABLE same_books AS
SELECT mine.id, theirs.key, theirs.key <> mine.key AS is_renewed
FROM main.scorebooks AS mine JOIN other.scorebooks AS theirs USING (id)
WHERE key_digest(theirs.key) NOT IN (SELECT digest FROM main.retired_keys) AND (
    theirs.key = mine.key
    OR EXISTS (SELECT 1 FROM other_retired WHERE digest = key_digest(mine.key) AND book_id = mine.id)
    OR EXISTS (SELECT 1 FROM main.matches AS a JOIN other.matches AS b USING (uid, book_id)
               WHERE a.book_id = mine.id)
);

-- Renewed, then deleted: its last key is lost, and the earlier one must stay shut.
INSERT INTO same_books
SELECT id, new_key(), TRUE FROM main.scorebooks
WHERE id NOT IN (SELECT id FROM same_books)
    AND key_digest(key) IN (SELECT digest FROM other_retired WHERE renewal IS NOT NULL);

CREATE TEMP TABLE their_matches (uid PRIMARY KEY, key);
INSERT INTO their_matches
SELECT uid, key FROM other.matches
WHERE book_id IN (SELECT id FROM same_books)
    AND key_digest(key) NOT IN (SELECT digest FROM main.retired_keys);

-- Renewing a scorebook also closed the links of the matches that have since been erased.
UPDATE main.matches SET key = new_key() WHERE book_id IN (SELECT id FROM same_books WHERE is_renewed);
UPDATE main.matches SET key = (SELECT key FROM their_matches WHERE uid = matches.uid)
WHERE uid IN (SELECT uid FROM their_matches) AND book_id IN (SELECT id FROM same_books);
UPDATE main.scorebooks SET key = (SELECT key FROM same_books WHERE id = scorebooks.id)
WHERE id IN (SELECT id FROM same_books);

INSERT OR IGNORE INTO main.retired_keys (digest, book_id, retired_at, renewal)
SELECT digest, book_id, retired_at, renewal FROM other_retired
WHERE (book_id IS NULL OR book_id IN (SELECT id FROM same_books))
    -- The keys of a deleted scorebook come back with it.
    AND digest NOT IN (SELECT key_digest(key) FROM main.scorebooks)
    AND digest NOT IN (SELECT key_digest(key) FROM main.matches);

COMMIT;
"""


def carry_over(other: Path, restored: Path) -> bool:
    """False, with nothing changed, if the keys of `other` cannot be read."""
    if not other.is_file() or other.stat().st_size == 0:
        return False
    with (
        suppress(sqlite3.DatabaseError, UnicodeDecodeError),
        closing(sqlite3.connect(restored)) as connection,
    ):
        connection.create_function("key_digest", 1, key_digest)
        connection.create_function("new_key", 0, ids.new_key)
        connection.execute("ATTACH ? AS other", [str(other)])
        # The first schema has no retired keys.
        has_retired = connection.execute("PRAGMA other.table_info(retired_keys)").fetchall()
        retired = "other.retired_keys" if has_retired else "main.retired_keys WHERE FALSE"
        connection.execute(f"CREATE TEMP VIEW other_retired AS SELECT * FROM {retired}")
        connection.executescript(_CARRY_KEYS)
        return True
    return False
