"""Settling a call from what the caller says, with no card named.

Each accusation leads, through a few questions, to a small table that stands for every real one
with the same answers. The referee judges that stand-in, so no rule of the game is written again here.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from marquoir.crapette._cards import DOWN, UNKNOWN, Card
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import DISCARDING, Action, Move, Pile, Place, Play
from marquoir.crapette._position import Position
from marquoir.crapette._ruling import Verdict
from marquoir.crapette.findings import Finding, FitCheck, Ground
from marquoir.crapette.questions import Question, ask_whether_it_fits

NextStep = Question[Finding | FitCheck] | Finding

# On this table nothing is owed, and row 2 may go on row 1.
_QUIET = Position(turned=UNKNOWN, rows=(Card.read("7C"), Card.read("6D")), centre=(Card.read("AH"),))
_FITS_THE_CENTRE = Card.read("2H")
_FITS_A_ROW = Card.read("6H")
_FITS_NOWHERE = Card.read("KD")
_ROW_MOVE = Play(Pile.ROW2, Pile.ROW1)


@cache
def accusations(rules: HouseRules) -> Question[Finding | FitCheck]:
    """The referee's first question, under these rules."""
    return Question(
        "why",
        {
            "centre": _missed_the_centre(rules),
            "crapette": _kept_the_crapette_card(rules),
            "turned": _kept_the_turned_card(rules),
            "face_down": _left_it_face_down(rules),
            "misfit": _put_it_wrongly(rules),
            "taken": _took_it_wrongly(rules),
            "too_soon": _acted_too_soon(rules),
            "dig": _left_a_card_covered(rules),
            "optional": _cleared(Ground.OPTIONAL, rules),
        },
    )


def _missed_the_centre(rules: HouseRules) -> NextStep:
    def lying_on(pile: Pile) -> NextStep:
        table = _QUIET.with_top(pile, _FITS_THE_CENTRE)
        answers = {last: _judged(table, last, pile, rules) for last in ("centre", "flip")}
        if pile is Pile.CRAPETTE and rules.crapette_to_centre_first:
            answers["made_room"] = _cleared(Ground.ONLY_AFTERWARDS, rules, last="centre")
        if pile is Pile.TURNED:
            answers["just_turned"] = _cleared(Ground.ONLY_AFTERWARDS, rules, last="turn")
        else:
            answers["revealed"] = _cleared(Ground.ONLY_AFTERWARDS, rules, last="elsewhere")
        answers["other"] = _judged(table, "other", pile, rules)
        return _ask_if_it_matters("move", answers)

    return Question(
        "where",
        {
            "crapette": lying_on(Pile.CRAPETTE),
            "row": lying_on(Pile.ROW4),
            "turned": lying_on(Pile.TURNED),
            "discard": lying_on(Pile.DISCARD),
            "uncovered": _cleared(Ground.ONLY_AFTERWARDS, rules),
            "buried": _left_a_card_covered(rules),
            "opponent": lying_on(Pile.OPPONENT_CRAPETTE),
        },
    )


def _kept_the_crapette_card(rules: HouseRules) -> NextStep:
    def before_the_stock(last: str) -> NextStep:
        for_a_row = replace(_QUIET, crapette=_FITS_A_ROW)
        tables = {
            "centre": replace(_QUIET, crapette=_FITS_THE_CENTRE),
            "empty_row": for_a_row.with_top(Pile.ROW4, None),
            "neither": for_a_row,
        }
        return _ask_if_it_matters(
            "room", {answer: _judged(table, last, Pile.CRAPETTE, rules) for answer, table in tables.items()}
        )

    return Question(
        "move",
        {
            "turn": before_the_stock("turn"),
            "discard": _ask_about_the_centre(Pile.CRAPETTE, "discard", rules),
            "centre": _ask_about_the_centre(Pile.CRAPETTE, "centre", rules),
            "elsewhere": _ask_about_the_centre(Pile.CRAPETTE, "elsewhere", rules),
            "flip": _judged(_QUIET, "flip", Pile.CRAPETTE, rules),
            "revealed": _cleared(Ground.ONLY_AFTERWARDS, rules, last="elsewhere"),
            "pass": before_the_stock("pass"),
        },
    )


