"""Everything that a table agrees on before dealing."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from marquoir.crapette import STANDARD, Customs, HouseRules, Unreadable

MAX_OWN_TEXT = 500

# Overrides of the writing direction would garble the page around the text.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class TableRules:
    house: HouseRules = STANDARD
    customs: Customs = field(default_factory=Customs)
    own_text: str = ""  # the family's own rules, which the referee shows but cannot apply

    def with_house(self, house: HouseRules) -> "TableRules":
        """Who starts follows the new rules, unless this table had its own idea about it."""
        customs = self.customs
        if customs.who_starts == Customs.usual(self.house).who_starts:
            customs = replace(customs, who_starts=Customs.usual(house).who_starts)
        return replace(self, house=house, customs=customs)

    @property
    def query(self) -> dict[str, str]:
        """How a link carries these rules, so that it reads the same on any phone. The own text stays home."""
        return {"rules": str(self.house), "customs": str(self.customs)}

    def overridden_by(self, query: Mapping[str, str]) -> "TableRules":
        """These rules, except for what a link's query gives. Raises `Unreadable`."""
        rules = self.with_house(HouseRules.read(query["rules"])) if "rules" in query else self
        return replace(rules, customs=Customs.read(query["customs"])) if "customs" in query else rules

    @property
    def has_own_customs(self) -> bool:
        return bool(self.own_text) or self.customs != Customs.usual(self.house)


def clean_own_text(typed: str) -> str:
    """The text with its lines, and without what cannot be shown. Raises `Unreadable` if it is too long."""
    if len(typed) > 4 * MAX_OWN_TEXT:
        raise Unreadable("customs", "own_rules")
    lines = map(_clean_line, _DIRECTION_MARKS.sub("", typed).splitlines())
    text = "\n".join(line for line in lines if line)
    if len(text) > MAX_OWN_TEXT:
        raise Unreadable("customs", "own_rules")
    return text


def _clean_line(line: str) -> str:
    shown = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in line)
    return "".join(shown).strip()
