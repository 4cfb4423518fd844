"""Moving a run of several cards, one at a time, through the empty rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from marquoir.crapette._cards import KING, Card
from marquoir.crapette._errors import CrapetteError
from marquoir.crapette._moves import ROWS
from marquoir.crapette._top_cards import ImpossibleTable


class RunMove(NamedTuple):
    """One card moved. Row 0 holds the run, row 1 receives it, and the spare empty rows are 2 and up."""

    card: int  # 0 is the highest of the run
    source: int
    target: int


class RunPlan(NamedTuple):
    """How a run reaches a row that takes it."""

    ace: int | None  # its Ace, counted like `RunMove.card`: it goes to the centre before anything else moves
    steps: tuple[RunMove, ...] | None  # for the other cards; None when the empty rows are too few
    longest: int  # how many of those the empty rows can carry

    @staticmethod
    def for_each_room(highest_rank: int, length: int, *, onto_empty_row: bool) -> "dict[int, RunPlan]":
        """The plan for each number of rows that can be empty. The highest card is not itself an Ace."""
        ace = length - 1 if length == highest_rank else None
        carried = length if ace is None else length - 1
        fewest = 1 if onto_empty_row else 0
        return {
            spaces: RunPlan(
                ace,
                run_steps(carried, spaces, onto_empty_row=onto_empty_row),
                min(carried, longest_run(spaces, onto_empty_row=onto_empty_row)),
            )
            for spaces in range(fewest, fewest + len(ROWS) - 1)
        }

    @staticmethod
    def cards(highest: Card) -> list[tuple[int, bool]]:
        """The rank of each card of a run, from `highest` down to the Ace, and whether it is red."""
        return [(highest.rank - depth, highest.suit.red == (depth % 2 == 0)) for depth in range(highest.rank)]


def _spare_rows(spaces: int, onto_empty_row: bool) -> int:
    spare = spaces - 1 if onto_empty_row else spaces
    if spare < 0:
        raise CrapetteError("too few empty rows")
    if spare + 2 > len(ROWS):
        raise ImpossibleTable(None)
    return spare


def longest_run(spaces: int, *, onto_empty_row: bool = False) -> int:
    """How many cards `spaces` empty rows can carry to a row that fits, or to one of themselves."""
    return min(KING, int(2 ** _spare_rows(spaces, onto_empty_row)))


def _carry(cards: Sequence[int], source: int, target: int, spare: Sequence[int]) -> Iterator[RunMove]:
    if len(cards) == 1:
        yield RunMove(cards[0], source, target)
        return
    aside, *others = spare
    kept = min(len(cards) - 1, 2 ** len(others))  # set aside as few as possible: they move twice
    yield from _carry(cards[kept:], source, aside, others)
    yield from _carry(cards[:kept], source, target, others)
    yield from _carry(cards[kept:], aside, target, others)


def run_steps(length: int, spaces: int, *, onto_empty_row: bool = False) -> tuple[RunMove, ...] | None:
    """The steps that move a run of `length` cards, or None if the empty rows alone cannot."""
    if not 1 <= length <= KING:
        raise CrapetteError("a run has 1 to 13 cards")
    if length > longest_run(spaces, onto_empty_row=onto_empty_row):
        return None
    return tuple(_carry(range(length), 0, 1, range(2, 2 + _spare_rows(spaces, onto_empty_row))))
