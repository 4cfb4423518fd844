"""Read a sheet as far as it and the answers allow, and say what is still open."""

import re

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.scores.outcome import DEFAULT_TARGET
from marquoir.transfer.answers import Answers, Dialogue
from marquoir.transfer.archive import MOST_LISTED, Archive, LeftOut, bad_file
from marquoir.transfer.grid import Tab
from marquoir.transfer.sheet import cells, days, entries, headings, offers, order, readings, tables
from marquoir.transfer.sheet.gathering import Read
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.lines import Page, SetAside, TableReader
from marquoir.transfer.sheet.offers import Offer
from marquoir.transfer.sheet.readings import Reading
from marquoir.transfer.sheet.tables import Table

_EXPORT_ROLES = {Role.MATCH, Role.ROUND, Role.PLAYER1, Role.PLAYER2, Role.SCORE1, Role.SCORE2}
_A_YEAR = re.compile(r"(scores?|saison|season|annee|year)?((19|20)\d\d){1,2}")


class Unsettled(Refusal):
    """The sheet cannot be imported until the person has answered what `review` shows."""

    def __init__(self, review: "Review") -> None:
        super().__init__("ambiguous_file", _("This sheet needs an answer. Nothing was imported."))
        self.review = review


class Review:
    def __init__(self, tabs: list[Tab], answers: Answers, is_unicode: bool = True) -> None:
        if not any(tab.rows for tab in tabs):
            raise bad_file(_("This file has no scores in it."))
        self.answers = answers
        self.dialogue = Dialogue(answers)
        self.is_unicode = is_unicode
        if not (is_unicode or answers.encoding):
            self.dialogue.note(_("The file does not say its encoding: check the accents in the names."))
        self.tabs = {number: tab for number, tab in enumerate(tabs, 1) if tab.rows}
        self.chosen_tabs = self._choose_tabs(len(tabs))
        by_tab = [tables.of_tab(self.tabs[number]) for number in self.chosen_tabs]
        self.table = by_tab[0][0]  # the one that is shown, and that `answers.columns` describes
        self.roles = self._roles_of(self.table)
        self.has_scores = tables.says_who_won(self.roles)
        self.pages = self._read_pages(by_tab) if self.has_scores else []
        self._ask_about_columns([table for of_tab in by_tab for table in of_tab])
        self._evident = [offers.evident_reading(page, answers.target) for page in self.pages]
        self.reading = Reading(answers.lines) if answers.lines else None
        self.needs_reading = None in self._evident
        self._reads = self._read_as(self.reading) if self.reading or not self.needs_reading else []
        self.archive = self._archive_of(self._reads) if self._reads else None
        for page, (reading, read) in zip(self.pages, self._reads, strict=False):
            self._ask_what_the_matches_leave_open(page, reading, read)

    def is_settled(self) -> bool:
        has_unread = not self.answers.skip_unread and self.count_unread() > 0
        return self.archive is not None and not has_unread and not self.dialogue.open_questions()

    def settled_archive(self) -> Archive:
        if self.archive is None or not self.is_settled():
            raise Unsettled(self)
        return self.archive

    # Tabs and columns

    def _choose_tabs(self, count: int) -> list[int]:
        if beyond := [number for number in self.answers.tab if number > count]:
            raise bad_file(_("This file has no tab %(number)s.", number=beyond[0]))
        if len(self.tabs) == 1:
            return list(self.tabs)
        with_figures = [number for number, tab in self.tabs.items() if tables.holds_figures(tab)]
        ours = [number for number in with_figures if _is_named_for_us(self.tabs[number].name)]
        chosen = [number for number in self.tabs if number in self.answers.tab]
        chosen = chosen or ours or with_figures[:1] or list(self.tabs)[:1]
        if unused := [number for number in with_figures if number not in chosen]:
            text = _("These tabs hold figures, and are left out: %(names)s.", names=self._tab_names(unused))
            self.dialogue.ask("tab", text)
        if len({days.year_of(self.tabs[number].name) for number in chosen}) < len(chosen):
            text = _("Check that no tab is a copy of another: %(names)s.", names=self._tab_names(chosen))
            self.dialogue.ask("tab", text)
        self.dialogue.note(_("Tabs read: %(names)s.", names=self._tab_names(chosen)))
        if others := [number for number in self.tabs if number not in chosen]:
            self.dialogue.note(_("Tabs left out: %(names)s.", names=self._tab_names(others)))
        return chosen

    def _tab_names(self, numbers: list[int]) -> str:
        return ", ".join(quoted(self.tabs[number].name) for number in numbers)

    def _roles_of(self, table: Table) -> list[Role]:
        if self.answers.columns and self._is_like_the_shown(table):
            given = [Role(role) for role in self.answers.columns]
            return (given + [Role.IGNORE] * table.width)[: table.width]
        return table.suggested

    def _is_like_the_shown(self, table: Table) -> bool:
        return all(one is other for one, other in zip(table.suggested, self.table.suggested, strict=False))

    def _ask_about_columns(self, every_table: list[Table]) -> None:
        unused = [
            table.column_name(column)
            for table in every_table
            for column in table.unused_figures(self._roles_of(table))
        ]
        named = [self.table.heading(n) for n, role in enumerate(self.roles) if role is Role.NAMED]
        might_be_names = tables.unnamed_words(self.table, self.roles) if named else []
        if not self.has_scores:
            self.dialogue.ask("columns", _("It is not clear which columns say who won."))
        elif unused:
            listed = ", ".join(list(dict.fromkeys(unused))[:20])
            text = _("These columns hold figures, and are left out: %(names)s.", names=listed)
            self.dialogue.ask("columns", text)
            self.dialogue.note(text)
        elif len({*named}) > 2 or len(might_be_names) > 1:
            listed = ", ".join(map(quoted, named[:20]))
            self.dialogue.ask("columns", _("Check that these are all players: %(names)s.", names=listed))
        elif self.table.header is None and not self.answers.lines:
            self.dialogue.ask("columns", _("The sheet has no header: check what each column is."))

    # Lines

    def _read_pages(self, by_tab: list[list[Table]]) -> list[Page]:
        pages, readers = [], []
        for of_tab in by_tab:
            first, roles = of_tab[0], self._roles_of(of_tab[0])
            page = Page(first.tab if len(self.tabs) > 1 else "", is_like_the_export={*roles} >= _EXPORT_ROLES)
            winners = [first.heading(column) for column, role in enumerate(roles) if role is Role.WINNER]
            page.says_rounds = Role.ROUND in roles or any(map(headings.names_a_round, winners))
            pages.append(page)
            year = days.year_of(first.tab)
            for table in of_tab:
                if tables.says_who_won(roles := self._roles_of(table)):
                    readers.append(TableReader(page, table, roles, self.dialogue, year))
                    year = readers[-1].year
                else:
                    cause = _("This line is under other headings. Import that part on its own.")
                    page.unread += [SetAside(page.tab, row, cause) for row in table.rows]
        moments = days.read_all(
            [each for reader in readers for each in reader.written_dates()], self.dialogue
        )
        for reader in readers:
            reader.read(moments)
        self.openings = entries.openings(pages)
        for page in pages:
            page.lines = order.in_order_of_play(page.lines, self.dialogue)
        return pages

    def _is_open_to_choice(self, evident: Reading | None) -> bool:
        """Where the tabs are of several kinds, those with an evident reading keep it."""
        return evident is None or len({*self._evident}) == 1

    def _read_as(self, chosen: Reading | None) -> list[tuple[Reading, Read]]:
        found = []
        for page, evident in zip(self.pages, self._evident, strict=True):
            reading = (chosen if self._is_open_to_choice(evident) else None) or evident or Reading.ROUNDS
            found.append((reading, readings.read(reading, page.lines, self.answers.target)))
        return found

    def _ask_what_the_matches_leave_open(self, page: Page, reading: Reading, read: Read) -> None:
        if reading in (Reading.FINALS, Reading.WINS, Reading.PLACES):
            return
        if order.is_one_unordered_day(page.lines):
            turned = readings.read(reading, order.arranged(page.lines, "up"), self.answers.target)
            if self.answers.line_order or turned.count_unfinished() < read.count_unfinished():
                order.ask(self.dialogue)
        if other := offers.other_target(page, reading, read):
            text = _("The matches seem to stop at %(count)s. How many rounds win a match?", count=other)
            self.dialogue.ask("target", text, {str(each): str(each) for each in (other, DEFAULT_TARGET)})

    def _set_aside(self, reads: list[tuple[Reading, Read]], unread: bool) -> list[SetAside]:
        found = []
        for index, page in enumerate(self.pages):
            own = list(page.unread if unread else page.labelled)
            for _reading, read in reads[index : index + 1]:
                own += [
                    SetAside(page.tab, line.row, why)
                    for line, why in (read.unread if unread else read.labelled)
                ]
            found += sorted(own, key=lambda each: each.row.number)
        return found

    def count_unread(self) -> int:
        return len(self._set_aside(self._reads, unread=True))

    def doubts_a_total(self) -> bool:
        return _(readings.MAY_BE_A_TOTAL) in {
            why for _reading, read in self._reads for _line, why in read.unread
        }

    def unread(self) -> list[LeftOut]:
        return [each.described() for each in self._set_aside(self._reads, unread=True)[:MOST_LISTED]]

    def _archive_of(self, reads: list[tuple[Reading, Read]]) -> Archive:
        notes = list(self.dialogue.notes)
        notes.append(_("A line is %(reading)s.", reading=self._label(reads).lower()))
        for page, (reading, _read) in zip(self.pages, reads, strict=True):
            if reading is Reading.FINALS and any(line.has_empty_score for line in page.lines):
                notes.append(_("An empty score counts as 0."))
        left_out = self._set_aside(reads, unread=True) + self._set_aside(reads, unread=False)
        return Archive(
            entries.of_matches([match for _reading, read in reads for match in read.matches]),
            openings=self.openings,
            notes=list(dict.fromkeys(notes)),
            left_out=[each.described() for each in left_out[:MOST_LISTED]],
            left_out_count=len(left_out),
        )

    def offers(self, even_if_evident: bool = False) -> list[Offer]:
        """The readings that fit, but for those that give what an earlier one does."""
        asked = [index for index, evident in enumerate(self._evident) if self._is_open_to_choice(evident)]
        lines = [line for index in asked for line in self.pages[index].lines]
        found: dict[int, Offer] = {}
        is_in_doubt = self.needs_reading or any(read.unread for _reading, read in self._reads)
        shows_all = even_if_evident or is_in_doubt or self.reading not in (None, *self._evident)
        for reading in Reading if shows_all else [each for each in Reading if each in self._evident]:
            by_page = self._read_as(reading)
            reads = [read for _reading, read in by_page]
            is_evident = not self.needs_reading and reading in self._evident
            if is_evident or offers.fits(reading, lines, [reads[index] for index in asked]):
                each = offers.offer(reading, self._label(by_page), reads, self.openings)
                found.setdefault(each.digest, each)
        return [each for each in found.values() if each.tallies]

    def _label(self, reads: list[tuple[Reading, Read]]) -> str:
        labels = (readings.label(each[0], page.lines) for each, page in zip(reads, self.pages, strict=True))
        return " / ".join(dict.fromkeys(labels))


def _is_named_for_us(tab: str) -> bool:
    return headings.names_our_game(tab) or bool(_A_YEAR.fullmatch(cells.squeezed(tab)))
