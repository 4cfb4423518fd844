"""What the referee answers: data, to be put into words elsewhere."""

from dataclasses import dataclass
from enum import StrEnum, auto

from marquoir.crapette._moves import Move, Pile


class Verdict(StrEnum):
    LEGAL = auto()
    ILLEGAL = auto()  # the move cannot be made
    FAULT = auto()  # it can, but another one was owed


class Reason(StrEnum):
    ACTION_UNAVAILABLE = auto()
    SOURCE_UNAVAILABLE = auto()
    TARGET_FORBIDDEN = auto()
    CENTRE_MISMATCH = auto()
    ROW_MISMATCH = auto()
    LOAD_MISMATCH = auto()
    CRAPETTE_TO_CENTRE_FIRST = auto()
    MISSED_CENTRE = auto()
    CRAPETTE_FACE_DOWN = auto()
    CRAPETTE_PLAYABLE = auto()
    TURNED_PLAYABLE = auto()
    MISSED_DIG = auto()


class Cause(StrEnum):
    """Why exactly a move is illegal, or a card does not fit."""

    NOTHING_TO_FLIP = auto()
    NOTHING_TO_TURN = auto()
    TURNED_CARD_WAITS = auto()
    ABLE_TO_TURN = auto()
    FROM_EMPTY = auto()
    FROM_FACE_DOWN = auto()
    FROM_CENTRE = auto()
    FROM_OPPONENT = auto()
    FROM_OWN_DISCARD = auto()
    ONTO_ITSELF = auto()
    ONTO_OWN_PILE = auto()
    ONTO_OWN_DISCARD = auto()
    ONTO_EMPTY = auto()
    ONTO_FACE_DOWN = auto()
    NO_CENTRE_PILE = auto()
    NOT_AN_ACE = auto()
    OTHER_SUIT = auto()
    SAME_COLOUR = auto()
    KING_AND_ACE = auto()
    NOT_ONE_UP = auto()
    NOT_ONE_DOWN = auto()
    NOT_NEIGHBOURS = auto()


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    reason: Reason | None = None
    cause: Cause | None = None  # of an illegal move
    required: tuple[Move, ...] = ()  # what a fault owed; nothing for `missed_dig`, whose cards are covered
    doubts: tuple[Pile, ...] = ()  # piles not entered that could make a legal move a fault
    depends_on: tuple[str, ...] = ()  # house rules that, changed alone, would change the verdict
    digging_in_doubt: bool = False  # legal under `must_dig`, unless a covered card could be freed

    @property
    def certain(self) -> bool:
        return not self.doubts and not self.digging_in_doubt
