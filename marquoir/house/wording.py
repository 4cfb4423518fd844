"""House rules and customs in players' words."""

from typing import NamedTuple

from marquoir.common.i18n import N_, _
from marquoir.crapette import CLASSIC, STANDARD, Customs, HouseRules
from marquoir.house.table_rules import TableRules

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
        N_("Your crapette card can wait, unless a row is empty or it fits the centre."),
        N_("If your crapette card fits anywhere, you must play it before you turn a card."),
    ),
    "must_dig": (
        N_("Nobody has to dig a covered card out."),
        N_("A covered card that can go to the centre must be dug out, if moves between rows can free it."),
    ),
}

_CUSTOMS: dict[object, str] = {
    "higher": N_("Whoever shows the higher crapette card starts."),
    "lower": N_("Whoever shows the lower crapette card starts."),
    "stock": N_("After a good call, the turned card goes back on the stock."),
    "discard": N_("After a good call, the turned card is discarded."),
    "free": N_("A wrong call costs nothing."),
    "loses_turn": N_("A wrong call costs you your next turn."),
}

# For the form: each custom's question, and its short answers.
_QUESTIONS = {
    "crapette_size": N_("How many cards in the crapette?"),
    "who_starts": N_("Who starts?"),
    "turned_after_call": N_("After a good call, where does the turned card go?"),
    "wrong_call": N_("What does a wrong call cost?"),
}
_ANSWERS: dict[object, str] = {
    "higher": N_("Whoever shows the higher crapette card"),
    "lower": N_("Whoever shows the lower crapette card"),
    "stock": N_("Back on the stock"),
    "discard": N_("On the discard pile"),
    "free": N_("Nothing at all"),
    "loses_turn": N_("Your next turn"),
}


class Agreement(NamedTuple):
    """One point on which families differ."""

    ours: str
    elsewhere: str | None = None


def switch(key: str, on: bool) -> str:
    return _(_OFF_AND_ON[key][on])


def name(rules: HouseRules) -> str:
    return {STANDARD: _("Standard rules"), CLASSIC: _("Classic rules")}.get(rules) or _("Custom rules")


def differences(preset: HouseRules) -> list[str]:
    """What a preset says on each point where the two disagree."""
    standard, classic = STANDARD.switches(), CLASSIC.switches()
    points = [switch(key, on) for key, on in preset.switches().items() if standard[key] != classic[key]]
    return [*points, custom("who_starts", Customs.usual(preset).who_starts)]


def custom(key: str, value: object) -> str:
    if key == "crapette_size":
        return _("The crapette has %(count)s cards.", count=value)
    return _(_CUSTOMS[value])


def question(key: str) -> str:
    return _(_QUESTIONS[key])


def answer(value: object) -> str:
    """A number speaks for itself."""
    return _(_ANSWERS[value]) if value in _ANSWERS else str(value)


def agreed(rules: TableRules) -> list[Agreement]:
    """Each house rule, then each custom."""
    points = [Agreement(switch(key, on), switch(key, not on)) for key, on in rules.house.switches().items()]
    return points + [Agreement(custom(key, getattr(rules.customs, key))) for key in Customs.CHOICES]
