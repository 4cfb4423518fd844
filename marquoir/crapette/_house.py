"""The four rules on which tables disagree."""

from dataclasses import dataclass, fields, replace
from typing import Literal

from marquoir.crapette._errors import Unreadable


@dataclass(frozen=True)
class HouseRules:
    own_discard_playable: bool = False
    must_play_turned: bool = True
    crapette_to_centre_first: bool = False
    crapette_before_talon: Literal["anywhere", "empty_row"] = "anywhere"

    def __post_init__(self) -> None:
        for key, values in _VALUES.items():
            value = getattr(self, key)
            if type(value) is not type(values[0]) or value not in values:
                raise Unreadable("rules", key)

    def switches(self) -> dict[str, bool]:
        """Each rule as on or off. `crapette_before_talon` is on for "anywhere"."""
        return {key: getattr(self, key) == values[1] for key, values in _VALUES.items()}

    def toggled(self, key: str) -> "HouseRules":
        off, on = _VALUES[key]
        return replace(self, **{key: off if getattr(self, key) == on else on})  # type: ignore[arg-type]

    def __str__(self) -> str:
        """A preset's name, or a digit for each switch, such as "1101"."""
        digits = "".join(str(int(on)) for on in self.switches().values())
        return next((name for name, preset in _PRESETS.items() if preset == self), digits)

    @staticmethod
    def read(text: str) -> "HouseRules":
        if text in _PRESETS:
            return _PRESETS[text]
        if len(text) != len(_VALUES) or set(text) - {"0", "1"}:
            raise Unreadable("rules", text)
        chosen = {key: values[int(digit)] for (key, values), digit in zip(_VALUES.items(), text, strict=True)}
        return HouseRules(**chosen)  # type: ignore[arg-type]


_VALUES: dict[str, tuple[object, object]] = {
    **{field.name: (False, True) for field in fields(HouseRules)},
    "crapette_before_talon": ("empty_row", "anywhere"),
}

STANDARD = HouseRules()
CLASSIC = HouseRules(must_play_turned=False, crapette_to_centre_first=True, crapette_before_talon="empty_row")
_PRESETS = {"standard": STANDARD, "classic": CLASSIC}
