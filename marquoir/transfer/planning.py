"""Compare a file with a scorebook: which matches are new, already there, or there with other facts."""

from dataclasses import dataclass, field

from sqlalchemy import select

from marquoir.common import dates
from marquoir.common.i18n import _, ngettext
from marquoir.scores import names
from marquoir.scores.models import Match, Scorebook
from marquoir.storage.database import run
from marquoir.transfer.archive import Archive, Entry, Opening, bad_file
from marquoir.transfer.edits import Edit, EditFinder, Stored


@dataclass
class Plan:
    new: list[Entry] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    restored: list[int] = field(default_factory=list)  # deleted matches that the file has
    known: int = 0
    left_as_they_were: int = 0  # edits that were not taken
    lookalikes: int = 0  # new matches with the day and players of one that is here, and not in the file
    openings: list[Opening] = field(default_factory=list)
    kept_openings: int = 0
    player_ids: dict[str, int] = field(default_factory=dict)  # by name in the file
    spellings: dict[str, str] = field(default_factory=dict)  # for each other name, the new player it means

    @property
    def new_players(self) -> list[str]:
        return list(dict.fromkeys(self.spellings.values()))

    @property
    def has_unsure_edits(self) -> bool:
        """A match with no id might be another match altogether, rather than an edited one."""
        return any(edit.after.label is not None for edit in self.edits)

    def remarks(self) -> list[str]:
        overrun = sum(entry.outcome.counted < len(entry.rounds) for entry in self.new)
        unfinished = sum(entry.outcome.winner is None and not entry.stopped for entry in self.new)
        counted = {
            ngettext(
                "%(num)s match is already in the scorebook, and stays as it is.",
                "%(num)s matches are already in the scorebook, and stay as they are.",
                self.known,
            ): self.known,
            ngettext(
                "%(num)s deleted match comes back, as it was when it was deleted.",
                "%(num)s deleted matches come back, as they were when they were deleted.",
                len(self.restored),
            ): len(self.restored),
            ngettext(
                "%(num)s match has rounds after the deciding one. They are kept, but do not count: "
                "check its target.",
                "%(num)s matches have rounds after the deciding one. They are kept, but do not count: "
                "check the targets.",
                overrun,
            ): overrun,
            ngettext(
                "%(num)s match has no winner yet: it counts as in progress.",
                "%(num)s matches have no winner yet: they count as in progress.",
                unfinished,
            ): unfinished,
            ngettext(
                "%(num)s new match has the date and the players of another in the scorebook. "
                "If they are the same match, delete one from the history.",
                "%(num)s new matches have the date and the players of others in the scorebook. "
                "If some are there twice, delete them from the history.",
                self.lookalikes,
            ): self.lookalikes,
            ngettext(
                "%(num)s pair already has another opening tally, and keeps it.",
                "%(num)s pairs already have other opening tallies, and keep them.",
                self.kept_openings,
            ): self.kept_openings,
        }
        return [sentence for sentence, count in counted.items() if count]


def plan(book: Scorebook | None, archive: Archive, edited: str | None = None) -> Plan:
    """With `edited` as "add", matches that only look edited are taken as new ones."""
    found = Plan()
    stored = _stored_matches(book)
    by_origin = {match.origin: match for match in stored}
    known = {
        entry.origin: match
        for entry in archive.matches
        if (match := by_origin.get(entry.origin) or by_origin.get(entry.former_origin or ""))
    }
    _find_players(found, book, archive)
    in_file = {match.id for match in known.values()}
    others = [match for match in stored if match.id not in in_file and not match.is_deleted]
    if book and archive.is_editable:
        finder = EditFinder(book, archive, found.player_ids, stored, known)
        found.edits = finder.with_ids() + ([] if edited == "add" else finder.without_ids(others))
    changed = {edit.after.origin for edit in found.edits}
    found.new = [each for each in archive.matches if each.origin not in known and each.origin not in changed]
    found.restored = [match.id for match in known.values() if match.is_deleted]
    found.known = len(known.keys() - changed) - len(found.restored)
    rewritten = {edit.stored.id for edit in found.edits}
    sittings = {(match.day, frozenset(match.player_ids)) for match in others if match.id not in rewritten}
    found.lookalikes = sum(
        (entry.day, frozenset(map(found.player_ids.get, entry.players))) in sittings for entry in found.new
    )
    _find_openings(found, book, archive)
    keep_needed_players(found, archive)
    return found


def _stored_matches(book: Scorebook | None) -> list[Stored]:
    if book is None:
        return []
    columns = select(
        *(Match.id, Match.uid, Match.origin, Match.typed_day, Match.played_at, Match.deleted_at),
        *(Match.player0_id, Match.player1_id, Match.target, Match.stopped),
    )
    return [
        Stored(
            id=row.id,
            origin=row.origin,
            day=row.typed_day or dates.local_day(row.played_at),
            player_ids=(row.player0_id, row.player1_id),
            target=row.target,
            stopped=row.stopped,
            is_deleted=row.deleted_at is not None,
            is_imported=row.origin != row.uid and row.typed_day is not None,
        )
        for row in run(columns.where(Match.book_id == book.id, ~Match.draft).order_by(Match.id))
    ]


def _find_players(found: Plan, book: Scorebook | None, archive: Archive) -> None:
    players = book.players if book else []
    # By id first: a player renamed since the export is still the same player.
    by_uid = {player.uid: player.id for player in players}
    by_spelling = {names.stored_key(player.name): player.id for player in players}
    by_key = {names.key(player.name): player.id for player in players}
    # An export's players stay apart as its scorebook had them, even İlker and ilker.
    is_export = all(entry.label is None for entry in archive.matches)
    newcomers: dict[str, str] = {}
    for name in archive.names():
        uid, spelling, key = archive.players.get(name, ""), names.stored_key(name), names.key(name)
        if player_id := by_uid.get(uid) or by_spelling.get(spelling) or by_key.get(key):
            found.player_ids[name] = player_id
        else:
            found.spellings[name] = newcomers.setdefault(spelling if is_export else key, name)


def _find_openings(found: Plan, book: Scorebook | None, archive: Archive) -> None:
    tallies: dict[tuple[int | None, int | None], tuple[int, int]] = {}
    for tally in book.opening_tallies() if book else []:
        tallies[tally.player0_id, tally.player1_id] = tally.wins0, tally.wins1
        tallies[tally.player1_id, tally.player0_id] = tally.wins1, tally.wins0
    by_pair = {frozenset(each.players): each for each in reversed(archive.openings) if any(each.wins)}
    for opening in reversed(by_pair.values()):
        first, second = map(found.player_ids.get, opening.players)
        if (first, second) not in tallies:
            found.openings.append(opening)
        elif tallies[first, second] != opening.wins:
            found.kept_openings += 1


def keep_needed_players(found: Plan, archive: Archive) -> None:
    """A name that only known matches use is that of somebody renamed or merged since."""
    entries = [*found.new, *(edit.after for edit in found.edits)]
    pairs = {entry.players for entry in entries} | {opening.players for opening in found.openings}
    for first, second in pairs:
        one, other = (found.player_ids.get(name) or found.spellings[name] for name in (first, second))
        if one == other:
            raise bad_file(
                _("%(first)s and %(second)s are one player in this scorebook.", first=first, second=second)
            )
    idle = archive.players.keys() - {name for entry in archive.matches for name in entry.players}
    needed = idle | {name for pair in pairs for name in pair}
    found.spellings = {name: player for name, player in found.spellings.items() if name in needed}
