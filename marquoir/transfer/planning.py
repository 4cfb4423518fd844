"""What importing a file would change in a scorebook."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from marquoir.common.i18n import _, ngettext
from marquoir.scores.models import Scorebook
from marquoir.transfer import book_contents, pairing
from marquoir.transfer.archive import Archive, Entry, bad_file
from marquoir.transfer.book_contents import Stored
from marquoir.transfer.tallies import Pair, Tally, add_up


class Edit(NamedTuple):
    stored: Stored
    after: Entry

    @property
    def may_be_another_match(self) -> bool:
        """Only an id can say that it is the same one."""
        return self.after.label is not None


class Change(NamedTuple):
    """A pair's tally."""

    before: Tally
    after: Tally


@dataclass
class Plan:
    """Every name in it is the scorebook's, or that of a player to add."""

    stored: list[Stored]
    stored_openings: list[Tally]
    stored_players: set[str]
    pairs: set[frozenset[str]] = field(default_factory=set)  # those that the file is about
    unknown: list[Entry] = field(default_factory=list)  # new, or perhaps edited
    new: list[Entry] = field(default_factory=list)
    differing: list[Edit] = field(default_factory=list)  # left as they are, unless `choose` says otherwise
    updated: list[Edit] = field(default_factory=list)
    restored: list[Stored] = field(default_factory=list)  # deleted matches that the file has
    known: int = 0
    lookalikes: int = 0  # new matches with the day and players of one that is here, and not in the file
    openings: list[Tally] = field(default_factory=list)
    differing_openings: list[Change] = field(default_factory=list)
    idle_players: list[str] = field(default_factory=list)
    player_uids: dict[str, str] = field(default_factory=dict)
    sets_name: str | None = None
    sets_rules: bool = False

    @property
    def needs_choice(self) -> bool:
        return any(edit.may_be_another_match for edit in self.differing)

    def choose(self, edited: str | None) -> "Plan":
        """The plan once the differing matches are to "update", to "add" or to "keep"."""
        if edited == "update":
            return replace(self, differing=[], updated=self.differing)
        if edited == "add":
            same = [edit for edit in self.differing if not edit.may_be_another_match]
            return replace(self, differing=same, new=self.unknown)
        return self

    def new_players(self) -> list[str]:
        entries = [*self.new, *(edit.after for edit in self.updated)]
        pairs = [entry.players for entry in entries] + [opening.players for opening in self.openings]
        named = dict.fromkeys([*(name for pair in pairs for name in pair), *self.idle_players])
        return [name for name in named if name not in self.stored_players]

    def tallies(self) -> list[Change]:
        """For the pairs of the file, and any other whose tally would change."""
        live = {match.id: match.entry for match in self.stored if not match.is_deleted}
        before = _tallies(list(live.values()), self.stored_openings)
        live |= {match.id: match.entry for match in self.restored}
        live |= {edit.stored.id: edit.after for edit in self.updated}
        after = _tallies([*live.values(), *self.new], [*self.stored_openings, *self.openings])
        changes = (
            Change(before.get(pair, Tally(tally.players, (0, 0))).seated_as(tally.players), tally)
            for pair, tally in after.items()
        )
        return [
            each
            for each in changes
            if each.before != each.after or frozenset(each.after.players) in self.pairs
        ]

    def edit_choices(self) -> dict[str, str]:
        choices = {
            "keep": _("Keep what the scorebook says"),
            "update": _("Update the scorebook from the file"),
        }
        return {"add": _("They are different matches: keep both")} | choices if self.needs_choice else choices

    def differences(self) -> str:
        return ngettext(
            "%(num)s match of this file is in the scorebook with another score, date or name.",
            "%(num)s matches of this file are in the scorebook with another score, date or name.",
            len(self.differing),
        )

    def summary(self) -> str:
        sentences = [ngettext("%(num)s match added.", "%(num)s matches added.", len(self.new))]
        if count := len(self.updated):
            sentences.append(ngettext("%(num)s match updated.", "%(num)s matches updated.", count))
        if count := len(self.restored):
            sentences.append(ngettext("%(num)s match restored.", "%(num)s matches restored.", count))
        return " ".join(sentences)

    def remarks(self) -> list[str]:
        outcomes = [(entry, entry.outcome) for entry in self.new]
        overrun = sum(outcome.counted < len(entry.rounds) for entry, outcome in outcomes)
        unfinished = sum(outcome.winner is None and not entry.stopped for entry, outcome in outcomes)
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
            _("The scorebook takes the file’s name, “%(name)s”.", name=self.sets_name): self.sets_name,
            _("The scorebook takes the file’s house rules and customs."): self.sets_rules,
        }
        return [sentence for sentence, applies in counted.items() if applies] + [
            _("The opening tally stays %(here)s. The file has %(there)s.", here=each.before, there=each.after)
            for each in self.differing_openings[:20]
        ]


