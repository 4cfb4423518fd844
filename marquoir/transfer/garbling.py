"""Names spoilt by `marquoir export > file` in PowerShell, which reads UTF-8 in the console's code page."""

import unicodedata

from marquoir.common.i18n import _
from marquoir.transfer.archive import bad_file

_CONSOLE_CODE_PAGES = ("cp850", "cp437", "cp852", "cp857", "cp866", "cp1252")


def looks_garbled(name: str) -> bool:
    return not name.isascii() and any(_is_misread_utf8(name, page) for page in _CONSOLE_CODE_PAGES)


def _is_misread_utf8(name: str, code_page: str) -> bool:
    try:
        repaired = name.encode(code_page).decode()
    except UnicodeError:
        return False
    if any(letter.isascii() and letter.isalpha() for letter in name):
        # A real name may be valid UTF-8 by chance: « Íñigo » then gains a Hebrew accent.
        return all(_suits_a_latin_name(letter) for letter in repaired)
    return not name.isalpha() or any(unicodedata.east_asian_width(letter) == "W" for letter in repaired)


def _suits_a_latin_name(letter: str) -> bool:
    return letter < "\u0220" or letter >= "\u1e00"


def refuse_if_garbled(name: str) -> None:
    if looks_garbled(name):
        message = _(
            "The name “%(name)s” was garbled when this file was saved, as PowerShell does with “>”. "
            "Export it again with “marquoir export --output FILE”, or correct the name.",
            name=name,
        )
        raise bad_file(message)
