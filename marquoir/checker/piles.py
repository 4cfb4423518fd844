"""Between the piles of a position and the places that players speak of."""

from marquoir.crapette import ROWS, UNKNOWN, Card, Move, Pile, Place, Play, Position, Top

# Across the table rather than down a column, so that a picture of few rows stays short.
_ROW_ORDER = [ROWS[index] for line in range(4) for index in (line, line + 4)]


def place_of(pile: Pile) -> Place:
    return Place.CENTRE if pile is Pile.CENTRE else Place.ROW if pile in ROWS else Place.OPPONENT


def below(card: Top) -> Card | None:
    """The card that this one would cover in the centre."""
    return Card(card.rank - 1, card.suit) if isinstance(card, Card) and card.rank > 1 else None


def landing(position: Position, play: Play) -> tuple[Place, Top]:
    onto = below(position[play.source]) if play.target is Pile.CENTRE else position[play.target]
    return place_of(play.target), onto


def fills_a_row(position: Position, move: Move) -> bool:
    return isinstance(move, Play) and move.target in ROWS and position[move.target] is None


def put(position: Position, pile: Pile, top: Top, *, reuse: bool = False) -> tuple[Position, Pile]:
    """Add a card to a table being described. Any row stands for "a row": one is found for it.

    With `reuse`, a card that is already in such a place is taken to be the same one.
    """
    if pile in ROWS:
        wanted = (top, UNKNOWN) if reuse else (UNKNOWN,)
        pile = next(row for shown in wanted for row in _ROW_ORDER if position[row] == shown)
    elif pile is Pile.CENTRE and (top is None or (reuse and top in position.centre)):
        return position, pile
    return position.with_top(pile, top), pile
