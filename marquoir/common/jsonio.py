"""Read JSON that came from outside into typed structs, or refuse it in the reader's language."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import msgspec

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal

MAX_DEPTH = 16

Shape = TypeVar("Shape")

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_CHUNK = 2**16
_SQUARE_BRACKETS = bytes.maketrans(b"{}", b"[]")
# msgspec gives the place of an error only inside its message.
_BYTE = re.compile(r"\(byte (\d+)\)$")
_PLACE = re.compile(r" - at `(?:key` in `)?\$([\w.\[\]]*)`$")
_NAMED_FIELD = re.compile(r"Object (?:missing required|contains unknown) field `(.*)`", re.DOTALL)


class Problem(NamedTuple):
    """How to refuse one field: its stable code, and perhaps a message of its own, marked with `N_`."""

    code: str
    message: str | None = None


class WrongValue(Refusal):
    """A field is missing, unknown or wrong. `path` leads to it: `("matches", 3, "target")`."""

    def __init__(self, path: tuple[str | int, ...], problems: Mapping[str, Problem]) -> None:
        fields = [step for step in path if isinstance(step, str)]
        problem = next((problems[field] for field in fields if field in problems), Problem("bad_json"))
        if problem.message:
            message = _(problem.message)
        elif fields:
            message = _("“%(key)s” is missing or has a wrong value.", key=quoted(fields[-1]))
        else:
            message = _("A JSON object was expected.")
        super().__init__(problem.code, message)
        self.path = path


def read(text: str | bytes, shape: type[Shape], problems: Mapping[str, Problem] | None = None) -> Shape:
    """`text` as a `shape`, usually a `msgspec.Struct`.

    A wrong value is refused with the problem of the outermost field on its path that has one.
    """
    data = _checked(text)
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise WrongValue(_path(error), problems or {}) from None
    except (UnicodeError, msgspec.DecodeError):
        raise WrongValue((), {}) from None


def convert(value: object, shape: type[Shape], problems: Mapping[str, Problem] | None = None) -> Shape:
    """As `read`, for a value that is already decoded."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise WrongValue(_path(error), problems or {}) from None


def _checked(text: str | bytes) -> bytes:
    """Well-formed and shallow JSON, in UTF-8. No value is built, so this takes little memory."""
    try:
        data = text.encode() if isinstance(text, str) else text
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
    except UnicodeError:
        raise Refusal("bad_json", _("A JSON object was expected.")) from None
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
    except msgspec.DecodeError as error:
        place = _BYTE.search(str(error))
        line = data.count(b"\n", 0, int(place[1]) if place else len(data.rstrip())) + 1
        raise Refusal("bad_json", _("Line %(line)s: this is not valid JSON.", line=line)) from None
    except RecursionError:
        raise _too_deep() from None
    if _is_too_deep(data):
        raise _too_deep()
    return data


def _is_too_deep(data: bytes) -> bool:
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = unescaped.translate(_SQUARE_BRACKETS, _NOT_STRUCTURE).replace(b'""', b"")
    brackets, in_string = bytearray(), False
    for start in range(0, len(structure), _CHUNK):  # in chunks, as a list of all the pieces could be vast
        pieces = structure[start : start + _CHUNK].split(b'"')
        brackets += b"".join(pieces[1::2] if in_string else pieces[::2])
        if len(pieces) % 2 == 0:
            in_string = not in_string
    for _level in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def _too_deep() -> Refusal:
    return Refusal("too_deep", _("JSON may be nested %(depth)s levels deep at most.", depth=MAX_DEPTH))


def _path(error: msgspec.ValidationError) -> tuple[str | int, ...]:
    place = _PLACE.search(str(error))
    steps = re.findall(r"\w+", place[1]) if place else []
    path: list[str | int] = [int(step) if step.isdigit() else step for step in steps]
    if named := _NAMED_FIELD.fullmatch(_PLACE.sub("", str(error))):
        path.append(named[1])
    return tuple(path)


def quoted(value: object) -> str:
    """A wrong value, made short and printable for an error message."""
    text = value if isinstance(value, str) else json.dumps(value)
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"{shown}…" if len(text) > 40 else shown
