"""What the lesson and the round have in common: the board, the coach's sentence, and what a tap means."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from marquoir.cards.board import Board, board
from marquoir.cards.layout import Slot, Underneath
from marquoir.cards.table import touched
from marquoir.crapette import (
    DOWN,
    Action,
    Card,
    Deal,
    Move,
    Pile,
    Play,
    Position,
    Reason,
    Unreadable,
    Verdict,
    read_move,
)
from marquoir.learn.round import LEARNER


@dataclass(frozen=True)
class CoachScreen:
    deal: Deal
    sentence: str
    held: Pile | None = None  # its top card has been tapped, and waits for a place
    shown: Move | None = None  # a move of the learner's, whose piles light up
    lit: Sequence[Pile] = ()  # other piles that light up
    verdict: Verdict | None = None  # when the sentence is the referee's

    @cached_property
    def board(self) -> Board:
        """From the learner's side, whoever is to move."""
        seen = replace(self.deal, mover=LEARNER)
        return board(seen.position, Underneath.of(seen))

    @cached_property
    def lit_slots(self) -> list[Slot]:
        slots = self.board.slots
        if isinstance(self.shown, Action):
            to_tap = Pile.CRAPETTE if self.shown is Action.FLIP else Pile.TALON
            return [slot for slot in slots if slot.pile is to_tap]
        return [*touched(slots, self.shown), *(slot for slot in slots if slot.pile in self.lit)]


def key_of(slot: Slot) -> str:
    """What the button of a pile sends: that pile, written as the target of a move."""
    return f"centre:{slot.top or '-'}" if slot.pile is Pile.CENTRE else str(slot.pile)


def read_tap(deal: Deal, held: Pile | None, key: str) -> Move | Pile | None:
    """A move to judge, a pile whose card is now in hand, or None for an empty hand."""
    with suppress(Unreadable):
        play = read_move(f"{held or Pile.CRAPETTE}>{key}")
        if isinstance(play, Play) and play.target is not held:
            # No card ever goes on these piles, so a tap there is a change of mind.
            starts_again = held is None or play.target in (Pile.CRAPETTE, Pile.TURNED, Pile.TALON)
            return _first_tap(deal, play.target) if starts_again else play
    return None


def _first_tap(deal: Deal, pile: Pile) -> Move | Pile | None:
    position = deal.position
    if pile is Pile.TALON:
        return Action.PASS if can_only_pass(position) else Action.TURN
    if pile is Pile.CRAPETTE and position[pile] is DOWN:
        return Action.FLIP
    if not isinstance(position[pile], Card):
        return None
    taking = Play(pile, Pile.CENTRE)
    is_refused = position.judge(taking, deal.rules).reason is Reason.SOURCE_UNAVAILABLE
    return taking if is_refused else pile


def can_only_pass(position: Position) -> bool:
    return position.judge(Action.PASS).verdict is not Verdict.ILLEGAL
