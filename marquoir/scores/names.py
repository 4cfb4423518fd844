"""Players' names: what is accepted, and when two spellings are one player."""

import unicodedata

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal

MAX_LENGTH = 40
# Normalising takes quadratic time on a run of accents, so nothing longer is ever normalised.
LONGEST_TYPED = 4 * MAX_LENGTH
_LONGEST_PADDED = 2000

# Overrides of the writing direction would garble the text around a name; the others are paste debris.
_DROPPED = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x200B, 0xFEFF])
_VARIATION_SELECTORS = dict.fromkeys([*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])
_BLANK = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs to Unicode, but nothing to the eye


def _shows(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Me", "Zs") and letter not in _BLANK


def clean(text: str) -> str:
    too_long = Refusal("bad_name", _("A name has %(count)s characters at most.", count=MAX_LENGTH))
    if len(text) > _LONGEST_PADDED:
        raise too_long
    spaced = " ".join(text.translate(_DROPPED).split())
    if len(spaced) > LONGEST_TYPED:
        raise too_long
    name = unicodedata.normalize("NFC", spaced)
    if not key(name) or not any(map(_shows, name)):
        raise Refusal("bad_name", _("Enter a name."))
    if len(name) > MAX_LENGTH:
        raise too_long
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in name):
        raise Refusal("bad_name", _("This name holds a character that cannot be shown."))
    return name


def key(name: str) -> str:
    """Equal for the spellings of one name: Léa and LÉA, İlker and ilker, ❤ drawn as text or as an emoji."""
    return stored_key(name.translate(_VARIATION_SELECTORS)).replace("i\u0307", "i").replace("ı", "i")


def stored_key(name: str) -> str:
    """A stricter key, which databases and imported matches' ids hold, and which so can never change."""
    visible = "".join(letter for letter in name[:LONGEST_TYPED] if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible).casefold())
    return " ".join(folded.replace("’", "'").split())


def clean_pair(first: str, second: str) -> tuple[str, str]:
    pair = clean(first), clean(second)
    if key(pair[0]) == key(pair[1]):
        raise same_player()
    return pair


def same_player() -> Refusal:
    return Refusal("same_player", _("It takes two: enter two different names."))
