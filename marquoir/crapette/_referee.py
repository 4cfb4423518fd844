"""Verdicts, and the moves that a position allows or demands."""

from dataclasses import replace

from marquoir.crapette._cards import Card
from marquoir.crapette._doubts import doubts
from marquoir.crapette._errors import ImpossibleTable, NotEntered
from marquoir.crapette._faults import fault
from marquoir.crapette._house import STANDARD, HouseRules
from marquoir.crapette._illegal import illegal
from marquoir.crapette._moves import DISCARDING, Action, Move, Pile, Play
from marquoir.crapette._placing import fits_centre, outside_centre, sources
from marquoir.crapette._position import Position
from marquoir.crapette._ruling import Ruling, Verdict

_LEGAL = Ruling(Verdict.LEGAL)


def rule_on(position: Position, move: Move, rules: HouseRules) -> Ruling:
    """The verdict alone, on a table known to be possible."""
    if why := illegal(position, move, rules):
        return Ruling(Verdict.ILLEGAL, *why)
    if broken := fault(position, move, rules):
        return Ruling(Verdict.FAULT, broken[0], required=broken[1])
    return _LEGAL


def _verdict(position: Position, move: Move, rules: HouseRules) -> Verdict | None:
    try:
        return rule_on(position, move, rules).verdict
    except NotEntered:
        return None


def _require_possible(position: Position) -> None:
    if card := position.surplus():
        raise ImpossibleTable(card)


def judge(position: Position, move: Move, rules: HouseRules = STANDARD) -> Ruling:
    """Judge a move on the table as it stood before it. Raises `ImpossibleTable` or `NotEntered`."""
    _require_possible(position)
    ruling = rule_on(position, move, rules)
    others = {key: _verdict(position, move, rules.toggled(key)) for key in rules.switches()}
    return replace(
        ruling,
        doubts=doubts(position, move, rules) if ruling.verdict is Verdict.LEGAL else (),
        depends_on=tuple(key for key, verdict in others.items() if verdict not in (None, ruling.verdict)),
    )


def legal_moves(position: Position, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
    """Every move that is neither illegal nor a fault, among the piles entered."""
    _require_possible(position)
    tried: list[Move] = []
    for source in sources(rules):
        if fits_centre(position, position[source]):
            tried.append(Play(source, Pile.CENTRE))
        tried += outside_centre(position, source)
    tried += [DISCARDING, *Action]
    return tuple(move for move in tried if _verdict(position, move, rules) is Verdict.LEGAL)


def compulsory_moves(position: Position, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
    """The legal moves that stand between the mover and their next turn, pass or discard."""
    _require_possible(position)
    broken = fault(position, DISCARDING if isinstance(position.turned, Card) else Action.TURN, rules)
    return tuple(move for move in broken[1] if not fault(position, move, rules)) if broken else ()
