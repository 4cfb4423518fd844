"""Read JSON that came from outside."""

import json
from typing import Any

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal

MAX_DEPTH = 16


def read_object(text: str | bytes) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal("bad_json", _("Line %(line)s: this is not valid JSON.", line=error.lineno)) from None
    except ValueError:  # not Unicode, or a number of thousands of digits
        value = None
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(value, dict):
        raise Refusal("bad_json", _("A JSON object was expected."))
    level: list[Any] = [value]
    for _depth in range(MAX_DEPTH):
        children = (child for node in level for child in (node.values() if isinstance(node, dict) else node))
        level = [child for child in children if isinstance(child, dict | list)]
        if not level:
            return value
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("too_deep", _("JSON may be nested %(depth)s levels deep at most.", depth=MAX_DEPTH))


def quoted(value: object) -> str:
    """A wrong value, made short and printable for an error message."""
    text = value if isinstance(value, str) else json.dumps(value)
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return shown + "…" * (len(text) > 40)
