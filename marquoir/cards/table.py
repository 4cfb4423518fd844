"""The picture of a table: its piles, their labels and the arrows of moves, for the `table` macro."""

from collections.abc import Sequence
from typing import NamedTuple

from marquoir.cards.arrows import Arrow, arrow
from marquoir.cards.layout import CARD_HEIGHT, CARD_WIDTH, TOPS_ONLY, Layout, Slot, Underneath
from marquoir.cards.names import pile_name
from marquoir.common.i18n import _
from marquoir.crapette import UNKNOWN, Action, Card, Move, Pile, Play, Position, Top

_LABEL_HEIGHT, _BASELINE, _GAP = 19, 12, 6
_LONGEST_NAME = 14  # letters, between the opponent's crapette and discards


class Caption(NamedTuple):
    x: int  # of its middle
    y: int
    text: str


class Drawing(NamedTuple):
    width: int
    height: int
    slots: list[Slot]
    labels: list[Caption]
    arrows: list[Arrow]
    description: str
    counted: bool = False  # whether each heap says how many cards it holds

    def with_opponent(self, name: str) -> "Drawing":
        """The far side bears this name, if there is room for it."""
        if len(name) > _LONGEST_NAME:
            return self
        unnamed = _("Opponent")
        labels = [label._replace(text=name) if label.text == unnamed else label for label in self.labels]
        return self._replace(labels=labels)


def is_whole(position: Position) -> bool:
    return position.centre_complete and UNKNOWN not in position.rows


def draw_set_up(position: Position, underneath: Underneath) -> Drawing:
    """A table just dealt: how many cards went where, and whose column is whose."""
    drawing = draw(position, underneath=underneath)
    columns = iter((_("their 4 cards"), _("your 4 cards")))
    rows = _("rows")
    labels = [label._replace(text=next(columns)) if label.text == rows else label for label in drawing.labels]
    return drawing._replace(labels=labels, counted=True)


def draw(
    position: Position,
    made: Move | None = None,
    owed: Sequence[Move] = (),
    underneath: Underneath = TOPS_ONLY,
) -> Drawing:
    """With arrows for the move made, and the first of those owed. A part of a table has no blank lines."""
    moves = [(made, "made"), *((move, "owed") for move in owed[:1])]
    plays = [(play, style) for move, style in moves if (play := _as_play(move))]
    whole = is_whole(position)
    layout = Layout(position, whole, underneath)
    opponent, middle, mover = layout.opponent_line(), layout.middle_lines(), layout.mover_line()
    every_slot = [*opponent, *(slot for line in middle for slot in line), *mover]
    arrow_ends = [end for play, _style in plays for end in _ends(every_slot, play)]

    def is_shown(line: list[Slot]) -> bool:
        # By identity: until they are given their heights, the blank places of two lines are equal.
        is_touched = any(slot is end for slot in line for end in arrow_ends)
        return whole or is_touched or any(map(_is_entered, line))

    stack = _Stack(layout)
    if is_shown(opponent):
        stack.add_opponent(opponent)
    stack.add_middle([line for line in middle if is_shown(line)])
    if is_shown(mover):
        stack.add_mover(mover)

    ends = [(*_ends(stack.slots, play), style) for play, style in plays]
    cards = [(slot.x, slot.y) for slot in stack.slots if isinstance(slot.top, Card)]
    arrows = [
        arrow((start.x, start.y), (end.x, end.y), style, cards, layout.width) for start, end, style in ends
    ]
    description = ". ".join(slot.description for slot in stack.slots if slot.pile and _is_entered(slot))
    # An arrow that starts a centre pile must point at a vacant place, even if the centre was not entered.
    new_piles = [end for _start, end, _style in ends if end.pile is Pile.CENTRE and end.top is UNKNOWN]
    slots = [slot._replace(top=None) if slot in new_piles else slot for slot in stack.slots]
    return Drawing(layout.width, stack.height, slots, stack.labels, arrows, description)


class _Stack:
    """Lines of slots put one under the other, with their labels."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.slots: list[Slot] = []
        self.labels: list[Caption] = []
        self.height = 4

    def add_opponent(self, line: list[Slot]) -> None:
        self._label_piles(line)
        self._label(self.layout.columns[1], _("Opponent"), lower_by=CARD_HEIGHT // 2 - 8)
        self._add(line)

    def add_middle(self, lines: list[list[Slot]]) -> None:
        if not lines:
            return
        self._label(self.layout.left_rows_x, _("rows"))
        self._label((self.layout.width - CARD_WIDTH) // 2, pile_name(Pile.CENTRE))
        self._label(self.layout.right_rows_x, _("rows"))
        self.height += _LABEL_HEIGHT
        for line in lines:
            self._add(line)

    def add_mover(self, line: list[Slot]) -> None:
        self.height += _GAP
        self._add(line)
        self._label_piles(line)

    def _add(self, line: list[Slot]) -> None:
        self.slots += [slot._replace(y=self.height) for slot in line]
        self.height += CARD_HEIGHT + _GAP

    def _label_piles(self, line: list[Slot]) -> None:
        for slot in line:
            self._label(slot.x, slot.label)
        self.height += _LABEL_HEIGHT

    def _label(self, card_x: int, text: str, lower_by: int = 0) -> None:
        self.labels.append(Caption(card_x + CARD_WIDTH // 2, self.height + _BASELINE + lower_by, text))


def _is_entered(slot: Slot) -> bool:
    if slot.pile in (Pile.TALON, Pile.TURNED, Pile.CENTRE):
        return isinstance(slot.top, Card)
    return slot.top is not UNKNOWN


def _as_play(move: Move | None) -> Play | None:
    """The two ends of a move's arrow. A pass has none."""
    if move is Action.TURN:
        return Play(Pile.TALON, Pile.TURNED)
    if move is Action.FLIP:
        return Play(Pile.CRAPETTE, Pile.CRAPETTE)
    return move if isinstance(move, Play) else None


def _ends(slots: list[Slot], play: Play) -> tuple[Slot, Slot]:
    sources = [slot for slot in slots if slot.pile is play.source]
    source = next((slot for slot in sources if isinstance(slot.top, Card)), sources[0])
    targets = [slot for slot in slots if slot.pile is play.target]
    named = [slot for slot in targets if _card_on(slot) == play.centre_top]
    return source, min(named or targets, key=lambda slot: _unlikeliness(slot, source.top))


def _card_on(slot: Slot) -> Card | None:
    return slot.top if isinstance(slot.top, Card) else None


def _unlikeliness(place: Slot, card: Top) -> tuple[int, int]:
    """Orders the centre's places, from the one that a card was most likely meant for."""
    if not isinstance(card, Card):
        return 0, 0
    if isinstance(place.top, Card):
        ranks_apart = abs(card.rank - 1 - place.top.rank)
        return (1 if place.top.suit == card.suit else 2), ranks_apart
    other_suit = 0 if place.suit in (None, card.suit) else 1
    return (0 if card.rank == 1 else 3), other_suit


def touched(slots: list[Slot], move: Move | None) -> tuple[Slot, ...]:
    """The piles at the two ends of a move."""
    return _ends(slots, play) if (play := _as_play(move)) else ()