def _tallies(entries: list[Entry], openings: list[Tally]) -> dict[frozenset[str], Tally]:
    totals = add_up([*openings, *(entry.tally for entry in entries)], identity=str)
    return {frozenset(tally.players): tally for tally in totals}


def plan(book: Scorebook | None, archive: Archive) -> Plan:
    players = book.listed_players() if book else []  # a match that nobody scored decides no spelling
    found = Plan(
        stored=book_contents.every_match(book) if book else [],
        stored_openings=book_contents.openings(book) if book else [],
        stored_players={player.name for player in players},
    )
    by_origin = {match.entry.origin: match for match in found.stored}
    known = [(by_origin[entry.origin], entry) for entry in archive.matches if entry.origin in by_origin]
    meant = pairing.players_meant(players, archive, known)

    def seated(players: Pair) -> Pair:
        first, second = players
        if meant[first] == meant[second]:
            raise bad_file(
                _("%(first)s and %(second)s are one player in this scorebook.", first=first, second=second)
            )
        found.pairs.add(frozenset((meant[first], meant[second])))
        return meant[first], meant[second]

    entries = [entry._replace(players=seated(entry.players)) for entry in archive.matches]
    openings = [opening._replace(players=seated(opening.players)) for opening in archive.openings]
    _sort_matches(found, entries, by_origin)
    _sort_openings(found, openings)
    playing = {name for entry in archive.matches for name in entry.players}
    found.idle_players = [meant[name] for name in archive.players if name not in playing]
    owners = {uid: meant[name] for name, uid in archive.players.items()}  # a file may give an id twice
    found.player_uids = {name: uid for uid, name in owners.items()}
    # A scorebook keeps the choices that it has already made.
    found.sets_name = None if book and book.name else archive.name
    has_rules = book is not None and (book.house_rules, book.customs) != (None, None)
    found.sets_rules = not has_rules and (archive.house_rules, archive.customs) != (None, None)
    return found


def _sort_matches(found: Plan, entries: list[Entry], by_origin: dict[str, Stored]) -> None:
    unknown, known_ids = found.unknown, set()
    for entry in entries:
        if (stored := by_origin.get(entry.origin)) is None:
            unknown.append(entry)
            continue
        known_ids.add(stored.id)
        if stored.is_deleted:
            found.restored.append(stored)
        elif entry.label is not None or _facts(entry) == _facts(stored.entry):
            found.known += 1  # a sheet's line is known by its facts, so only the scorebook can have changed
        else:
            found.differing.append(Edit(stored, entry))
    from_a_sheet = [entry for entry in unknown if entry.label is not None]
    edited = [Edit(*pair) for pair in pairing.edited_lines(from_a_sheet, found.stored, known_ids)]
    found.differing += edited
    paired = {edit.after.origin for edit in edited}
    found.new = [entry for entry in unknown if entry.origin not in paired]
    others = (match.entry for match in found.stored if match.id not in known_ids and not match.is_deleted)
    sittings = {(entry.day, frozenset(entry.players)) for entry in others if entry.rounds}
    found.lookalikes = sum((entry.day, frozenset(entry.players)) in sittings for entry in found.new)


def _facts(entry: Entry) -> tuple[object, ...]:
    return entry.day, entry.players, entry.target, entry.rounds, entry.stopped


def _sort_openings(found: Plan, openings: list[Tally]) -> None:
    held = {frozenset(each.players): each for each in found.stored_openings}
    for opening in (each for each in openings if any(each.wins)):
        if (tally := held.get(pair := frozenset(opening.players))) is None:
            held[pair] = opening
            found.openings.append(opening)
        elif (here := tally.seated_as(opening.players)).wins != opening.wins:
            found.differing_openings.append(Change(here, opening))
