"""Recognise the matches of a sheet that was imported, edited, and is now imported again."""

from collections import defaultdict
from datetime import date
from functools import cache
from typing import NamedTuple

from marquoir.scores import names
from marquoir.scores.models import Scorebook
from marquoir.transfer.archive import Archive, Entry, Winner, as_winners
from marquoir.transfer.sheet.reader import origin_of

_MOST_COMPARED = 20  # stored matches of one day and one pair, for each match of the file


class Stored(NamedTuple):
    """A match of the scorebook."""

    id: int
    origin: str
    day: date
    player_ids: tuple[int, int]
    target: int
    stopped: bool
    is_deleted: bool
    is_imported: bool


class Edit(NamedTuple):
    stored: Stored
    before: Entry
    after: Entry


class EditFinder:
    def __init__(
        self,
        book: Scorebook,
        archive: Archive,
        player_ids: dict[str, int],
        stored: list[Stored],
        known: dict[str, Stored],
    ) -> None:
        self._book = book
        self._entries = archive.matches
        self._player_ids = player_ids
        self._imported = [match for match in stored if match.is_imported]
        self._known = known
        self._names = {player.id: player.name for player in book.players}
        self._key = cache(names.stored_key)
        self._rounds: dict[int, tuple[Winner, ...]] | None = None

    def _as_entry(self, match: Stored) -> Entry:
        if self._rounds is None:
            self._rounds = {each.id: as_winners(each.rounds) for each in self._book.matches_in_order()}
        players = self._names[match.player_ids[0]], self._names[match.player_ids[1]]
        rounds = self._rounds.get(match.id, ())
        return Entry(match.origin, players, match.target, rounds, match.day, match.stopped)

    def _seats(self, entry: Entry) -> tuple[int | None, ...]:
        return tuple(map(self._player_ids.get, entry.players))

    def with_ids(self) -> list[Edit]:
        """The matches of an exported sheet that no longer say what the scorebook says."""
        edits = []
        for entry in self._entries:
            match = self._known.get(entry.origin)
            if match and entry.label is None and not match.is_deleted:
                before = self._as_entry(match)
                if (before.day, before.target, before.rounds) != (entry.day, entry.target, entry.rounds):
                    edits.append(Edit(match, before, entry))
        return edits

    def without_ids(self, others: list[Stored]) -> list[Edit]:
        """Pair the file's unknown matches with imported ones that it no longer has."""
        free = {match.id: match for match in others if match.is_imported}
        sittings: defaultdict[object, list[Stored]] = defaultdict(list)
        for match in free.values():
            sittings[match.day, frozenset(match.player_ids)].append(match)
        unknown = {
            index: entry
            for index, entry in enumerate(self._entries)
            if entry.label is not None and entry.origin not in self._known
        }
        in_the_place_of = self._places() if self._known else {}
        edits = []
        # The surest signs go first, so that a weaker one cannot take their match.
        for sign in ("label", "place", "sitting") if self._known else ("label",):
            for index, entry in list(unknown.items()):
                sitting = sittings[entry.day, frozenset(self._seats(entry))]
                while sitting and sitting[0].id not in free:
                    del sitting[0]
                candidates = [match for match in sitting[:_MOST_COMPARED] if match.id in free]
                if sign == "label":
                    candidates = [match for match in candidates if self._had_label(match, entry)]
                elif sign == "place":
                    candidates = [
                        m for m in in_the_place_of.get(index, []) if m.id in free and self._is_near(m, entry)
                    ]
                if candidates:
                    match = free.pop(candidates[0].id)
                    edits.append(Edit(match, self._as_entry(match), unknown.pop(index)))
        return edits

    def _had_label(self, match: Stored, entry: Entry) -> bool:
        before = self._as_entry(match)
        keys = tuple(map(self._key, before.players))
        return match.origin == origin_of(entry.label or "", before.day, keys, before.target, before.rounds)

    def _is_near(self, match: Stored, entry: Entry) -> bool:
        """Whether only the date, or only a name, was changed."""
        same_players = set(match.player_ids) == set(self._seats(entry))
        return self._as_entry(match).rounds == entry.rounds and (same_players or match.day == entry.day)

    def _places(self) -> dict[int, list[Stored]]:
        """For each place in the file, the stored match that has the same neighbours."""
        stored = [None, *(match.id for match in self._imported), None]
        between = {(stored[n], stored[n + 2]): [match] for n, match in enumerate(self._imported)}
        unknown = 0
        known = (self._known.get(entry.origin) for entry in self._entries)
        in_file = [None, *(match.id if match else unknown for match in known), None]
        return {n: between.get((in_file[n], in_file[n + 2]), []) for n in range(len(self._entries))}
