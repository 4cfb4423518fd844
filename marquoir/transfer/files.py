"""Export and import, as the pages and the command line both call them."""

from marquoir.common.i18n import _, ngettext
from marquoir.common.refusal import Refusal
from marquoir.scores.models import Scorebook
from marquoir.transfer import csv_format, decoding, json_format
from marquoir.transfer.archive import Archive
from marquoir.transfer.storing import Plan
from marquoir.web.limits import FILE_BYTES


def export(book: Scorebook, kind: str, separator: str = ",") -> str:
    if kind == "csv":
        return csv_format.write(book.snapshots(), separator)
    return json_format.write(book.snapshots(), book.players, book.house_rules)


def read(data: bytes, date_order: str | None = None) -> Archive:
    """The format is told from the content, never from the name."""
    if len(data) > FILE_BYTES:
        raise Refusal("too_large", _("A file may weigh %(size)s MB at most.", size=FILE_BYTES // 2**20), 413)
    text = decoding.decode(data)
    return json_format.read(text) if text.lstrip().startswith("{") else csv_format.read(text, date_order)


def remarks(plan: Plan) -> list[str]:
    known = ngettext(
        "%(num)s match is already in the scorebook, and stays as it is.",
        "%(num)s matches are already in the scorebook, and stay as they are.",
        plan.known,
    )
    overrun = ngettext(
        "%(num)s match has rounds after the deciding one. They are kept, but do not count: check its target.",
        "%(num)s matches have rounds after the deciding one. They are kept, but do not count: "
        "check the targets.",
        plan.overrun,
    )
    alike = ngettext(
        "%(num)s new match has the date and the players of another in the scorebook. "
        "If they are the same match, delete one from the history.",
        "%(num)s new matches have the date and the players of others in the scorebook. "
        "If some are there twice, delete them from the history.",
        plan.lookalikes,
    )
    return [known] * bool(plan.known) + [overrun] * bool(plan.overrun) + [alike] * bool(plan.lookalikes)


def report(plan: Plan) -> str:
    return ngettext("%(num)s match added.", "%(num)s matches added.", len(plan.matches))
