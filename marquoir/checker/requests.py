"""A check as programs ask for it and get it: JSON, for the API and the command line alike."""

from dataclasses import replace
from typing import Any

from marquoir.checker.explain import Judged
from marquoir.checker.refusals import refusal
from marquoir.common import jsonio
from marquoir.common.i18n import LANGUAGES, _, speaking
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.crapette import (
    DOWN,
    STANDARD,
    UNKNOWN,
    Card,
    CrapetteError,
    HouseRules,
    ImpossibleTable,
    NotEntered,
    Pile,
    Position,
    Top,
    Unreadable,
    read_move,
)

_SINGLE = ("crapette", "turned", "discard", "opponent_crapette", "opponent_discard")


def _card(value: object) -> Card:
    if not isinstance(value, str):
        raise Unreadable("card", quoted(value))
    return Card.read(value)


def _top(value: object, may_be_down: bool = False) -> Top:
    if may_be_down and isinstance(value, str) and value.lower() == "down":
        return DOWN
    return None if value is None else UNKNOWN if value == "?" else _card(value)


def _wrong(key: str) -> Refusal:
    return Refusal("bad_position", _("“%(key)s” is not a pile, or has a wrong value.", key=quoted(key)))


def _list(given: dict[str, Any], key: str) -> list[Any]:
    value = given.get(key, "?")
    if value == "?":
        return ["?"]
    if value is None and key == "centre":
        return []
    if not isinstance(value, list):
        raise _wrong(key)
    return value


def _position(given: object) -> Position:
    if not isinstance(given, dict):
        raise Unreadable("position", quoted(given))
    for key in given:
        if key not in (*_SINGLE, Pile.TALON, "rows", Pile.CENTRE):
            raise _wrong(key)  # a misspelt pile must not pass for one left out
    talon, centre = given.get("talon", True), _list(given, "centre")
    if not (isinstance(talon, bool) or talon in (None, "?")):
        raise _wrong("talon")
    position = Position(
        talon=UNKNOWN if talon == "?" else bool(talon),
        rows=tuple(map(_top, _list(given, "rows"))),
        centre=tuple(_card(top) for top in centre if top not in ("?", None)),
        centre_complete="?" not in centre,
    )
    tops: dict[str, Any] = {
        key: _top(given[key], key.endswith("crapette")) for key in _SINGLE if key in given
    }
    return replace(position, **tops)


def _rules(given: object) -> HouseRules:
    if given is None:
        return STANDARD
    if isinstance(given, dict):
        for key in given.keys() - STANDARD.switches().keys():
            raise Unreadable("rules", key)
        return HouseRules(**given)
    if given not in ("standard", "classic"):
        raise Unreadable("rules", quoted(given))
    return HouseRules.read(str(given))


def _for_programs(error: CrapetteError) -> Refusal:
    """Name the card or the pile as the request did, too."""
    worded = refusal(error)
    code = error.pile if isinstance(error, NotEntered) else isinstance(error, ImpossibleTable) and error.card
    return Refusal(worded.code, f"{worded.message} [{code}]") if code else worded


def answer(text: str | bytes) -> dict[str, object]:
    with speaking(LANGUAGES[0]):
        request = jsonio.read_object(text)
        if (code := request.get("lang") or LANGUAGES[0]) not in LANGUAGES:
            raise Refusal("bad_lang", _("“lang” must be one of: %(codes)s.", codes=", ".join(LANGUAGES)))
    with speaking(code):
        move = request.get("move")
        try:
            position, rules = _position(request.get("position")), _rules(request.get("rules"))
            judged = Judged.of(position, read_move(move if isinstance(move, str) else quoted(move)), rules)
        except CrapetteError as error:
            raise _for_programs(error) from None
        return {
            "verdict": judged.ruling.verdict,
            "reason": judged.ruling.reason,
            "required": [str(move) for move in judged.ruling.required],
            "certain": judged.ruling.certain,
            "message": judged.message,
            "chapter": judged.chapter,
            "depends_on": judged.ruling.depends_on,
        }
