"""Read a sheet as far as it and the answers allow, and say what is still open."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import zip_longest

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.scores.outcome import DEFAULT_TARGET
from marquoir.transfer.answers import Answers, Dialogue, Reading
from marquoir.transfer.archive import MOST_LISTED, Archive, LeftOut, bad_file
from marquoir.transfer.grid import Row, Tab
from marquoir.transfer.sheet import cells, days, entries, headings, lines, offers, order, readings, tables
from marquoir.transfer.sheet.gathering import Read
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.offers import Offer
from marquoir.transfer.sheet.page import Page
from marquoir.transfer.sheet.tables import Table

_A_YEAR = re.compile(r"(scores?|saison|season|annee|year)?((19|20)\d\d){1,2}")

_SetAside = tuple[str, Row, object]  # a tab's name, a row of it that gives no match, and why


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
        every_table = [table for of_tab in by_tab for table in of_tab]
        self.table = every_table[0]  # the one that is shown, and that `answers.columns` describes
        if answers.columns:
            self._give_roles(every_table, [Role(role) for role in answers.columns])

        self._pages = lines.read_pages(by_tab, self.dialogue) if self.table.says_who_won() else []
        self._openings = entries.openings(self._pages)
        for page in self._pages:
            page.lines = order.in_order_of_play(page.lines, self.dialogue)
            page.evident_reading = offers.evident_reading(page, answers.target)
        self._ask_about_columns(every_table)

        self._evident = {page.evident_reading for page in self._pages}  # with None, one must be chosen
        self.reading = Reading(answers.lines) if answers.lines else None
        self._reads = self._read_as(self.reading) if self.reading or None not in self._evident else []
        self._unread = self._set_aside(lambda found: found.unread)
        self._archive = self._archive_as_read() if self._reads else None
        for read in self._reads:
            self._ask_what_the_matches_leave_open(read)

    def is_settled(self) -> bool:
        has_unread = self._unread and not self.answers.skip_unread
        return self._archive is not None and not has_unread and not self.dialogue.open_questions()

    def settled_archive(self) -> Archive:
        if self._archive is None or not self.is_settled():
            raise Unsettled(self)
        return self._archive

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

    def _give_roles(self, every_table: list[Table], given: list[Role]) -> None:
        """To the table that is shown, and to those that are laid out like it."""
        suggested = self.table.roles
        for table in every_table:
            if all(one is other for one, other in zip(table.roles, suggested, strict=False)):
                table.roles = (given + [Role.IGNORE] * table.width)[: table.width]

    def _ask_about_columns(self, every_table: list[Table]) -> None:
        unused = [table.column_name(column) for table in every_table for column in table.unused_figures()]
        named = [self.table.heading(n) for n, role in enumerate(self.table.roles) if role is Role.NAMED]
        might_be_names = tables.unnamed_words(self.table, self.table.roles) if named else []
        if not self.table.says_who_won():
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

    # Readings

    def _is_open_to_choice(self, page: Page) -> bool:
        """Where the tabs are of several kinds, those with an evident reading keep it."""
        return page.evident_reading is None or len(self._evident) == 1

    def _read_as(self, chosen: Reading | None) -> list[Read]:
        found = []
        for page in self._pages:
            reading = (chosen if self._is_open_to_choice(page) else None) or page.evident_reading
            found.append(readings.read(reading or Reading.ROUNDS, page, self.answers.target))
        return found

    def _ask_what_the_matches_leave_open(self, read: Read) -> None:
        if read.reading in (Reading.FINALS, Reading.WINS, Reading.PLACES):
            return
        if order.is_one_unordered_day(read.page.lines):
            upwards = replace(read.page, lines=order.arranged(read.page.lines, "up"))
            turned = readings.read(read.reading, upwards, self.answers.target)
            if self.answers.line_order or turned.count_unfinished() < read.count_unfinished():
                order.ask(self.dialogue)
        if other := offers.other_target(read):
            text = _("The matches seem to stop at %(count)s. How many rounds win a match?", count=other)
            self.dialogue.ask("target", text, {str(each): str(each) for each in (other, DEFAULT_TARGET)})

    def offers(self, even_if_evident: bool = False) -> list[Offer]:
        """The readings that fit, but for those that give what an earlier one does."""
        found: dict[int, Offer] = {}
        is_in_doubt = None in self._evident or any(read.unread for read in self._reads)
        shows_all = even_if_evident or is_in_doubt or self.reading not in (None, *self._evident)
        for reading in Reading if shows_all else [each for each in Reading if each in self._evident]:
            reads = self._read_as(reading)
            is_evident = None not in self._evident and reading in self._evident
            if is_evident or offers.fits(reading, [r for r in reads if self._is_open_to_choice(r.page)]):
                offer = offers.offer(reading, reads, self._openings)
                found.setdefault(offer.digest, offer)
        return [offer for offer in found.values() if offer.tallies]

    def _archive_as_read(self) -> Archive:
        self.dialogue.note(_("A line is %(reading)s.", reading=readings.label(self._reads).lower()))
        for read in self._reads:
            if read.reading is Reading.FINALS and any(line.has_empty_score for line in read.page.lines):
                self.dialogue.note(_("An empty score counts as 0."))
        left_out = self._unread + self._set_aside(lambda found: found.labelled)
        return Archive(
            entries.of_matches([match for read in self._reads for match in read.matches]),
            openings=self._openings,
            notes=self.dialogue.notes,
            left_out=self._described(left_out),
            left_out_count=len(left_out),
        )

    # Rows that give no match

    def _set_aside(self, rows_of: Callable[[Page | Read], Iterable[tuple[Row, object]]]) -> list[_SetAside]:
        found: list[_SetAside] = []
        for page, read in zip_longest(self._pages, self._reads):
            rows = sorted([*rows_of(page), *(rows_of(read) if read else ())], key=lambda each: each[0].number)
            found += [(page.tab, row, why) for row, why in rows]
        return found

    def _described(self, rows: list[_SetAside]) -> list[LeftOut]:
        found = []
        for tab, row, why in rows[:MOST_LISTED]:
            line = _("Line %(line)s", line=row.number)
            place = f"{quoted(tab)}, {line}" if tab and len(self.tabs) > 1 else line
            found.append(LeftOut(place, " · ".join(map(quoted, row.filled()[:9])), str(why)))
        return found

    def unread(self) -> list[LeftOut]:
        return self._described(self._unread)

    def count_unread(self) -> int:
        return len(self._unread)

    def doubts_a_total(self) -> bool:
        return any(why is readings.MAY_BE_A_TOTAL for _tab, _row, why in self._unread)


def _is_named_for_us(tab: str) -> bool:
    return headings.names_our_game(tab) or bool(_A_YEAR.fullmatch(cells.squeezed(tab)))
