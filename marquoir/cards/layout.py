"""Where each pile lies: four columns and six lines, the opponent at the top and the centre in the middle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from marquoir.cards.names import capitalised, pile_name, short_label, spoken_name
from marquoir.common.i18n import _
from marquoir.crapette import DOWN, ROWS, UNKNOWN, Card, Deal, Pile, Position, Suit, Top

CARD_WIDTH, CARD_HEIGHT = 52, 66  # as in the `face` macro
FAN_STEP = 22  # how much of a covered row card shows
_NARROWEST_TABLE = 320
_MARGIN = 14
_BETWEEN_CENTRE_PILES = 8
_CARDS_PER_EDGE = 4  # a heap shows one more edge for so many cards
_MOST_EDGES = 3


@dataclass(frozen=True)
class Underneath:
    """What a position leaves out, and a picture can show."""

    rows: Mapping[Pile, Sequence[Card]] = field(default_factory=dict)  # covered cards, innermost first
    heaps: Mapping[Pile, int] = field(default_factory=dict)  # how many cards a player's pile holds in all
    opponent_stock: int = 1
    opponent_turned: Card | None = None  # when the table is seen from the side of the player who waits

    @staticmethod
    def of(deal: Deal) -> "Underneath":
        own, other = deal.hands[deal.mover], deal.hands[deal.mover.other]
        return Underneath(
            rows={row: cards[:-1] for row, cards in zip(ROWS, deal.rows, strict=True)},
            heaps={
                Pile.CRAPETTE: len(own.crapette),
                Pile.TALON: len(own.talon),
                Pile.DISCARD: len(own.discard),
                Pile.OPPONENT_CRAPETTE: len(other.crapette),
                Pile.OPPONENT_DISCARD: len(other.discard),
            },
            opponent_stock=len(other.talon),
            opponent_turned=other.turned,
        )


TOPS_ONLY = Underneath()


class Covered(NamedTuple):
    """A row card of which only a strip shows."""

    card: Card
    x: int
    strip_x: int  # where the visible strip starts, within the card


class Slot(NamedTuple):
    pile: Pile | None  # None for the opponent's stock and turned card, which no rule looks at
    top: Top
    x: int
    y: int = 0
    suit: Suit | None = None  # of a centre place that waits for its Ace
    covered: tuple[Covered, ...] = ()
    size: int = 0  # how many cards a heap holds, where that is known

    @property
    def edges(self) -> int:
        """Drawn under the top card, to give a heap some depth."""
        return min(_MOST_EDGES, 1 + (self.size - 2) // _CARDS_PER_EDGE) if self.size > 1 else 0

    @property
    def is_opponents(self) -> bool:
        return self.pile is None or self.pile.is_opponents

    @property
    def label(self) -> str:
        return short_label(self.pile or (Pile.TURNED if isinstance(self.top, Card) else Pile.TALON))

    @property
    def name(self) -> str:
        if self.pile:
            return pile_name(self.pile)
        return _("opponent’s turned card") if isinstance(self.top, Card) else _("opponent’s stock")

    @property
    def description(self) -> str:
        cards = [*(under.card for under in self.covered), self.top]
        return _("%(pile)s: %(card)s", pile=capitalised(self.name), card=", ".join(map(spoken_name, cards)))


def centre_places(centre: Sequence[Card], by_suit: bool = True) -> list[Card | None]:
    """The eight places of the centre. `by_suit` gives each suit a line of two; otherwise piles are packed."""
    places: list[Card | None] = [None] * 8
    for card in centre[:8]:
        first = 2 * list(Suit).index(card.suit) if by_suit else 0
        free = next(index % 8 for index in range(first, first + 8) if places[index % 8] is None)
        places[free] = card
    return places


class Layout:
    """The slots of a table, line by line. The table widens to hold its longest row."""

    def __init__(self, position: Position, whole: bool, underneath: Underneath) -> None:
        self._position, self._whole, self._underneath = position, whole, underneath
        longest_fan = FAN_STEP * max(map(len, underneath.rows.values()), default=0)
        half = _BETWEEN_CENTRE_PILES // 2 + CARD_WIDTH + _MARGIN + CARD_WIDTH + longest_fan + _MARGIN
        self.width = max(_NARROWEST_TABLE, 2 * half)
        last_column = self.width - _MARGIN - CARD_WIDTH
        self.columns = [_MARGIN + (last_column - _MARGIN) * column // 3 for column in range(4)]
        self.left_rows_x = _MARGIN + longest_fan  # of the first card of a row
        self.right_rows_x = last_column - longest_fan

    def opponent_line(self) -> list[Slot]:
        line = [self._heap(Pile.OPPONENT_CRAPETTE, 0), self._heap(Pile.OPPONENT_DISCARD, 2)]
        if turned := self._underneath.opponent_turned:
            line.insert(1, Slot(None, turned, self.columns[1]))
        if self._whole:
            stock = self._underneath.opponent_stock
            line.append(Slot(None, DOWN if stock else None, self.columns[3], size=stock))
        return line

    def middle_lines(self) -> list[list[Slot]]:
        centre = self._centre()
        return [
            [self._row(ROWS[line]), centre[2 * line], centre[2 * line + 1], self._row(ROWS[line + 4])]
            for line in range(4)
        ]

    def mover_line(self) -> list[Slot]:
        piles = (Pile.TALON, Pile.DISCARD, Pile.TURNED, Pile.CRAPETTE)
        return [self._heap(pile, column) for column, pile in enumerate(piles)]

    def _heap(self, pile: Pile, column: int) -> Slot:
        size = self._underneath.heaps.get(pile, 0)
        return Slot(pile, self._position[pile], self.columns[column], size=size)

    def _row(self, row: Pile) -> Slot:
        if row in ROWS[:4]:
            first_x, step, strip_x = self.left_rows_x, -FAN_STEP, CARD_WIDTH - FAN_STEP
        else:
            first_x, step, strip_x = self.right_rows_x, FAN_STEP, 0
        cards = self._underneath.rows.get(row, ())
        covered = tuple(Covered(card, first_x + step * index, strip_x) for index, card in enumerate(cards))
        return Slot(row, self._position[row], first_x + step * len(cards), covered=covered)

    def _centre(self) -> list[Slot]:
        blank = None if self._position.centre_complete else UNKNOWN
        left_x = (self.width - _BETWEEN_CENTRE_PILES) // 2 - CARD_WIDTH
        slots = []
        for index, top in enumerate(centre_places(self._position.centre, by_suit=self._whole)):
            line, column = divmod(index, 2)
            x = left_x + column * (CARD_WIDTH + _BETWEEN_CENTRE_PILES)
            suit = list(Suit)[line] if self._whole else None
            slots.append(Slot(Pile.CENTRE, top or blank, x, suit=suit, size=top.rank if top else 0))
        return slots
