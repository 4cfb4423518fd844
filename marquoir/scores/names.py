"""Players' names: what is accepted, and when two spellings are one player."""

import unicodedata

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal

MAX_LENGTH = 40

# Overrides of the writing direction would garble the text around a name; the others are paste debris.
_DROPPED = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x200B, 0xFEFF])
_BLANK = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs to Unicode, but nothing to the eye


def _shows(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Me", "Zs") and letter not in _BLANK


def clean(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.translate(_DROPPED).split()))
    if not key(name) or not any(map(_shows, name)):
        raise Refusal("bad_name", _("Enter a name."))
    if len(name) > MAX_LENGTH:
        raise Refusal("bad_name", _("A name has %(count)s characters at most.", count=MAX_LENGTH))
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in name):
        raise Refusal("bad_name", _("This name holds a character that cannot be shown."))
    return name


def key(name: str) -> str:
    """Equal for « Léa », « LÉA » and « léa ». Computed here because SQLite folds ASCII only."""
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible).casefold())
    return " ".join(folded.replace("’", "'").split())


def clean_pair(first: str, second: str) -> tuple[str, str]:
    pair = clean(first), clean(second)
    if key(pair[0]) == key(pair[1]):
        raise Refusal("same_player", _("It takes two: enter two different names."))
    return pair
