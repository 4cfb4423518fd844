"""A shuffle that a seed repeats on every Python, since links name deals and series by their seed."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


def shuffled(items: Iterable[Item], random: Random) -> tuple[Item, ...]:
    """Python promises to keep the sequence of `random()`, and not that of `shuffle()`."""
    return tuple(sorted(items, key=lambda _item: random.random()))
