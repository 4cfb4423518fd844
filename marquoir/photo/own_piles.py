"""Names the piles of one player: stock on their left, discards beside it, crapette on their right."""

from dataclasses import dataclass, replace
from statistics import median

from marquoir.crapette import DOWN, UNKNOWN, Top
from marquoir.photo.cloth import LARGEST_PILE, Cloth, Thing
from marquoir.photo.heaps import Heap
from marquoir.photo.layout import HeapLayout, HeapRole

# As shares of the way from the middle of the table to the rows: a pile past the first is on the right,
# and one past the second is too far right to be anything but the crapette.
RIGHT_OF_MIDDLE, FAR_RIGHT = 0.15, 0.6
BESIDE = 2.3  # card widths between the centres of neighbouring piles, at most
WIDEST_SPREAD = 0.5  # card widths


@dataclass(frozen=True)
class OwnPiles:
    crapette: Top = UNKNOWN
    discard: Top = UNKNOWN
    turned: Top = UNKNOWN
    stock: Top = UNKNOWN  # DOWN when it has cards


@dataclass(frozen=True, eq=False)
class _Item:
    """A heap or an unread thing. `at` is from the middle of the table, as the player sees it."""

    at: complex
    heap: Heap | None = None
    thing: Thing | None = None

    @property
    def top(self) -> Top:
        """A heap that is spread out may be two piles that touch."""
        if self.heap is None or (top := self.heap.top) is None:
            return UNKNOWN
        is_spread = any(abs(seen.centre - top.centre) > WIDEST_SPREAD * top.width for seen in self.heap.cards)
        return UNKNOWN if is_spread else top.card

    @property
    def is_a_back(self) -> bool:
        return self.thing is not None and self.thing.is_a_back

    @property
    def shows_several_cards(self) -> bool:
        return self.heap is not None and len(self.heap.cards) > 1

    def is_beside(self, other: "_Item | None") -> bool:
        return other is not None and abs(self.at - other.at) < BESIDE


