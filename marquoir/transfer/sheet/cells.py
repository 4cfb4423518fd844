"""Single cells of a score sheet. Each function looks at a bounded part of its text."""

import re
import unicodedata

_LONGEST_WORDS = 80

_ERROR = re.compile(r"#[A-ZÉ][A-Z/0.]{1,12} ?[!?]|#N/A|#{3,}|Err ?: ?\d{3}")
_WHOLE = re.compile(r"([0-9]{1,9})([.,]0+)?")
_NUMBER = re.compile(r"[-+]?([0-9]{1,9}([.,][0-9]{0,20})?|[.,][0-9]{1,20})")
_TWO_FIGURES = re.compile(r"([0-9]{1,4}|½|1/2) ?(?:[-–—:/x]|à|to) ?([0-9]{1,4}|½|1/2)")
_SCORE_IN_WORDS = re.compile(r"[;,\t|] ?\d+ ?[;,\t|] ?\d|(?<![\d:/-])\d ?[-–] ?\d(?![\d/-])")
_DASHES = frozenset("-–—/.")
_TICKS = ("x", "×", "✓", "✔", "✅", "*", "🏆")
_MARKS = {
    **dict.fromkeys([*_TICKS, "w", "win", "won", "yes", "true"], 1.0),
    **dict.fromkeys(["g", "v", "gagne", "gagnee", "victoire", "oui", "vrai"], 1.0),
    **dict.fromkeys(["l", "loss", "lost", "no", "false", "p", "perdu", "perdue", "defaite"], 0.0),
    **dict.fromkeys(["non", "faux"], 0.0),
    **dict.fromkeys(["1⁄2", "1/2", "=", "draw", "drawn", "tie", "blocked", "stalemate", "nobody"], 0.5),
    **dict.fromkeys(["nul", "nulle", "match nul", "egalite", "bloque", "bloquee", "personne"], 0.5),
}
DRAW = 0.5


def is_blank(cell: str) -> bool:
    return not cell or cell in _DASHES


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def is_bare_formula(cell: str) -> bool:
    return cell.startswith("=") and len(cell) > 1


def is_score(cell: str) -> bool:
    """Whether a cell holds what could be a score, or would but for an error."""
    is_figure = number(cell) is not None or two_figures(cell) is not None or plain(cell) in _TICKS
    return is_figure or is_error(cell) or is_bare_formula(cell)


def holds_a_score(cell: str) -> bool:
    """Alone, or among words: “Bo won 3-2”."""
    return is_score(cell) or has_score_in_words(cell)


def has_score_in_words(cell: str) -> bool:
    return bool(_SCORE_IN_WORDS.search(cell))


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
