"""The pictures of the rules: engine positions, with the verdict that each caption claims."""

from typing import NamedTuple

from marquoir.crapette import STANDARD, Deal, HouseRules, Move, Position, read_move, read_notation


class Example(NamedTuple):
    position: Position
    move: Move | None
    verdict: str | None = None
    reason: str | None = None
    rules: HouseRules = STANDARD


def _example(notation: str, claim: str = "legal", rules: str = "standard") -> Example:
    verdict, _space, reason = claim.partition(" ")
    return Example(*read_notation(notation), verdict, reason or None, HouseRules.read(rules))


_FIRST_DEAL = 6292
_FIRST_MOVES = (
    "row4>centre crapette>row4 flip crapette>opponent_crapette flip turn turned>row1 turn turned>discard"
)


def _first_turn() -> dict[str, Example]:
    deal, steps = Deal.shuffled(_FIRST_DEAL), {}
    for number, move in enumerate(map(read_move, _FIRST_MOVES.split()), 1):
        steps[f"step-{number}"] = Example(deal.position, move, "legal")
        deal = deal.play(move)
    return steps


FIRST_TURN = _first_turn()
EXAMPLES = {
    "table": Example(Deal.shuffled(8).position, None),
    "centre-right": _example("x.-.x.b.x.x.xxxx2H.AH~row5-centre"),
    "centre-wrong": _example("x.-.x.b.x.x.xxxx2D.AH~row5-centre", "illegal centre_mismatch"),
    "row-right": _example("x.-.x.b.x.x.6Hxxx7C.x~row1-row5"),
    "row-wrong": _example("x.-.x.b.x.x.6Sxxx7C.x~row1-row5", "illegal row_mismatch"),
    "row-empty": _example("x.-.x.b.x.x.JSxxx-.x~row1-row5"),
    "load-crapette": _example("7D.-.x.b.8D.x.x.x~crapette-opponent_crapette"),
    "load-discard": _example("x.-.x.b.x.8D.9D.x~row1-opponent_discard"),
    "load-wrong": _example("7H.-.x.b.8D.x.x.x~crapette-opponent_crapette", "illegal load_mismatch"),
    "discard-right": _example("JS.5D.9C.b.x.x.x.x~turned-discard"),
    "discard-wrong": _example("JS.-.9C.b.x.x.x.x~crapette-discard", "illegal target_forbidden"),
    "missed-centre": _example("2H.-.x.b.x.x.x.AH~turn", "fault missed_centre"),
    "face-down": _example("b.-.x.b.x.x.x.x~turn", "fault crapette_face_down"),
    "crapette-playable": _example("6H.-.x.b.x.x.7C.x~turn", "fault crapette_playable"),
    "turned-playable": _example("JS.6D.9C.b.x.x.xxxx7C.x~turned-discard", "fault turned_playable"),
    "won": _example("-.QH.-.-.x.x.KS.x~turned-row1"),
    "crapette-first": _example("2H.-.x.b.x.x.AS.AH~row1-centre", "fault crapette_to_centre_first", "classic"),
    **FIRST_TURN,
}
