"""Whether a call stands, and on what ground."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from marquoir.crapette._aftermath import Aftermath, after_call
from marquoir.crapette._house import Customs, HouseRules
from marquoir.crapette._moves import DISCARDING, Action, Move, Pile, Place, Play, goes_to_centre
from marquoir.crapette._placing import Fit, sources
from marquoir.crapette._position import Position
from marquoir.crapette._ruling import Cause, Reason, Verdict
from marquoir.crapette.questions import Question, ask_whether_it_had_a_place


class Ground(StrEnum):
    """What settles a call, where no `Reason` or `Cause` does."""

    CARDS_NAMED = auto()  # why they fit, or do not, is the whole reason
    # Why the card pointed at did not have to be played.
    ONLY_AFTERWARDS = auto()
    BURIED = auto()
    COULD_NOT_BE_FREED = auto()
    DIGGING_CAN_WAIT = auto()
    FLIPPED_SINCE = auto()
    EARLIER_MOVE = auto()
    OPPONENTS_CARD = auto()
    DISCARDS_ARE_CLOSED = auto()
    CENTRE_COMES_FIRST = auto()
    TIME_TO_FLIP = auto()
    NO_EMPTY_ROW = auto()
    CRAPETTE_CAN_WAIT = auto()
    TOO_LATE = auto()
    FREE_CHOICE = auto()
    TURNED_CARD_IS_OPTIONAL = auto()
    OPTIONAL = auto()
    # Why the move was allowed.
    IT_FITS = auto()
    MAY_BE_DISCARDED = auto()
    MAY_BE_TAKEN = auto()
    MAY_TURN = auto()
    MAY_PASS = auto()
    MAY_FLIP = auto()
    # Why it was not.
    MISFIT_CENTRE = auto()
    MISFIT_ROW = auto()
    MISFIT_OPPONENT = auto()
    TOOK_A_BURIED_CARD = auto()
    TOOK_SEVERAL_CARDS = auto()


@dataclass(frozen=True)
class Finding:
    """The answer to one accusation. A legal verdict clears the move of that accusation only."""

    verdict: Verdict
    ground: Ground | Reason | Cause
    position: Position
    move: Move
    depends_on: tuple[str, ...] = ()  # house rules that could change the verdict
    move_known: bool = True  # False when nobody was asked whether the move ended the turn
    rests_on: tuple[Place, ...] = ()  # the call stands only if its card really fitted in one of these
    fit_checked: bool = False  # the players have named the cards, to see whether it did

    @staticmethod
    def of(
        position: Position,
        move: Move,
        rules: HouseRules,
        *,
        pointed_at: Pile | None = None,
        if_legal: Ground = Ground.OPTIONAL,
        can_dig: bool | None = None,
    ) -> "Finding":
        """Judge a call. A legal move is explained by the pile `pointed_at`, or else by `if_legal`."""
        ruling = position.judge(move, rules, can_dig=can_dig)
        excuse = _why_not_owed(pointed_at, move, rules) if pointed_at else if_legal
        ground = ruling.cause or ruling.reason or excuse
        return Finding(ruling.verdict, ground, position, move, ruling.depends_on)

    @property
    def upheld(self) -> bool:
        return self.verdict is not Verdict.LEGAL

    def fit_check(self) -> "FitCheck":
        """For a call that rests on a fit."""
        fitted = replace(self, rests_on=(), fit_checked=True)
        did_not = replace(fitted, verdict=Verdict.LEGAL, ground=Ground.CARDS_NAMED, depends_on=())
        findings = {Verdict.LEGAL: fitted, Verdict.ILLEGAL: did_not}
        return FitCheck(ask_whether_it_had_a_place(self.rests_on), findings)

    def aftermath(self, customs: Customs) -> Aftermath:
        return after_call(self.position, self.move, customs, upheld=self.upheld)


@dataclass(frozen=True, eq=False)
class FitCheck:
    """The players disagree on whether a card fits. They name the cards, and the fit settles the call."""

    question: Question[Fit]
    findings: Mapping[Verdict, Finding]  # by the verdict on the fit


def _why_not_owed(pile: Pile, move: Move, rules: HouseRules) -> Ground:
    """Why the card on `pile`, which had a place, did not have to be played before this legal move."""
    if pile not in sources(rules):
        return Ground.OPPONENTS_CARD if pile.is_opponents else Ground.DISCARDS_ARE_CLOSED
    if move is Action.FLIP:
        return Ground.FLIPPED_SINCE
    if goes_to_centre(move):
        return Ground.CENTRE_COMES_FIRST
    if pile is Pile.TURNED:
        return Ground.TURNED_CARD_IS_OPTIONAL if move == DISCARDING else Ground.FREE_CHOICE
    if isinstance(move, Play) and move.source is pile:
        return Ground.FREE_CHOICE
    if pile is not Pile.CRAPETTE:
        return Ground.OPTIONAL
    if isinstance(move, Action):
        return Ground.NO_EMPTY_ROW
    return Ground.TOO_LATE if move.source is Pile.TURNED else Ground.CRAPETTE_CAN_WAIT
