"""Read JSON that came from outside into typed structs, or refuse it in the reader's language."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar

import msgspec

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal

MAX_DEPTH = 16
_MOST_BRACKETS = 1_000_000  # the fullest export has a fifth of that, and each costs up to 200 bytes of memory
_MOST_DIGITS = 100

Shape = TypeVar("Shape")

# msgspec gives the place of an error only inside its message.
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
    return convert(parse(text), shape, problems)


def convert(value: object, shape: type[Shape], problems: Mapping[str, Problem] | None = None) -> Shape:
    """`value` as a `shape`, usually a `msgspec.Struct`.

    A wrong value is refused with the problem of the outermost field on its path that has one.
    """
    try:
        return msgspec.convert(value, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise WrongValue(_path(error), problems or {}) from None


def parse(text: str | bytes) -> Any:
    """The plain value of well-formed and shallow JSON."""
    try:
        data = text.encode() if isinstance(text, str) else text
        if data.count(b"[") + data.count(b"{") > _MOST_BRACKETS:
            raise Refusal(
                "too_large", _("That is more than Marquoir accepts at once. Nothing was saved."), 413
            )
        value = json.loads(data, parse_int=_integer, parse_constant=_refuse_constant)
        _require_shallow(value)
        msgspec.json.encode(value)  # fails on half of a surrogate pair, which could not be stored
    except json.JSONDecodeError as error:
        line = error.doc.rstrip().count("\n", 0, error.pos) + 1
        raise Refusal("bad_json", _("Line %(line)s: this is not valid JSON.", line=line)) from None
    except ValueError:
        raise WrongValue((), {}) from None
    except RecursionError:
        raise _too_deep() from None
    return value


def _integer(digits: str) -> float:
    """One that is too long to convert is left for its field to refuse."""
    return int(digits) if len(digits) <= _MOST_DIGITS else math.inf


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _require_shallow(value: object, depth: int = 1) -> None:
    if isinstance(value, (dict, list)):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for item in value.values() if isinstance(value, dict) else value:
            _require_shallow(item, depth + 1)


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
