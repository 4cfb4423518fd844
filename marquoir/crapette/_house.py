"""What differs between families: house rules, which change verdicts, and customs, which do not."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar, Literal

from marquoir.crapette._errors import Unreadable


def _check_choices(settings: object, kind: str, choices: Mapping[str, tuple[object, ...]]) -> None:
    for key, allowed in choices.items():
        value = getattr(settings, key)
        # The types are compared because Python holds 1 and True to be equal.
        if type(value) is not type(allowed[0]) or value not in allowed:
            raise Unreadable(kind, key)


@dataclass(frozen=True)
class HouseRules:
    """The five rules on which tables disagree."""

    own_discard_playable: bool = False
    must_play_turned: bool = True
    crapette_to_centre_first: bool = False
    crapette_before_talon: Literal["anywhere", "empty_row"] = "anywhere"
    must_dig: bool = False

    def __post_init__(self) -> None:
        _check_choices(self, "rules", _OFF_AND_ON)

    def switches(self) -> dict[str, bool]:
        """Each rule as on or off. `crapette_before_talon` is on for "anywhere"."""
        return {key: getattr(self, key) == on for key, (_off, on) in _OFF_AND_ON.items()}

    def toggled(self, key: str) -> "HouseRules":
        off, on = _OFF_AND_ON[key]
        return replace(self, **{key: off if getattr(self, key) == on else on})  # type: ignore[arg-type]

    def __str__(self) -> str:
        """A preset's name, or a digit for each switch, such as "11011". A fifth digit of 0 is left out."""
        digits = "".join(str(int(on)) for on in self.switches().values())
        digits = digits.rstrip("0").ljust(_FEWEST_DIGITS, "0")
        return next((name for name, preset in _PRESETS.items() if preset == self), digits)

    @staticmethod
    def read(text: str) -> "HouseRules":
        """The reverse of `str`. A rule with no digit is off."""
        if text in _PRESETS:
            return _PRESETS[text]
        if not _FEWEST_DIGITS <= len(text) <= len(_OFF_AND_ON) or set(text) - {"0", "1"}:
            raise Unreadable("rules", text)
        chosen = {key: _OFF_AND_ON[key][int(digit)] for key, digit in zip(_OFF_AND_ON, text, strict=False)}
        return HouseRules(**chosen)  # type: ignore[arg-type]


_FEWEST_DIGITS = 4
# Each rule when off and when on, in the order of the digits. A new rule goes last.
_OFF_AND_ON: dict[str, tuple[object, object]] = {
    "own_discard_playable": (False, True),
    "must_play_turned": (False, True),
    "crapette_to_centre_first": (False, True),
    "crapette_before_talon": ("empty_row", "anywhere"),
    "must_dig": (False, True),
}

STANDARD = HouseRules()
CLASSIC = HouseRules(must_play_turned=False, crapette_to_centre_first=True, crapette_before_talon="empty_row")
_PRESETS = {"standard": STANDARD, "classic": CLASSIC}


@dataclass(frozen=True, kw_only=True)
class Customs:
    """How a family deals, and what it does after a call."""

    crapette_size: int = 13
    who_starts: Literal["higher", "lower"] = "higher"  # by the crapette cards
    turned_after_call: Literal["stock", "discard"] = "stock"  # where a right call sends the turned card
    wrong_call: Literal["free", "loses_turn"] = "free"  # what it costs the caller

    CHOICES: ClassVar[Mapping[str, tuple[object, ...]]] = {
        "crapette_size": (11, 12, 13),
        "who_starts": ("higher", "lower"),
        "turned_after_call": ("stock", "discard"),
        "wrong_call": ("free", "loses_turn"),
    }

    def __post_init__(self) -> None:
        _check_choices(self, "customs", self.CHOICES)

    def __str__(self) -> str:
        """The choices in their order, such as "13-higher-stock-free"."""
        return "-".join(str(getattr(self, key)) for key in self.CHOICES)

    @staticmethod
    def read(text: str) -> "Customs":
        """The reverse of `str`."""
        for choices in product(*Customs.CHOICES.values()):
            if "-".join(map(str, choices)) == text:
                return Customs(**dict(zip(Customs.CHOICES, choices, strict=True)))  # type: ignore[arg-type]
        raise Unreadable("customs", text)

    @staticmethod
    def usual(rules: HouseRules = STANDARD) -> "Customs":
        """The customs of a family that plays these rules and has chosen nothing else."""
        return Customs(who_starts="lower" if rules == CLASSIC else "higher")

    @property
    def stock_size(self) -> int:
        """What is left of a deck after the crapette and four rows."""
        return 52 - 4 - self.crapette_size
