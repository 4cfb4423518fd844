"""Links to a call from version 1.0, which named every card. They are judged on the cards that they name."""

from collections.abc import Mapping
from dataclasses import replace

from marquoir.checker import fits, wording
from marquoir.checker.explain import Judged
from marquoir.crapette import (
    DISCARDING,
    DOWN,
    ROWS,
    UNKNOWN,
    Action,
    Card,
    Fit,
    HouseRules,
    Move,
    Pile,
    Place,
    Play,
    Position,
    Top,
    misfit,
)
from marquoir.crapette.findings import Finding, Ground

Answers = Mapping[str, str]

_NO_CARD: dict[str, Top] = {"-": None, "b": DOWN}


def is_old_call(answers: Answers) -> bool:
    return "did" in answers


def judge(answers: Answers, rules: HouseRules) -> tuple[Finding, str] | None:
    """The finding and its reason, or None for a link that stopped short of a verdict or is damaged."""
    try:
        return _judge(answers, rules)
    except (KeyError, ValueError):
        return None


def _judge(answers: Answers, rules: HouseRules) -> tuple[Finding, str]:
    position, move = _move_made(answers)
    finding = Finding.of(position, move, rules, if_legal=Ground.MAY_FLIP)
    if finding.upheld or move is Action.FLIP:
        return _explained(finding, rules)
    too_early = Finding.of(position, move, rules, if_legal=Ground.ONLY_AFTERWARDS)
    if answers["at"] == "hidden":
        return _explained(too_early, rules)
    if answers["at"] == "down":
        table = replace(position, crapette=DOWN)
        return _explained(Finding.of(table, move, rules, pointed_at=Pile.CRAPETTE), rules)
    if answers["at"] == "same" and isinstance(move, Play):
        source = move.source
    else:
        position, source = _put(position, Pile(answers["at"]), Card.read(answers["card"]), reuse=True)
    if answers.get("which") == "same":  # the place pointed at was made by the move itself
        return _explained(too_early, rules)
    card, target = position[source], Pile(answers["place"])
    if not isinstance(card, Card) or target.place is None:
        raise ValueError("no card, or no place for it")
    onto = position[target] if target.is_opponents else UNKNOWN
    if onto is UNKNOWN:
        onto = _under(answers, "onto", card, target)
        position, _pile = _put(position, target, onto, reuse=True)
    finding = Finding.of(position, move, rules, pointed_at=source)
    if not finding.upheld and misfit(card, target.place, onto):
        return replace(finding, ground=Fit.of(card, target.place, onto)), fits.explain(
            card, target.place, onto
        )
    return _explained(finding, rules)


def _explained(finding: Finding, rules: HouseRules) -> tuple[Finding, str]:
    if isinstance(finding.ground, Ground):
        return finding, wording.ground(finding.ground)
    return finding, Judged.of(finding.position, finding.move, rules).message


def _move_made(answers: Answers) -> tuple[Position, Move]:
    did = answers["did"]
    if did == "discard":
        return Position(turned=Card.read(answers["moved"])), DISCARDING
    if did == "pass":
        return Position() if answers["left"] == "yes" else Position(talon=False, discard=None), Action.PASS
    if did != "play":
        return Position(crapette=DOWN) if did == "flip" else Position(), Action(did)
    card, target = Card.read(answers["moved"]), Pile(answers["to"])
    onto = _under(answers, "on", card, target)
    position, source = _put(Position(turned=UNKNOWN), Pile(answers["from"]), card)
    position, target = _put(position, target, onto)
    if target is Pile.CENTRE and misfit(card, Place.CENTRE, onto):
        position = replace(position, centre_complete=True)  # the player chose that pile, and no other
    return position, Play(source, target)


def _under(answers: Answers, name: str, card: Card, target: Pile) -> Top:
    if target is Pile.CENTRE and card.below is None:
        return None  # an Ace lands on nothing
    return _NO_CARD[answers[name]] if answers[name] in _NO_CARD else Card.read(answers[name])


def _put(position: Position, pile: Pile, top: Top, *, reuse: bool = False) -> tuple[Position, Pile]:
    """Add a card to the table. These links say "row1" for any row, so one is found for it.

    With `reuse`, a card that is already in such a place is taken to be the same one.
    """
    if pile.is_row:
        wanted = (top, UNKNOWN) if reuse else (UNKNOWN,)
        pile = next(row for shown in wanted for row in ROWS if position[row] == shown)
    elif pile is Pile.CENTRE and (top is None or (reuse and top in position.centre)):
        return position, pile
    return position.with_top(pile, top), pile
