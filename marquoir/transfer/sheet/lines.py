"""Read the rows of play as lines, each with its date, its match and its players."""

import re
from datetime import date
from functools import cache
from typing import NamedTuple

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.scores import ids
from marquoir.scores.outcome import require_target
from marquoir.transfer.answers import Dialogue
from marquoir.transfer.archive import Winner, bad_file
from marquoir.transfer.csv_export import STOPPED, UNORDERED
from marquoir.transfer.grid import Row
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.days import Moment, Written
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.page import Label, Line, Page
from marquoir.transfer.sheet.sides import Figures, Sides, require_no_stray_score, require_value
from marquoir.transfer.sheet.sorting import SortedRows
from marquoir.transfer.sheet.tables import Table
from marquoir.transfer.tallies import Pair

_EXPORT_ROLES = {Role.MATCH, Role.ROUND, Role.PLAYER1, Role.PLAYER2, Role.SCORE1, Role.SCORE2}
_STOPPED = re.compile(f"{STOPPED}|abandon|arret|interrompu")


def read_pages(by_tab: list[list[Table]], dialogue: Dialogue) -> list[Page]:
    """Every row is sorted before any is read, as the dates of the whole file settle how each is spelt."""
    pages, every_table = [], []
    for of_tab in by_tab:
        pages.append(page := _blank_page(of_tab[0]))
        year = days.year_of(page.tab)
        for table in of_tab:
            if table.says_who_won():
                every_table.append(rows := SortedRows(page, table, Sides(table, dialogue), year))
                year = rows.year
            else:
                cause = _("This line is under other headings. Import that part on its own.")
                page.unread += [(row, cause) for row in table.rows]
    dated = (written for rows in every_table for _row, written, _block in rows.played if written)
    moments = days.read_all(list(dict.fromkeys(dated)), dialogue)
    for rows in every_table:
        _read_table(rows, moments, dialogue)
    return pages


def _blank_page(table: Table) -> Page:
    winners = map(table.heading, table.columns(Role.WINNER))
    says_rounds = Role.ROUND in table.roles or any(map(headings.names_a_round, winners))
    return Page(table.tab, says_rounds, is_like_the_export={*table.roles} >= _EXPORT_ROLES)


def _read_table(rows: SortedRows, moments: dict[Written, Moment], dialogue: Dialogue) -> None:
    """What a line leaves blank (its date, match or players), the line above has said."""
    page, table, sides = rows.page, rows.table, rows.sides
    moment = _day_for_undated(rows, dialogue)
    label, pair, facts_of = "", sides.usual_pair, cache(_facts)
    for row, written, block in rows.played:
        own_label, own_pair = table.cell(row, Role.MATCH), sides.pair_on(row)
        moment = moments.get(written) if written else moment
        label, pair = cells.label(own_label) or label, own_pair or pair
        try:
            if not (results := _results(rows, row, pair)):
                if not written or len(row.filled()) > 1:  # a date alone heads the lines below
                    page.labelled.append((row, Label.NOT_PLAYED))
                continue
            if not ids.ID.fullmatch(label):  # in an export, a name may be anything
                for cell in (*(pair or ()), label):
                    require_value(cell)
            if moment is None:
                raise _no_date(written)
            facts = facts_of(*(table.cell(row, role) for role in _FACT_ROLES))
        except Refusal as refusal:
            page.unread.append((row, refusal.message))
            continue
        is_bare = not (written or own_label or own_pair or facts.round or facts.line_number)
        page.lines += [
            Line(
                row,
                *result,
                day=moment.day,
                minute=moment.minute if facts.minute is None and written else facts.minute,
                is_dated=written is not None,
                label=label,
                round=facts.round,
                line_number=facts.line_number,
                target=facts.target,
                is_stopped=facts.is_stopped,
                is_unordered=facts.is_unordered,
                block=block,
                is_bare=is_bare and not dialogue.answers.not_totals,
            )
            for result in results
        ]


def _day_for_undated(rows: SortedRows, dialogue: Dialogue) -> Moment | None:
    day = dialogue.answers.day
    if rows.played and not any(written for _row, written, _block in rows.played):
        dialogue.ask("day", _("The sheet has no dates. When were these matches played?"))
        day = day or date.today()  # a stand-in until it is answered
    return Moment(day, None) if day else None


def _results(
    rows: SortedRows, row: Row, pair: Pair | None
) -> list[tuple[Pair, Figures | None, Winner, bool]]:
    """An export's match that has no round yet gives one with no figures."""
    cell, sides = rows.table.cell, rows.sides
    if sides.has_result(row):
        return list(sides.results(row, pair))
    names_a_match = cell(row, Role.MATCH) and sides.pair_on(row) and not cell(row, Role.ROUND)
    if names_a_match and rows.page.is_like_the_export:
        return [(sides.players(pair), None, None, False)]
    require_no_stray_score(row)
    return []


def _no_date(written: Written | None) -> Refusal:
    if written is None:
        return bad_file(_("This line has no date, and none stands above it."))
    require_value(written.cell)
    text = quoted(written.cell)
    if days.may_be_a_date(written.cell):
        return bad_file(_("“%(text)s” does not have its day and month in the expected order.", text=text))
    return bad_file(_("“%(text)s” is not a date. Write it as 2026-03-14, for example.", text=text))


class _Facts(NamedTuple):
    round: int | None
    line_number: int | None
    target: int | None
    is_stopped: bool
    is_unordered: bool
    minute: int | None


_FACT_ROLES = (Role.ROUND, Role.NUMBER, Role.TARGET, Role.STATUS, Role.TIME)


def _facts(round_: str, line_number: str, target: str, status: str, time: str) -> _Facts:
    require_value(round_)
    require_value(target)
    number = cells.numbered(round_)
    if not number and not cells.is_blank(round_):
        raise bad_file(_("“%(text)s” is not the number of a round.", text=quoted(round_)))
    if target:
        require_target(cells.whole_number(target))
    return _Facts(
        round=number,
        line_number=cells.numbered(line_number),
        target=cells.whole_number(target),
        is_stopped=bool(_STOPPED.search(cells.plain(status))),
        is_unordered=UNORDERED in cells.plain(status),
        minute=days.minute_of(time),
    )
