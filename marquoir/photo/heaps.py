"""Groups cards that lie on one another, and tells which is on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from marquoir.photo.cards import SeenCard

# Cards of neighbouring piles may touch. Those of one pile share more than this.
SHARED_AREA = 0.22
# The corners of a top card must add up to this much confidence.
TRUSTED = 1.5
# Beside a card this sure, one that is not trusted is a covered card with a pip taken for its far corner.
BEYOND_DOUBT = 1.9


@dataclass(frozen=True, eq=False)
class Heap:
    """A stack, a fanned row or a single card."""

    cards: tuple[SeenCard, ...]

    @property
    def top(self) -> SeenCard | None:
        """The one card that is seen whole and lies under no other. None is a doubt."""
        whole = [seen for seen in self.cards if seen.is_whole]
        if any(seen.confidence >= BEYOND_DOUBT for seen in whole):
            whole = [seen for seen in whole if seen.confidence >= TRUSTED]
        uncovered = [
            seen
            for seen in whole
            if not any(
                other.lies_on(seen) and not seen.lies_on(other) for other in whole if other is not seen
            )
        ]
        if len(uncovered) != 1 or uncovered[0].confidence < TRUSTED:
            return None
        top = uncovered[0]
        is_disputed = any(other.disputes(top) for other in self.cards if other is not top)
        return None if is_disputed and len(top.corners) < 3 else top

    @property
    def likely_tops(self) -> list[SeenCard]:
        """What to offer the players when the heap cannot be placed."""
        if self.top:
            return [self.top]
        others_on = {seen: sum(other.lies_on(seen) for other in self.cards) for seen in self.cards}
        return sorted(self.cards, key=lambda seen: (not seen.is_whole, others_on[seen]))[:2]


def heaps_of(cards: Sequence[SeenCard]) -> list[Heap]:
    group_of = {seen: [seen] for seen in cards}
    for first, second in combinations(cards, 2):
        if group_of[first] is not group_of[second] and first.overlap(second) > SHARED_AREA:
            merged = group_of[first] + group_of[second]
            group_of.update(dict.fromkeys(merged, merged))
    return [Heap(tuple(group)) for seen, group in group_of.items() if seen is group[0]]
