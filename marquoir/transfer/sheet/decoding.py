"""From the bytes of a text file to UTF-8, however a spreadsheet saved it.

A sheet in a legacy code page has a handful of accented names, too few for statistics. So each code page is
tried, and kept if every accented word is spelt as some language of that code page would spell it.
"""

import codecs
import io
import re
from typing import NamedTuple

from marquoir.common.i18n import _
from marquoir.transfer.archive import FILE_BYTES, bad_line, too_heavy
from marquoir.transfer.questions import Question

_WIDE = {
    **dict.fromkeys((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    **dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
}

# For each language, a pattern for one lower-case word. Where a letter shares its byte with a letter of
# another code page, as è does with č, the pattern says where it may stand.
_FRENCH = (
    r"[a-zàâçéëîôùüÿ]|œ(?=u|il|t)|û(?=[lmnrt]|ch|$)|(?<![ao])è(?=[^aeiouyk]{1,3}e|qu|s$)"
    r"|ê(?=[mnpvlr][eé]|t|ch)|(?<=[aeiou])ï(?!k)"
)
_SPANISH = r"[a-záéíóúü]|ñ(?=[aeiouáéíóú])"
_PORTUGUESE = r"[a-záâàçéíóôú]|ã(?=[oe])|õ(?=e)|ê(?=s$|n)"
_COMMON_WESTERN = [_FRENCH, _SPANISH, _PORTUGUESE, r"[a-zäöüßåé]", r"[a-z]|[àìòù]$"]
_WESTERN = [*_COMMON_WESTERN, r"[a-zåæøé]", r"[a-zàâãçéèêëîïôùûüíóúòñœ]"]
_CZECH = r"[a-záäčďéěíľňóôšťúůýž]|(?<=[aeiouyáéěíý])ř|ř(?=[aeiouyáéěíý])"
_CENTRAL = [r"[a-ząćęłńóśźż]", _CZECH, r"[a-záéíóöőúüű]", r"[a-zăâîşţ]", r"[a-zčćđšž]", r"[a-zäöüß]"]
_LANGUAGES = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp1254": [r"[a-zçğıöşüâîû\u0307]"],
    "cp1251": [r"[а-яёіїєґ]"],
    "cp1253": [r"[ά-ώΐ]"],
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
}
ENCODINGS = tuple(_LANGUAGES)

_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,60}")
_PUNCTUATION = re.compile(r"[’‘“”«»–—…€\xa0]|£$|°$|^[Nn]º|^[×½]$")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_SAMPLED_WORDS = 200
_CHUNK = 2**16


class Text(NamedTuple):
    utf8: bytes
    code_page: str | None = None  # the legacy one that some lines were in
    was_wide: bool = False


def decode(data: bytes, code_page: str | None) -> Text:
    if wide := _wide_encoding(data):
        text = Text(_transcoded(data, wide), was_wide=True)
    elif _is_utf8(data := data.removeprefix(codecs.BOM_UTF8)):
        text = Text(data)
    else:
        code_page = code_page or _code_page(data)
        text = Text(_mixed(data, code_page), code_page)
    for lost in ("\ufffd".encode(), b"\0"):
        if (place := text.utf8.find(lost)) >= 0:
            line = max(text.utf8.count(end, 0, place) for end in (b"\n", b"\r")) + 1
            raise bad_line(line, _("Some characters cannot be read. Save the sheet as “CSV UTF-8”."))
    return text._replace(utf8=text.utf8.removeprefix(codecs.BOM_UTF8))


def _wide_encoding(data: bytes) -> str | None:
    marked = next((name for mark, name in _WIDE.items() if data.startswith(mark)), None)
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if marked or max(even, odd) * 4 <= len(data[:2000]):
        return marked
    return "utf-16-be" if even > odd else "utf-16-le"


def _transcoded(data: bytes, encoding: str) -> bytes:
    chunks = (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))
    return b"".join(part.encode() for part in codecs.iterdecode(chunks, encoding, "replace"))


def _is_utf8(data: bytes) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), _CHUNK):
            decoder.decode(data[start : start + _CHUNK])
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return False
    return True


def _mixed(data: bytes, code_page: str) -> bytes:
    """Line by line, as another program may have added to the sheet in UTF-8."""
    source, result = io.BytesIO(data), io.BytesIO()
    while line := source.readline(_CHUNK):
        result.write(line if _reads_as_utf8(line) else line.decode(code_page, "replace").encode())
        if result.tell() > 2 * FILE_BYTES:
            raise too_heavy()
    return result.getvalue()


def _reads_as_utf8(line: bytes) -> bool:
    return line.isascii() or line.decode(errors="ignore").encode() == line


def _accented_words(data: bytes) -> list[bytes]:
    source = io.BytesIO(data)
    lines = (line for line in iter(lambda: source.readline(_CHUNK), b"") if not _reads_as_utf8(line))
    words: dict[bytes, None] = {}
    budget = 2**20
    for line in lines:
        words.update(dict.fromkeys(word for word in _WORD.findall(line) if _HIGH_BYTE.search(word)))
        if len(words) >= _SAMPLED_WORDS or (budget := budget - len(line)) < 0:
            break
    return list(words)[:_SAMPLED_WORDS]


def _is_spelt_well(text: str, languages: list[str]) -> bool:
    for word in _PUNCTUATION.sub(" ", text).split():
        has_stray_capital = not word.isupper() and any(
            letter.isupper() and not letter.isascii() for letter in word[1:]
        )
        if has_stray_capital or not any(re.fullmatch(f"(?>{each})+", word.lower()) for each in languages):
            return False
    return True


def _code_page(data: bytes) -> str:
    words = _accented_words(data)
    readings = {page: [word.decode(page, "replace") for word in words] for page in _LANGUAGES}
    if all(_is_spelt_well(word, _COMMON_WESTERN) for word in readings["cp1252"]):
        return "cp1252"
    misspelt = {
        page: sum(not _is_spelt_well(word, _LANGUAGES[page]) for word in reading)
        for page, reading in readings.items()
    }
    # Code pages that give the same words are one choice.
    choices: dict[tuple[str, ...], str] = {}
    for page in sorted(misspelt, key=misspelt.__getitem__):
        choices.setdefault(tuple(readings[page]), page)
    likely = [page for page in choices.values() if not misspelt[page]]
    if len(likely) == 1:
        return likely[0]
    offered = likely or list(choices.values())
    telling = [n for n in range(len(words)) if len({readings[page][n] for page in offered}) > 1][:4]
    raise Question(
        "encoding",
        _("Which spelling is right?"),
        _("The file does not say how its accents are written."),
        {page: ", ".join(readings[page][n] for n in telling) for page in offered},
    )
