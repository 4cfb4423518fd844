"""Single cells of a score sheet."""

import re
import unicodedata

# What a spreadsheet would take for a formula, a number, a date or a truth value. Apostrophes before it
# count too, so that adding one and taking it off again always gives the name back.
_NOT_TEXT = re.compile(r"'*([=+\-@＝＋－＠]|[.,($€£]?\d|(true|false|vrai|faux)$)", re.IGNORECASE)
_WHOLE = re.compile(r"([0-9]{1,9})([.,]0+)?")


def as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


def whole_number(cell: str) -> int | None:
    found = _WHOLE.fullmatch(cell)
    return int(found[1]) if found else None


def label(cell: str) -> str:
    found = _WHOLE.fullmatch(cell)
    return found[1] if found else unicodedata.normalize("NFC", cell)


def plain(text: str) -> str:
    """Lower case, without accents."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", text.casefold())
        if not unicodedata.combining(letter)
    )
