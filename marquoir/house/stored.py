"""A table's rules as a scorebook's two columns, a cookie and the JSON export hold them.

A custom that is missing has its usual value, and an unknown one is ignored, so customs can be added.
"""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from marquoir.crapette import STANDARD, Customs, HouseRules, Unreadable
from marquoir.house.table_rules import TableRules, clean_own_text


class Columns(NamedTuple):
    house_rules: str | None  # in the engine's notation
    customs: str | None  # JSON; None for the usual customs


def write(rules: TableRules) -> Columns:
    fields = {**asdict(rules.customs), "own_rules": rules.own_text}
    return Columns(str(rules.house), _as_json(fields) if rules.has_own_customs else None)


def read(house_rules: str | None, customs: str | None) -> TableRules:
    """Whatever is missing or unreadable is as usual: a damaged setting must not close the rule book."""
    house = STANDARD
    with suppress(Unreadable):
        house = HouseRules.read(house_rules or "standard")
    with suppress(Unreadable, ValueError, RecursionError):
        return _with_customs(house, json.loads(customs or "{}"))
    return TableRules(house, Customs.usual(house))


def export_customs(customs: str | None) -> dict[str, Any] | None:
    """The export's `customs`, from a scorebook's column."""
    return dict(json.loads(customs)) if customs else None


def import_customs(given: object) -> str | None:
    """A scorebook's column, from the export's `customs`. Raises `Unreadable`."""
    if given is None:
        return None
    fields = _known_fields(given)
    rules = _with_customs(STANDARD, fields)
    if "own_rules" in fields:
        fields["own_rules"] = rules.own_text
    return _as_json(fields) if fields else None


def _known_fields(given: object) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise Unreadable("customs", "customs")
    return {key: given[key] for key in (*Customs.CHOICES, "own_rules") if key in given}


def _with_customs(house: HouseRules, given: object) -> TableRules:
    fields = _known_fields(given)
    own_text = fields.pop("own_rules", "")
    if not isinstance(own_text, str):
        raise Unreadable("customs", "own_rules")
    return TableRules(house, replace(Customs.usual(house), **fields), clean_own_text(own_text))


def _as_json(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False)
