"""Groups corners into the physical cards that they belong to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from statistics import median

import numpy as np
from numpy.typing import NDArray

from marquoir.crapette import Card, Place, misfit
from marquoir.photo.corners import SURE, Corner
from marquoir.photo.plane import CornerPair

# From an index to the opposite one, in index lengths across and down, when no card shows both.
USUAL_SPAN = 3.0 + 4.4j
# The share of a card's width and height that lies between its indices.
BETWEEN_INDICES = (0.81, 0.75)
# Corners of one card agree on its centre to within this share of its width.
AGREEMENT = 0.27
# Beside the usual index, anything smaller or larger than this is some other print.
SMALLEST, LARGEST = 0.58, 1.6
COPIES_OF_A_CARD = 2
_SPOTS = np.array([complex(x, y) for x in np.linspace(-0.4, 0.4, 5) for y in np.linspace(-0.4, 0.4, 5)])

Points = NDArray[np.complex128]


@dataclass(frozen=True, eq=False)
class SeenCard:
    card: Card
    corners: tuple[Corner, ...]
    centre: complex
    up: complex  # of length 1
    width: float
    height: float
    # Opposite corners show, so that nothing can be lying on it.
    is_whole: bool

    @property
    def confidence(self) -> float:
        """The sum over its corners."""
        return sum(corner.confidence for corner in self.corners)

    @cached_property
    def spots(self) -> Points:
        """Points spread over the card."""
        return np.asarray(self.centre + self.up * (1j * _SPOTS.real * self.width + _SPOTS.imag * self.height))

    def holds(self, points: Points, margin: float = 0) -> NDArray[np.bool_]:
        """Which points are on the card, or within `margin` widths of it."""
        local = (points - self.centre) / self.up
        reach = margin * self.width
        return (abs(local.real) < self.height / 2 + reach) & (abs(local.imag) < self.width / 2 + reach)

    def overlap(self, other: "SeenCard") -> float:
        if abs(self.centre - other.centre) > 1.2 * self.height:
            return 0
        return np.count_nonzero(other.holds(self.spots)) / len(_SPOTS)

    def lies_on(self, other: "SeenCard") -> bool:
        """One of its corners shows well inside the other card."""
        return bool(other.holds(np.array([corner.at for corner in self.corners]), margin=-0.06).any())

    def disputes(self, other: "SeenCard") -> bool:
        """Its corners are corners of the other card, read differently."""
        is_in_line = abs((self.up / other.up).imag) < 0.15
        return is_in_line and abs(self.centre - other.centre) < 0.12 * self.width and self.lies_on(other)


def diagonals(corners: Sequence[Corner]) -> list[CornerPair]:
    """The pairs of corners that are the top left and the bottom right of one card."""
    pairs = [
        (first, second)
        for group in _by_card(corners).values()
        for first, second in combinations(group, 2)
        if _face_each_other(first, second)
    ]
    spans = np.array([_span(*pair) for pair in pairs])
    if not pairs:
        return []
    # Two copies of a card can pass for one, but their span is unlike that of the other cards.
    unlikeness = abs(spans[:, None] / spans - 1)
    usual = np.minimum(unlikeness, 0.25).sum(axis=1).argmin()
    return [pair for pair, unlike in zip(pairs, unlikeness[:, usual], strict=True) if unlike < 0.25]


def group_corners(corners: Sequence[Corner]) -> list[SeenCard]:
    """`corners` are as seen from straight above."""
    sure = [corner for corner in corners if corner.confidence >= SURE]
    if not sure:
        return []
    length = median(abs(corner.up) for corner in sure)
    corners = [corner for corner in corners if SMALLEST < abs(corner.up) / length < LARGEST]
    pairs = diagonals(corners)
    span = USUAL_SPAN
    if pairs:
        spans = [_span(first, second) * abs(first.up - second.up) / 2 / length for first, second in pairs]
        span = complex(median(each.real for each in spans), median(each.imag for each in spans))
    shape = _Shape(span, length, tolerance=AGREEMENT if len(pairs) >= 3 else 2 * AGREEMENT)
    choices = [choice for group in _by_card(corners).values() for choice in shape.cards_from(group, (1, -1))]
    if not _has_four_corners(choices):
        choices = [choice for group in _by_card(corners).values() for choice in shape.cards_from(group, (1,))]
    choices = [choice for choice in choices if _is_credible(choice[0], len(sure))]
    return _without_misreadings(_settled(choices))


def _by_card(corners: Sequence[Corner]) -> dict[Card, list[Corner]]:
    """At most a dozen for each card: two copies have eight corners."""
    groups = defaultdict(list)
    for corner in sorted(corners, key=lambda corner: -corner.confidence):
        groups[corner.card].append(corner)
    return {card: group[:12] for card, group in groups.items()}


def _span(first: Corner, second: Corner) -> complex:
    """From one corner to one that faces it, in index lengths to its right and below it."""
    return (second.at - first.at) / (1j * (first.up - second.up) / 2)


def _face_each_other(first: Corner, second: Corner) -> bool:
    """As a card's top left and bottom right do. On a wide card they are further apart across than down."""
    if abs(first.up / second.up + 1) > 0.45:
        return False
    span = _span(first, second)
    return 0.7 < span.real < 9 and 0.7 < span.imag < 12 and 0.45 < span.imag / span.real < 2.6


