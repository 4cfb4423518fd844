"""A check as programs ask for it and get it: JSON, for the API and the command line alike."""

from typing import Any, Literal

import msgspec

from marquoir.checker.engine_errors import refusal_for
from marquoir.checker.explain import Judged
from marquoir.common import jsonio
from marquoir.common.i18n import LANGUAGES, _, speaking
from marquoir.common.jsonio import WrongValue, quoted
from marquoir.common.refusal import Refusal
from marquoir.crapette import (
    DOWN,
    STANDARD,
    UNKNOWN,
    Card,
    CrapetteError,
    HouseRules,
    ImpossibleTable,
    Move,
    NotEntered,
    Position,
    Top,
    Unreadable,
    read_move,
)

NotGiven = Literal["?"]
_ONE_CARD = ("crapette", "turned", "discard", "opponent_crapette", "opponent_discard")


class _Request(msgspec.Struct):
    """Its parts are checked one by one, once it is known in which language to refuse them."""

    lang: Any = None
    position: Any = None
    rules: Any = None
    move: Any = None


class _Table(msgspec.Struct, forbid_unknown_fields=True):  # a misspelt pile must not pass for one left out
    crapette: str | None = "?"
    turned: str | None = None
    discard: str | None = "?"
    talon: bool | NotGiven | None = True
    opponent_crapette: str | None = "?"
    opponent_discard: str | None = "?"
    rows: list[str | None] | NotGiven = "?"
    centre: list[str | None] | NotGiven | None = "?"


def answer(text: str | bytes) -> dict[str, object]:
    with speaking(LANGUAGES[0]):
        request = jsonio.read(text, _Request)
        code = request.lang or LANGUAGES[0]
        if code not in LANGUAGES:
            raise Refusal("bad_lang", _("“lang” must be one of: %(codes)s.", codes=", ".join(LANGUAGES)))
    with speaking(code):
        try:
            position, rules = _position(request.position), _rules(request.rules)
            judged = Judged.of(position, _move(request.move), rules)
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


def _position(given: Any) -> Position:
    try:
        table = jsonio.convert(given, _Table)
    except WrongValue as wrong:
        raise _wrong_in_table(given, wrong.path) from None
    centre = ["?"] if table.centre == "?" else table.centre or []
    return Position(
        talon=UNKNOWN if table.talon == "?" else bool(table.talon),
        rows=() if table.rows == "?" else tuple(map(_top, table.rows)),
        centre=tuple(Card.read(top) for top in centre if top is not None and top != "?"),
        centre_complete="?" not in centre,
        crapette=_crapette(table.crapette),
        turned=_top(table.turned),
        discard=_top(table.discard),
        opponent_crapette=_crapette(table.opponent_crapette),
        opponent_discard=_top(table.opponent_discard),
    )


def _wrong_in_table(given: Any, path: tuple[str | int, ...]) -> Exception:
    match path:
        case ():
            return Unreadable("position", quoted(given))
        case (pile, int(index)):
            return Unreadable("card", quoted(given[pile][index]))
        case (pile,) if pile in _ONE_CARD:
            return Unreadable("card", quoted(given[pile]))
    return Refusal("bad_position", _("“%(key)s” is not a pile, or has a wrong value.", key=quoted(path[0])))


def _top(text: str | None) -> Top:
    if text is None:
        return None
    return UNKNOWN if text == "?" else Card.read(text)


def _crapette(text: str | None) -> Top:
    return DOWN if text and text.lower() == "down" else _top(text)


def _rules(given: object) -> HouseRules:
    try:
        rules = msgspec.convert(given, dict[str, Any] | Literal["standard", "classic"] | None)
    except msgspec.ValidationError:
        raise Unreadable("rules", quoted(given)) from None
    if not isinstance(rules, dict):
        return HouseRules.read(rules or "standard")
    if unknown := sorted(rules.keys() - STANDARD.switches().keys()):
        raise Unreadable("rules", unknown[0])
    return HouseRules(**rules)  # which checks its own values


def _move(given: object) -> Move:
    return read_move(given if isinstance(given, str) else quoted(given))


def _for_programs(error: CrapetteError) -> Refusal:
    """Name the card or the pile as the request did, too."""
    worded = refusal_for(error)
    if isinstance(error, NotEntered):
        return Refusal(worded.code, f"{worded.message} [{error.pile}]")
    if isinstance(error, ImpossibleTable) and error.card:
        return Refusal(worded.code, f"{worded.message} [{error.card}]")
    return worded
