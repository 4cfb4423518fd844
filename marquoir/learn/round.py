"""A round between the learner and the phone, with the calls of both."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from marquoir.crapette import Deal, Move, Seat, Verdict, ends_turn, write_notation
from marquoir.crapette.ending import Progress
from marquoir.crapette.opponent import best_move, fallible_move

LEARNER = Seat.SECOND  # whose column of rows is drawn on the right
FAULTS_KEPT = 20  # of each kind, since they travel in the address


@dataclass(frozen=True)
class CoachedRound:
    seed: int
    settled: Deal  # the table before `open_to_call`
    progress: Progress
    open_to_call: Move | None = None  # the phone's move, until another follows it
    phone_moves: int = 0
    made: tuple[str, ...] = ()  # the learner's faults, each as a position and its move
    missed: tuple[str, ...] = ()  # the phone's, that were not called

    @staticmethod
    def starting_from(deal: Deal, seed: int) -> "CoachedRound":
        return CoachedRound(seed, deal, Progress.at(deal))

    @cached_property
    def deal(self) -> Deal:
        """The table as it lies."""
        return self.settled.play(self.open_to_call) if self.open_to_call else self.settled

    @property
    def learner_plays(self) -> bool:
        return self.deal.mover is LEARNER

    @property
    def outcome(self) -> str | None:
        if self.deal.winner is not None:
            return "won" if self.deal.winner is LEARNER else "lost"
        return "blocked" if self.progress.is_blocked(self.deal) else None

    @property
    def phone_is_at_fault(self) -> bool:
        return self.open_to_call is not None and _is_fault(self.settled, self.open_to_call)

    @property
    def suggestion(self) -> Move:
        return best_move(self.deal.position, self.deal.rows, self.deal.rules)

    def after_phone_move(self) -> "CoachedRound":
        deal, random = self.deal, Random(f"{self.seed} {self.phone_moves}")
        move = fallible_move(deal.position, deal.rows, deal.rules, random)
        progress = self.progress.after(deal.play(move), ends_turn(move))
        return replace(
            self._uncalled(), open_to_call=move, progress=progress, phone_moves=self.phone_moves + 1
        )

    def after_learner_move(self, move: Move) -> "CoachedRound":
        """The phone calls every fault. An illegal move is not for this method: it is simply tried again."""
        deal, made = self.deal, self.made
        if is_fault := _is_fault(deal, move):
            made = (*made, write_notation(deal.position, move))[-FAULTS_KEPT:]
        deal = deal.call(move) if is_fault else deal.play(move)
        progress = self.progress.after(deal, is_fault or ends_turn(move))
        return replace(self._uncalled(), settled=deal, progress=progress, made=made)

    def after_call(self) -> "CoachedRound":
        """The learner calls « Crapette ! », rightly or not."""
        if self.open_to_call is None:
            return self
        return replace(self, settled=self.settled.call(self.open_to_call), open_to_call=None)

    def _uncalled(self) -> "CoachedRound":
        missed = self.missed
        if self.phone_is_at_fault:
            missed = (*missed, write_notation(self.settled.position, self.open_to_call))[-FAULTS_KEPT:]
        return replace(self, settled=self.deal, open_to_call=None, missed=missed)


def _is_fault(deal: Deal, move: Move) -> bool:
    return deal.position.judge(move, deal.rules).verdict is Verdict.FAULT
