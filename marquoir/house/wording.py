"""House rules in players' words."""

from marquoir.common.i18n import N_, _
from marquoir.crapette import CLASSIC, STANDARD, HouseRules

_OFF_AND_ON = {
    "own_discard_playable": (
        N_("Your own discards are out of play."),
        N_("The top of your own discard pile may be played, and must go to the centre when it can."),
    ),
    "must_play_turned": (
        N_("A turned card may be discarded, unless it fits the centre."),
        N_("A turned card that fits anywhere must be played."),
    ),
    "crapette_to_centre_first": (
        N_("Cards go to the centre in any order."),
        N_("The crapette card goes to the centre before any other."),
    ),
    "crapette_before_talon": (
        N_("Outside the centre, the crapette card comes before the stock only when a row is empty."),
        N_("The crapette card must be played wherever it fits before a card is turned."),
    ),
}


def switch(key: str, on: bool) -> str:
    return _(_OFF_AND_ON[key][on])


def differences(rules: HouseRules) -> dict[str, str]:
    """What these rules say, wherever the standard ones say otherwise."""
    standard = STANDARD.switches()
    return {key: switch(key, on) for key, on in rules.switches().items() if on != standard[key]}


def name(rules: HouseRules) -> str:
    return {STANDARD: _("Standard rules"), CLASSIC: _("Classic rules")}.get(rules) or _("Custom rules")