class PlayerSide:
    def __init__(self, layout: HeapLayout, cloth: Cloth, role: HeapRole) -> None:
        self._layout, self._cloth = layout, cloth
        self._facing = 1 if role is HeapRole.NEAR_PLAYER else -1
        self._half_width = (layout.right - layout.left) / 2
        heaps = [
            _Item(self._own(layout.frame.place(heap.top or heap.cards[0])), heap=heap)
            for heap in layout.heaps(role)
        ]
        last_line = layout.lines[-1] - layout.middle.imag
        self._line = median(item.at.imag for item in heaps) if heaps else last_line + 2
        reach = self._half_width + 1.6
        things = cloth.things(*self._band(-reach, reach, depth=0.6 if heaps else 1))
        unread = [_Item(self._own(thing.centre), thing=thing) for thing in things]
        # The edges of a deep or untidy pile stick out around its top card.
        unread = [item for item in unread if not any(self._is_edge_of(item, heap) for heap in heaps)]
        self._items = sorted(heaps + unread, key=lambda item: item.at.real)

    def piles(self, opposite: "PlayerSide") -> OwnPiles:
        items = list(self._items)
        if not items:
            return OwnPiles()
        stock = self._stock(items)
        if stock:
            items.remove(stock)
        crapette: Top = None if self._shows(0, self._half_width + 0.5) else UNKNOWN
        if items and self._is_on_the_right(items[-1], stock):
            if len(items) < 3 and not self._is_crapette(items[-1], opposite):
                return OwnPiles(stock=DOWN if stock else UNKNOWN)
            crapette = self._crapette_top(items.pop(), stock)
            if len(items) != 2 and any(item.at.real > FAR_RIGHT * self._half_width for item in items):
                crapette = UNKNOWN
        elif any(item.thing and item.thing.area > LARGEST_PILE for item in items):
            crapette = UNKNOWN
        piles = replace(self._discard_and_turned(items, stock, opposite), crapette=crapette)
        if stock:
            return replace(piles, stock=DOWN)
        # A card turned face up on the stock hides it, so the stock's place itself must be seen bare.
        place = -self._half_width
        is_gone = piles.turned is None and self._cloth.is_bare(*self._band(place - 1, place + 0.3))
        return replace(piles, stock=None if is_gone else UNKNOWN)

    def _stock(self, items: list[_Item]) -> _Item | None:
        """A back on the left. On a cloth of its own colour only its white border shows, so any shape does."""
        on_the_left = [
            item for item in items if item.thing and item.thing.area < LARGEST_PILE and item.at.real < 0
        ]
        backs = [item for item in on_the_left if item.is_a_back]
        if backs:
            return backs[0]
        return items[0] if on_the_left == items[:1] and len(items) > 2 else None

    def _is_on_the_right(self, item: _Item, stock: _Item | None) -> bool:
        if item.at.real > FAR_RIGHT * self._half_width:
            return True
        return item.at.real > RIGHT_OF_MIDDLE * self._half_width and not item.is_beside(stock)

    def _is_crapette(self, item: _Item, opposite: "PlayerSide") -> bool:
        """Near the middle it could be a turned card, unless the other player's piles end there too."""
        if item.at.real > FAR_RIGHT * self._half_width:
            return True
        mirrors = bool(opposite._items) and abs(opposite._items[-1].at.real - item.at.real) < 0.7
        return mirrors and self._shows(item.at.real, self._half_width + 0.5)

    @staticmethod
    def _crapette_top(item: _Item, stock: _Item | None) -> Top:
        """Face down only if it has the same back as the player's stock."""
        if item.thing and item.is_a_back and stock and stock.thing:
            change = item.thing.colour - stock.thing.colour
            if abs(change - change.mean()).max() < 0.14 and abs(change.mean()) < 0.45:
                return DOWN
        return item.top

    def _discard_and_turned(
        self, items: list[_Item], stock: _Item | None, opposite: "PlayerSide"
    ) -> OwnPiles:
        """`items` is what is left once the stock and the crapette are known."""
        nothing: Top = None if self._shows(-self._half_width, self._half_width) else UNKNOWN
        if not items:
            return OwnPiles(discard=nothing, turned=nothing)
        if len(items) == 1:
            (item,) = items
            # A single card far from the stock could be a turned card, with no discards yet.
            mirrors = any(other.heap and abs(other.at.real - item.at.real) < 0.6 for other in opposite._items)
            is_on_the_left = item.at.real < -RIGHT_OF_MIDDLE * self._half_width
            is_in_place = item.is_beside(stock) or mirrors or (stock is None and is_on_the_left)
            if item.heap and (item.shows_several_cards or is_in_place):
                return OwnPiles(discard=item.top, turned=nothing)
        if len(items) == 2 and (discard := self._discard_among(items, stock)):
            items.remove(discard)
            return OwnPiles(discard=discard.top, turned=items[0].top)
        return OwnPiles()

    @staticmethod
    def _discard_among(items: list[_Item], stock: _Item | None) -> _Item | None:
        deep = [item for item in items if item.shows_several_cards]
        if deep:
            return deep[0] if len(deep) == 1 else None
        if stock is None:
            return None
        nearer, further = sorted(items, key=lambda item: abs(item.at - stock.at))
        return nearer if abs(further.at - stock.at) > 1.4 * abs(nearer.at - stock.at) else None

    @staticmethod
    def _is_edge_of(item: _Item, heap: _Item) -> bool:
        return item.thing is not None and item.thing.area < 1 and abs(item.at - heap.at) < 1.0

    def _own(self, place: complex) -> complex:
        return (place - self._layout.middle) * self._facing

    def _band(self, left: float, right: float, depth: float = 0.4) -> tuple[complex, complex]:
        """A stretch of the line on which the player's piles lie, in the layout's frame."""
        corners = complex(left, self._line - depth), complex(right, self._line + depth)
        first, second = (self._layout.middle + corner * self._facing for corner in corners)
        return first, second

    def _shows(self, left: float, right: float) -> bool:
        return self._cloth.shows(*self._band(left, right))