@dataclass(frozen=True)
class _Shape:
    """Where this pack prints its indices."""

    span: complex
    length: float
    tolerance: float

    def cards_from(self, corners: list[Corner], sides: tuple[int, ...]) -> Iterator[list[SeenCard]]:
        """For each physical card, the ways it may lie: two if its corners could be left or right ones."""
        while corners:
            votes = [self._supporters(corner, side, corners, sides) for corner in corners for side in sides]
            best = max(votes, key=lambda vote: len(vote) - self._disagreement(vote))
            ways = [best]
            if len(sides) == 2 and not self._card(best).is_whole and not self._shows_both_sides(best):
                ways.append([(corner, -side) for corner, side in best])
            yield [self._card(way) for way in ways]
            corners = [corner for corner in corners if all(corner is not used for used, _side in best)]

    def _scale(self, corner: Corner) -> float:
        """An index's own length is a noisy measure, used only when it is clearly of another size."""
        return self.length if abs(abs(corner.up) / self.length - 1) < 0.2 else abs(corner.up)

    def _centre(self, corner: Corner, side: int) -> complex:
        """`side` is 1 for an index on the left of its card, as it is read, and -1 on the right."""
        rightwards = 1j * corner.up / abs(corner.up) * self._scale(corner)
        return corner.at + rightwards * complex(side * self.span.real, self.span.imag) / 2

    def _supporters(
        self, corner: Corner, side: int, others: list[Corner], sides: tuple[int, ...]
    ) -> list[tuple[Corner, int]]:
        centre = self._centre(corner, side)
        reach = self.tolerance * self.span.real / BETWEEN_INDICES[0] * self._scale(corner)
        # Each of the four places on a card is known by its side and by whether it is upside down.
        places = {(side, False): corner}
        votes = [(other, its_side) for other in others if other is not corner for its_side in sides]
        for other, its_side in sorted(votes, key=lambda vote: abs(self._centre(*vote) - centre)):
            turn = other.up / corner.up
            if abs(self._centre(other, its_side) - centre) < reach and abs(turn.imag) < 0.4 * abs(turn):
                places.setdefault((its_side, turn.real < 0), other)
        return [(other, its_side) for (its_side, _upside_down), other in places.items()]

    def _disagreement(self, votes: list[tuple[Corner, int]]) -> float:
        centres = [self._centre(*vote) for vote in votes]
        return max(abs(centre - centres[0]) for centre in centres) / (self.span.real * self.length)

    @staticmethod
    def _shows_both_sides(votes: list[tuple[Corner, int]]) -> bool:
        """Two indices that read the same way up are the left and the right of one end."""
        return any((one.up / other.up).real > 0 for (one, _), (other, _) in combinations(votes, 2))

    def _card(self, votes: list[tuple[Corner, int]]) -> SeenCard:
        first = votes[0][0]
        up = sum(corner.up if (corner.up / first.up).real > 0 else -corner.up for corner, _side in votes)
        is_whole = any(
            side == other_side and (corner.up / other.up).real < 0
            for (corner, side), (other, other_side) in combinations(votes, 2)
        )
        return SeenCard(
            card=first.card,
            corners=tuple(corner for corner, _side in votes),
            centre=sum(self._centre(*vote) for vote in votes) / len(votes),
            up=up / abs(up),
            width=self.span.real * self._scale(first) / BETWEEN_INDICES[0],
            height=self.span.imag * self._scale(first) / BETWEEN_INDICES[1],
            is_whole=is_whole,
        )