def _kept_the_turned_card(rules: HouseRules) -> NextStep:
    moves = ("discard", "elsewhere", "centre", "flip")
    answers = {last: _ask_about_the_centre(Pile.TURNED, last, rules) for last in moves}
    return Question("move", {**answers, "just_turned": _cleared(Ground.ONLY_AFTERWARDS, rules, last="turn")})


def _ask_about_the_centre(pile: Pile, last: str, rules: HouseRules) -> NextStep:
    """The card on `pile` had a place. Whether that was the centre may change the verdict."""
    cards = {"yes": _FITS_THE_CENTRE, "no": _FITS_A_ROW}
    return _ask_if_it_matters(
        "centre",
        {answer: _judged(_QUIET.with_top(pile, card), last, pile, rules) for answer, card in cards.items()},
        about=pile,
    )


def _left_it_face_down(rules: HouseRules) -> NextStep:
    table = replace(_QUIET, crapette=DOWN)
    return Question(
        "move",
        {
            "from_crapette": _cleared(Ground.TIME_TO_FLIP, rules, last="elsewhere"),
            "centre": _judged(table, "centre", Pile.CRAPETTE, rules),
            "flip": _judged(table, "flip", Pile.CRAPETTE, rules),
            "other": _judged(table, "other", Pile.CRAPETTE, rules),
        },
    )


def _left_a_card_covered(rules: HouseRules) -> NextStep:
    if not rules.must_dig:
        return replace(_cleared(Ground.BURIED, rules), depends_on=("must_dig",))

    def before(last: str) -> Finding:
        excuse = Ground.FLIPPED_SINCE if last == "flip" else Ground.DIGGING_CAN_WAIT
        finding = Finding.of(*_last_move(_QUIET, last), rules, if_legal=excuse, can_dig=True)
        return replace(finding, rests_on=(Place.CENTRE,) if finding.upheld else ())

    moves = ("turn", "discard", "elsewhere", "centre", "flip", "pass")
    freed: NextStep = Question("move", {last: before(last) for last in moves})
    return Question("freed", {"yes": freed, "no": _cleared(Ground.COULD_NOT_BE_FREED, rules)})


def _put_it_wrongly(rules: HouseRules) -> NextStep:
    table = _QUIET.with_top(Pile.ROW4, _FITS_NOWHERE)
    discarded: dict[str, NextStep] = {
        "yes": _cleared(Ground.MAY_BE_DISCARDED, rules, last="discard"),
        "no": Finding.of(table, Play(Pile.ROW4, Pile.DISCARD), rules),
    }
    return Question(
        "put",
        {
            "row": _ask_whether_it_goes_on(Pile.ROW1),
            "centre": _ask_whether_it_goes_on(Pile.CENTRE),
            "opponent": _ask_whether_it_goes_on(Pile.OPPONENT_CRAPETTE),
            "own_discard": Question("was_turned", discarded),
            "own_crapette": Finding.of(table, Play(Pile.ROW4, Pile.CRAPETTE), rules),
            "late": _cleared(Ground.EARLIER_MOVE, rules),
        },
    )


def _ask_whether_it_goes_on(target: Pile) -> NextStep:
    """The cards are named only if the players disagree."""
    place, play = target.place or Place.ROW, Play(Pile.ROW4, target)
    once_named = {verdict: Finding(verdict, Ground.CARDS_NAMED, _QUIET, play) for verdict in Verdict}
    return Question(
        f"fits_{place}",
        {
            "no": Finding(Verdict.ILLEGAL, Ground(f"misfit_{place}"), _QUIET, play),
            "yes": Finding(Verdict.LEGAL, Ground.IT_FITS, _QUIET, play),
            "unsure": FitCheck(ask_whether_it_fits((place,)), once_named),
        },
    )


