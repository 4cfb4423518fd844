"""The apostrophes that keep a name as text in a spreadsheet, and that import takes off again."""

import re
from contextlib import suppress

# Apostrophes already there are passed over, so that adding one and taking it off always gives the name back.
_FORMULA = r"""[\s"']*[=+\-@＝＋－＠]"""
_NOT_TEXT = re.compile(r"'*([=+\-@＝＋－＠]|[.,($€£]?\d|(true|false|vrai|faux)$)", re.IGNORECASE)
# A file opened with the other separator is cut inside the name, whatever its quotation marks.
_BEFORE_A_FORMULA = re.compile(rf"(?<=[,;|])(?={_FORMULA})")
_ADDED_INSIDE = re.compile(rf"(?<=[,;|])'(?={_FORMULA})")
_CODE_PAGES = ("cp850", "cp437", "cp852", "cp857", "cp866", "cp1252")


def as_text(name: str) -> str:
    inside = _BEFORE_A_FORMULA.sub("'", name)
    return f"'{inside}" if _NOT_TEXT.match(name) or _has_added_apostrophe(name) else inside


def from_text(cell: str) -> str:
    name = _ADDED_INSIDE.sub("", cell)
    return name[1:] if _has_added_apostrophe(name) else name


def _has_added_apostrophe(text: str) -> bool:
    return text.startswith("'") and bool(_NOT_TEXT.match(text) or _is_misread_utf8(text))


def _is_misread_utf8(text: str) -> bool:
    """The exports of version 1 have an apostrophe before a name such as “LÃ©a”."""
    for code_page in _CODE_PAGES:
        with suppress(UnicodeError):
            return text.encode(code_page).decode() != text
    return False
