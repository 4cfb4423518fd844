"""Single cells of a score sheet. Each function looks at a bounded part of its text."""

import re
import unicodedata

from marquoir.transfer.garbling import looks_garbled

_LONGEST_WORDS = 80

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"[=+\-@＝＋－＠]|[.,($€£]?\d|(true|false|vrai|faux)$", re.IGNORECASE)
_WHOLE = re.compile(r"([0-9]{1,9})([.,]0+)?")
_NUMBER = re.compile(r"[-+]?([0-9]{1,9}([.,][0-9]{0,20})?|[.,][0-9]{1,20})")
_TWO_FIGURES = re.compile(r"([0-9]{1,4}|½|1/2) ?(?:[-–—:/x]|à|to) ?([0-9]{1,4}|½|1/2)")
_DASHES = frozenset("-–—/.")
_MARKS = {
    **dict.fromkeys(["x", "×", "✓", "✔", "✅", "*", "🏆", "w", "win", "won", "yes", "true"], 1.0),
    **dict.fromkeys(["g", "v", "gagne", "gagnee", "victoire", "oui", "vrai"], 1.0),
    **dict.fromkeys(["l", "loss", "lost", "no", "false", "p", "perdu", "perdue", "defaite"], 0.0),
    **dict.fromkeys(["non", "faux"], 0.0),
    **dict.fromkeys(["1⁄2", "1/2", "=", "draw", "drawn", "tie", "blocked", "stalemate", "nobody"], 0.5),
    **dict.fromkeys(["nul", "nulle", "match nul", "egalite", "bloque", "bloquee", "personne"], 0.5),
}
DRAW = 0.5


def as_text(name: str) -> str:
    """With an apostrophe in front if a spreadsheet, or the import, would not take it as it stands."""
    return f"'{name}" if _needs_apostrophe(name) else name


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell


def _needs_apostrophe(text: str) -> bool:
    # Those already there are passed over, so that adding one and taking it off always gives the name back.
    bare = text.lstrip("'")[:_LONGEST_WORDS]
    return bool(_NOT_TEXT.match(bare)) or looks_garbled(bare)


def is_blank(cell: str) -> bool:
    return not cell or cell in _DASHES


def whole_number(cell: str) -> int | None:
    found = _WHOLE.fullmatch(cell)
    return int(found[1]) if found else None


def number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def figure(cell: str) -> float | None:
    """A number, or what a tick or a word such as “won” is worth."""
    found = number(cell)
    return _MARKS.get(plain(cell)) if found is None else found


def two_figures(cell: str) -> tuple[float, float] | None:
    """A score in one cell, such as “3-1”."""
    if found := _TWO_FIGURES.fullmatch(cell):
        first, second = (int(side) if side.isascii() and side.isdigit() else DRAW for side in found.groups())
        return first, second
    return None


def label(cell: str) -> str:
    if found := _WHOLE.fullmatch(cell):
        return found[1]
    return unicodedata.normalize("NFC", cell[:_LONGEST_WORDS]) + cell[_LONGEST_WORDS:]


def numbered(cell: str) -> int | None:
    """The number in “4”, “#4”, “Manche 4” or “4th”."""
    found = re.fullmatch(r"[^\d-]{0,12}([0-9]{1,9})(?:[.,]0+)?[^\d]{0,12}", cell)
    return int(found[1]) if found else None


def plain(text: str) -> str:
    """The start of a text in lower case, without accents."""
    start = text[:_LONGEST_WORDS].casefold()
    if start.isascii():
        return start
    letters = unicodedata.normalize("NFKD", start)[:_LONGEST_WORDS]
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


def squeezed(text: str) -> str:
    """As `plain`, with letters and digits only: how headings and keywords are compared."""
    return re.sub(r"[\W_]", "", plain(text))