def _took_it_wrongly(rules: HouseRules) -> NextStep:
    def taken_from(pile: Pile) -> Finding:
        play = Play(pile, Pile.ROW1)
        return Finding.of(_QUIET.with_top(pile, _FITS_A_ROW), play, rules, if_legal=Ground.MAY_BE_TAKEN)

    # A position shows only the top cards, so the referee cannot be shown a move of those under them.
    return Question(
        "from",
        {
            "discard": taken_from(Pile.DISCARD),
            "centre": taken_from(Pile.CENTRE),
            "opponent": taken_from(Pile.OPPONENT_CRAPETTE),
            "buried": Finding(Verdict.ILLEGAL, Ground.TOOK_A_BURIED_CARD, _QUIET, _ROW_MOVE),
            "several": Finding(Verdict.ILLEGAL, Ground.TOOK_SEVERAL_CARDS, _QUIET, _ROW_MOVE),
            "face_down": taken_from(Pile.TALON),
            "usual": replace(taken_from(Pile.ROW4), move_known=False),
            "late": _cleared(Ground.EARLIER_MOVE, rules),
        },
    )


def _acted_too_soon(rules: HouseRules) -> NextStep:
    def ask(topic: str, action: Action, if_legal: Ground, *, yes: Position, no: Position) -> NextStep:
        tables = {"yes": yes, "no": no}
        return Question(
            topic,
            {answer: Finding.of(table, action, rules, if_legal=if_legal) for answer, table in tables.items()},
        )

    free = replace(_QUIET, turned=None)
    waiting = replace(_QUIET, turned=_FITS_NOWHERE)
    spent = replace(free, talon=False, discard=None)
    face_up, face_down = replace(_QUIET, crapette=_FITS_NOWHERE), replace(_QUIET, crapette=DOWN)
    return Question(
        "move",
        {
            "turn": ask("waiting", Action.TURN, Ground.MAY_TURN, yes=waiting, no=free),
            "pass": ask("left", Action.PASS, Ground.MAY_PASS, yes=_QUIET, no=spent),
            "flip": ask("face_down", Action.FLIP, Ground.MAY_FLIP, yes=face_down, no=face_up),
            "played": _cleared(Ground.EARLIER_MOVE, rules, last="elsewhere"),
        },
    )


def _ask_if_it_matters(topic: str, answers: Mapping[str, Finding], about: Pile | None = None) -> NextStep:
    """A question, unless all its answers give one verdict. The last, the most general, then stands."""
    findings = list(answers.values())
    if len({finding.verdict for finding in findings}) > 1:
        return Question(topic, answers, about)
    depends_on = dict.fromkeys(key for finding in findings for key in finding.depends_on)
    return replace(findings[-1], depends_on=tuple(depends_on))


def _judged(table: Position, last: str, pointed_at: Pile, rules: HouseRules) -> Finding:
    finding = Finding.of(*_last_move(table, last), rules, pointed_at=pointed_at)
    rests_on = _places_claimed(table, pointed_at) if finding.upheld else ()
    return replace(finding, move_known=last != "other", rests_on=rests_on)


def _places_claimed(table: Position, pile: Pile) -> tuple[Place, ...]:
    """Where the card on `pile` must have fitted, for the call to be right. An empty row needs no checking."""
    if table[pile] == _FITS_THE_CENTRE:
        return (Place.CENTRE,)
    return tuple(Place) if table[pile] == _FITS_A_ROW and None not in table.rows else ()


def _cleared(ground: Ground, rules: HouseRules, last: str = "other") -> Finding:
    """What the caller points at was no part of the table that the referee judges."""
    finding = Finding.of(*_last_move(_QUIET, last), rules, if_legal=ground)
    return replace(finding, move_known=last != "other", depends_on=())


def _last_move(table: Position, last: str) -> tuple[Position, Move]:
    """A move of the kind that the players describe, and the table with what that move needs."""
    match last:
        case "turn":
            return replace(table, turned=None), Action.TURN
        case "pass":
            return replace(table, turned=None, talon=False, discard=None), Action.PASS
        case "flip":
            return replace(table, crapette=DOWN), Action.FLIP
        case "discard":
            return (replace(table, turned=_FITS_NOWHERE) if table.turned is UNKNOWN else table), DISCARDING
        case "centre":
            return table.with_top(Pile.ROW3, Card.read("AS")), Play(Pile.ROW3, Pile.CENTRE)
        case _:
            return table, _ROW_MOVE
