"""The game of Russian Bank: immutable values and a referee, on the standard library alone.

>>> position = Position(crapette=Card.read("2H"), centre=(Card.read("AH"),))
>>> ruling = position.judge(Action.TURN)
>>> print(ruling.verdict, ruling.reason, *ruling.required)
fault missed_centre crapette>centre
"""

from marquoir.crapette._aftermath import Aftermath, after_call
from marquoir.crapette._cards import DOWN, UNKNOWN, Card, Suit, Top
from marquoir.crapette._deal import Deal, Hand, IllegalMove, Seat
from marquoir.crapette._errors import CrapetteError, Unreadable
from marquoir.crapette._house import CLASSIC, STANDARD, Customs, HouseRules
from marquoir.crapette._moves import DISCARDING, ROWS, Action, Move, Pile, Place, Play, ends_turn, read_move
from marquoir.crapette._notation import DamagedNotation, read_notation, write_notation
from marquoir.crapette._placing import Fit, misfit
from marquoir.crapette._position import Position
from marquoir.crapette._referee import compulsory_moves, judge, legal_moves
from marquoir.crapette._ruling import Cause, Reason, Ruling, Verdict
from marquoir.crapette._runs import RunMove, RunPlan, longest_run, run_steps
from marquoir.crapette._top_cards import ImpossibleTable
from marquoir.crapette._verdicts import NotEntered

__all__ = [
    "CLASSIC",
    "DISCARDING",
    "DOWN",
    "ROWS",
    "STANDARD",
    "UNKNOWN",
    "Action",
    "Aftermath",
    "Card",
    "Cause",
    "CrapetteError",
    "Customs",
    "DamagedNotation",
    "Deal",
    "Fit",
    "Hand",
    "HouseRules",
    "IllegalMove",
    "ImpossibleTable",
    "Move",
    "NotEntered",
    "Pile",
    "Place",
    "Play",
    "Position",
    "Reason",
    "Ruling",
    "RunMove",
    "RunPlan",
    "Seat",
    "Suit",
    "Top",
    "Unreadable",
    "Verdict",
    "after_call",
    "compulsory_moves",
    "ends_turn",
    "judge",
    "legal_moves",
    "longest_run",
    "misfit",
    "read_move",
    "read_notation",
    "run_steps",
    "write_notation",
]
