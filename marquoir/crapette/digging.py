"""The plain cases of `must_dig`, on a deal whose covered row cards are known."""

from marquoir.crapette._deal import Deal
from marquoir.crapette._moves import ROWS, Pile, Play
from marquoir.crapette._placing import fits_centre, outside_centre


def rows_covering_a_centre_card(deal: Deal) -> list[Pile]:
    """With none, there is nothing to dig for."""
    position, rows = deal.position, zip(ROWS, deal.rows, strict=True)
    return [row for row, cards in rows if any(fits_centre(position, card) for card in cards[:-1])]


def freeing_move(deal: Deal) -> Play | None:
    """A single move between rows that uncovers a card for the centre."""
    position, rows = deal.position, zip(ROWS, deal.rows, strict=True)
    just_covered = [row for row, cards in rows if len(cards) > 1 and fits_centre(position, cards[-2])]
    plays = (play for row in just_covered for play in outside_centre(position, row))
    return next((play for play in plays if play.target.is_row), None)
