"""The one table layout: four columns and six lines, the opponent at the top."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from marquoir.cards.arrows import HEIGHT, Arrow, arrow
from marquoir.cards.names import pile_name, sentence, spoken
from marquoir.common.i18n import _, pgettext
from marquoir.crapette import DOWN, ROWS, UNKNOWN, Action, Card, Move, Pile, Play, Position, Suit, Top

_ACROSS = (14, 94, 174, 254)  # a player's piles
_MIDDLE = (14, 104, 164, 254)  # a row, two centre piles, a row
_LABEL, _GAP = 19, 6


class Slot(NamedTuple):
    pile: Pile | None  # None for the opponent's stock, which no rule looks at
    top: Top
    x: int
    y: int = 0
    suit: Suit | None = None  # of a centre place that waits for its Ace

    @property
    def description(self) -> str:
        name = sentence(pile_name(self.pile or Pile.TALON))
        return _("%(pile)s: %(card)s", pile=name, card=spoken(self.top))


class Drawing(NamedTuple):
    height: int
    slots: list[Slot]
    labels: list[tuple[int, int, str]]
    arrows: list[Arrow]
    description: str


def _centre(position: Position, whole: bool) -> list[Slot]:
    """A whole table gives each suit a line; a part of one packs the piles."""
    tops: list[Top] = [None] * 8
    for card in position.centre[:8]:
        start = 2 * list(Suit).index(card.suit) if whole else 0
        tops[next(index % 8 for index in range(start, start + 8) if not tops[index % 8])] = card
    blank = None if position.centre_complete else UNKNOWN
    suits = [suit if whole else None for suit in Suit for _twice in range(2)]
    return [Slot(Pile.CENTRE, top or blank, _MIDDLE[1 + n % 2], 0, suits[n]) for n, top in enumerate(tops)]


def _lines(position: Position, whole: bool) -> Iterator[list[Slot]]:
    def slot(pile: Pile, x: int) -> Slot:
        return Slot(pile, position[pile], x)

    stock = [Slot(None, DOWN, _ACROSS[3])]
    yield [slot(Pile.OPPONENT_CRAPETTE, _ACROSS[0]), slot(Pile.OPPONENT_DISCARD, _ACROSS[2]), *stock * whole]
    centre = _centre(position, whole)
    for line in range(4):
        yield [
            slot(ROWS[line], _MIDDLE[0]),
            *centre[2 * line : 2 * line + 2],
            slot(ROWS[line + 4], _MIDDLE[3]),
        ]
    yield list(map(slot, (Pile.TALON, Pile.DISCARD, Pile.TURNED, Pile.CRAPETTE), _ACROSS))


def _as_play(move: Move) -> Play | None:
    shown = {Action.TURN: Play(Pile.TALON, Pile.TURNED), Action.FLIP: Play(Pile.CRAPETTE, Pile.CRAPETTE)}
    return move if isinstance(move, Play) else shown.get(move)


def _landing(slots: list[Slot], card: Top) -> Slot:
    """The centre pile that a card goes on, or was most likely meant for."""

    def distance(slot: Slot) -> int:
        if not isinstance(card, Card):
            return 0
        if not isinstance(slot.top, Card):
            return (0 if card.rank == 1 else 40) + (slot.suit not in (None, card.suit))
        return 2 + abs(card.rank - 1 - slot.top.rank) + 20 * (slot.top.suit != card.suit)

    return min((slot for slot in slots if slot.pile is Pile.CENTRE), key=distance)


def _ends(slots: list[Slot], play: Play) -> tuple[Slot, Slot]:
    source = next(slot for slot in slots if slot.pile is play.source)
    if play.target is Pile.CENTRE:
        return source, _landing(slots, source.top)
    return source, next(slot for slot in slots if slot.pile is play.target)


def _label(slot: Slot) -> str:
    short = {
        Pile.TURNED: pgettext("under a pile", "turned"),
        Pile.DISCARD: pgettext("under a pile", "discards"),
        Pile.OPPONENT_DISCARD: pgettext("under a pile", "discards"),
        Pile.OPPONENT_CRAPETTE: pile_name(Pile.CRAPETTE),
    }
    pile = slot.pile or Pile.TALON
    return short.get(pile) or pile_name(pile)


def _matters(slot: Slot) -> bool:
    if slot.pile in (Pile.TALON, Pile.TURNED, Pile.CENTRE):
        return isinstance(slot.top, Card)
    return slot.top is not UNKNOWN


def is_whole(position: Position) -> bool:
    return position.centre_complete and UNKNOWN not in position.rows


def draw_move(
    position: Position, made: Move | None, owed: Sequence[Move] = (), whole: bool = False
) -> Drawing:
    """The move that was made, if any, and the first of those that were owed instead."""
    arrows = [(made, "made")] if made else []
    return draw(position, [*arrows, *((move, "owed") for move in owed[:1])], whole)


def draw(position: Position, moves: Sequence[tuple[Move, str]] = (), whole: bool = False) -> Drawing:
    """Lay a position out, with an arrow for each (move, style). Unless `whole`, blank lines are left out."""
    plays = [(play, style) for move, style in moves if (play := _as_play(move))]
    lines = list(_lines(position, whole))
    every = [slot for line in lines for slot in line]
    touched = [end for play, _style in plays for end in _ends(every, play)]
    slots: list[Slot] = []
    labels, y, headed = [], 4, False
    for index, line in enumerate(lines):
        if not (whole or any(_matters(slot) or any(slot is end for end in touched) for slot in line)):
            continue
        if index == 0:
            labels += [(slot.x, y + 12, _label(slot)) for slot in line]
            labels.append((_ACROSS[1], y + _LABEL + HEIGHT // 2 + 4, _("Opponent")))
            y += _LABEL
        elif index == 5:
            y += _GAP
            labels += [(slot.x, y + HEIGHT + 16, _label(slot)) for slot in line]
        elif not headed:
            rows, centre = _("rows"), pile_name(Pile.CENTRE)
            labels += [(_MIDDLE[0], y + 12, rows), (134, y + 12, centre), (_MIDDLE[3], y + 12, rows)]
            y, headed = y + _LABEL, True
        slots += [slot._replace(y=y) for slot in line]
        y += HEIGHT + _GAP + (_LABEL - 4) * (index == 5)
    ends = [(_ends(slots, play), style) for play, style in plays]
    cards = [(slot.x, slot.y) for slot in slots if isinstance(slot.top, Card)]
    arrows = [arrow((start.x, start.y), (end.x, end.y), style, cards) for (start, end), style in ends]
    seen = [slot for slot in slots if _matters(slot) and slot.pile]
    starting = [end for (_start, end), _style in ends if end.pile is Pile.CENTRE and end.top is UNKNOWN]
    slots = [slot._replace(top=None) if slot in starting else slot for slot in slots]
    return Drawing(y, slots, labels, arrows, ". ".join(slot.description for slot in seen))