def _has_four_corners(choices: list[list[SeenCard]]) -> bool:
    """Two copies of a two-cornered card, side by side, can show three corners that agree. Not often."""
    counts = [len(choice[0].corners) for choice in choices]
    return sum(count > 2 for count in counts) > 0.25 * counts.count(2) - 0.5 and max(counts) > 2


def _is_credible(seen: SeenCard, sure_corners: int) -> bool:
    """A lone corner has nothing to back it, so more is asked of it."""
    confidences = [corner.confidence for corner in seen.corners]
    if len(confidences) > 1:
        return sum(confidences) >= 1.25
    return confidences[0] >= (SURE if sure_corners > 3 else 0.95)


def _settled(choices: list[list[SeenCard]]) -> list[SeenCard]:
    """Lays each two-way card on the side where other cards explain why the rest of it is hidden."""
    settled = [choice[0] for choice in choices if len(choice) == 1]
    open_choices = [choice for choice in choices if len(choice) > 1]
    hidden = {way: 0.0 for choice in open_choices for way in choice}
    newly_settled = list(settled)
    while open_choices:
        for way in (way for choice in open_choices for way in choice):
            hidden[way] = max([hidden[way], *(_hides(other, way) for other in newly_settled)])
        choice = max(open_choices, key=lambda ways: max(hidden[way] for way in ways))
        open_choices.remove(choice)
        newly_settled = [max(choice, key=hidden.__getitem__)]
        settled += newly_settled
    return settled


def _hides(upper: SeenCard, lower: SeenCard) -> float:
    overlap = lower.overlap(upper)
    if overlap < 0.15 or lower.lies_on(upper):
        return 0
    follows = any(misfit(upper.card, place, lower.card) is None for place in (Place.ROW, Place.CENTRE))
    return overlap + 0.3 if follows else overlap


def _without_misreadings(cards: list[SeenCard]) -> list[SeenCard]:
    """Drops a third copy, a card seen twice, half a 10 in an English pack, pips taken for a card."""
    has_french_aces = any(seen.is_whole and seen.corners[0].is_bare_one for seen in cards)
    has_four_corners = any(len(seen.corners) > 2 for seen in cards)
    whole = [seen for seen in cards if seen.is_whole]
    copies: Counter[Card] = Counter()
    kept: list[SeenCard] = []
    for seen in sorted(cards, key=lambda seen: -seen.confidence):
        is_lone_one = len(seen.corners) == 1 and seen.corners[0].is_bare_one
        if is_lone_one and whole and not (has_french_aces or has_four_corners):
            continue
        if any(other.confidence > seen.confidence + 0.25 and _is_print_on(seen, other) for other in whole):
            continue
        if any(_may_be_one_card(seen, other) for other in kept):
            continue
        copies[seen.card] += 1
        if copies[seen.card] <= COPIES_OF_A_CARD:
            kept.append(seen)
    return kept


def _may_be_one_card(first: SeenCard, second: SeenCard) -> bool:
    """The two ends of a card that has not the shape of the others."""
    if first.card != second.card or first.is_whole or second.is_whole:
        return False
    return any(
        _face_each_other(one, other) and abs(one.at - other.at) < 1.3 * first.height
        for one, other in product(first.corners, second.corners)
    )


def _is_print_on(faint: SeenCard, whole: SeenCard) -> bool:
    """A real card lying there would hide a corner of the whole one."""
    return faint.lies_on(whole) and whole.lies_on(faint) and not faint.disputes(whole)
