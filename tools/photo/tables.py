"""Lays out a played deal as two people might, and photographs it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from marquoir.crapette import Card, Deal, Hand, Pile, Play
from tools.photo.arrays import Pixels, Points
from tools.photo.surface import cloth, lay, moved, photographed, placement

CARD_WIDTH = 150  # pixels, before the camera
CLOTHS = [(30, 105, 60), (20, 70, 45), (125, 30, 40), (35, 55, 115), (150, 100, 55), (95, 60, 35),
          (200, 165, 115), (60, 60, 65), (150, 150, 150), (222, 218, 205)]  # fmt: skip


@dataclass(frozen=True)
class Cards:
    """The artwork of a pair of packs, `CARD_WIDTH` wide."""

    face: Callable[[Card], Pixels]
    backs: tuple[Pixels, Pixels]


@dataclass(frozen=True)
class Laid:
    pixels: Pixels
    at: complex  # in card widths from the middle of the table
    angle: float
    card: Card | None


def mid_game(seed: int) -> Deal:
    """A deal after 20 to 220 legal moves, by players who prefer those that get rid of a card."""
    chance, deal = Random(seed), Deal.shuffled(seed)
    for _ in range(chance.randint(20, 220)):
        moves = deal.position.legal_moves(deal.rules)
        weights = [_appeal(move) if isinstance(move, Play) else 1 for move in moves]
        after = deal.play(chance.choices(moves, weights)[0])
        if after.winner is not None:
            break
        deal = after
    return deal


def _appeal(play: Play) -> float:
    if play.source.is_row and play.target.is_row:
        return 0.3
    return 1 if play.target is Pile.DISCARD else 8


class Table:
    """One pair of players' habits: which way the cards lie, how far apart, and how tidily."""

    def __init__(self, cards: Cards, chance: Random) -> None:
        between = chance.uniform
        self.cards, self.chance = cards, chance
        self.height = cards.backs[0].shape[0] / CARD_WIDTH
        self.rows_sideways = chance.random() < 0.45
        self.centre_sideways = chance.random() < (0.8 if self.rows_sideways else 0.3)
        self.untidiness = between(0.3, 1.5)
        self.fan = 0 if chance.random() < 0.15 else between(0.28, 0.5)
        row_width, row_height = self._size(self.rows_sideways)
        centre_width, centre_height = self._size(self.centre_sideways)
        self.spacing = max(row_height, centre_height) + between(0.15, 0.45)
        self.centre_x = (centre_width + between(0.15, 0.45)) / 2
        self.rows_x = self.centre_x + (centre_width + row_width) / 2 + between(0.2, 0.7)
        self.laid: list[Laid] = []

    def lay_out(self, deal: Deal) -> list[Laid]:
        """The mover sits at the bottom."""
        for number, row in enumerate(deal.rows):
            outwards = -1 if number < 4 else 1
            start = complex(outwards * self.rows_x, (number % 4 - 1.5) * self.spacing) + self._slip(0.06)
            step = complex(outwards * self.fan, self.chance.gauss(0, 0.012) * self.untidiness)
            for depth, card in enumerate(row):
                self._put(card, start + depth * step + self._slip(0.02), self.rows_sideways)
        places = [complex(x * self.centre_x, (y - 1.5) * self.spacing) for x in (-1, 1) for y in range(4)]
        for top, place in zip(deal.centre, self.chance.sample(places, 8), strict=False):
            pile = [Card(rank, top.suit) for rank in range(1, top.rank + 1)]
            self._stack(pile, place + self._slip(0.05), self.centre_sideways)
        self._lay_hand(deal.hands[deal.mover], 1, self.cards.backs[0])
        self._lay_hand(deal.hands[deal.mover.other], -1, self.cards.backs[1])
        return self.laid

    def _lay_hand(self, hand: Hand, facing: int, back: Pixels) -> None:
        between = self.chance.uniform
        line = 1.5 * self.spacing + self.spacing / 2 + self.height / 2 + between(0.1, 0.7)
        stock = -self.rows_x * between(0.85, 1.25)
        discard = stock + between(1.25, 1.7)
        crapette = max(self.rows_x * between(0.75, 1.25), discard + 2.6)
        turned = discard + (crapette - discard) * between(0.47, 0.53)
        askew = between(-0.06, 0.06)

        def place(x: float) -> complex:
            return facing * complex(x, line + askew * x) + self._slip(0.05)

        self._stack([back] * len(hand.talon), place(stock), False)
        self._stack(hand.discard, place(discard), False, looseness=1.6)
        self._stack([*[back] * hand.face_down, *hand.crapette[hand.face_down :]], place(crapette), False)
        if hand.turned:
            self._put(hand.turned, place(turned), False)

    def _stack(
        self, pile: Sequence[Card | Pixels], at: complex, sideways: bool, looseness: float = 1
    ) -> None:
        for card in pile[-4:]:
            self._put(card, at + self._slip(0.035 * looseness), sideways)

    def _put(self, card: Card | Pixels, at: complex, sideways: bool) -> None:
        angle = self.chance.choice([0, math.pi]) + self.chance.gauss(0, 0.04 * self.untidiness)
        if sideways:
            angle += math.pi / 2
        if isinstance(card, Card):
            self.laid.append(Laid(self.cards.face(card), at, angle, card))
        else:
            self.laid.append(Laid(card, at, angle, None))

    def _slip(self, usual: float) -> complex:
        return complex(self.chance.gauss(0, usual), self.chance.gauss(0, usual)) * self.untidiness

    def _size(self, sideways: bool) -> tuple[float, float]:
        return (self.height, 1) if sideways else (1, self.height)


def photograph(laid: Sequence[Laid], chance: Random, long_side: int) -> Pixels:
    """From the bottom player's side, leaning up to 30° and turned up to 20°, with all the cards in view."""
    centres = np.array([(each.at.real, each.at.imag) for each in laid])
    reach = abs(centres).max(axis=0) + 2.5
    width, height = (reach * 2 * CARD_WIDTH).astype(int)
    colour = np.array(chance.choice(CLOTHS)) * [chance.uniform(0.92, 1.08) for _ in range(3)]
    canvas = cv2.resize(cloth(width // 2, height // 2, colour, chance), (width, height))
    shadow = chance.uniform(0.25, 0.6)
    centres = (centres + reach) * CARD_WIDTH
    for each, (x, y) in zip(laid, centres, strict=True):
        lay(canvas, each.pixels, placement(each.pixels, x, y, each.angle), shadow)
    edges = np.concatenate(
        [centres + CARD_WIDTH * np.array([x, y]) for x in (-0.85, 0.85) for y in (-0.85, 0.85)]
    )
    view, size = _camera(edges, chance, long_side)
    border = (colour * 0.9).tolist()
    seen = cv2.warpPerspective(canvas, view, size, borderValue=border)
    return photographed(seen, chance, blur=chance.uniform(0.3, 1.1) * long_side / 2560, darkest=0.5)


def _camera(edges: Points, chance: Random, long_side: int) -> tuple[Points, tuple[int, int]]:
    """A perspective that fits the points in the picture, and the picture's size."""
    middle, distance = edges.mean(axis=0), np.ptp(edges, axis=0).max() * chance.uniform(1.0, 1.5)
    lean, roll = math.radians(chance.uniform(0, 30)), math.radians(chance.uniform(-8, 8))
    turn = math.radians(chance.triangular(-20, 20))
    rotation = cv2.Rodrigues(np.array([-lean, roll, 0.0]))[0] @ cv2.Rodrigues(np.array([0.0, 0, turn]))[0]
    view = np.column_stack([rotation[:, :2], (0, 0, distance) - rotation[:, :2] @ middle])
    projected = moved(edges, view)
    seen = projected[:, :2] / projected[:, 2:]
    extent = np.ptp(seen, axis=0)
    size = (long_side, long_side * 3 // 4) if extent[0] > extent[1] else (long_side * 3 // 4, long_side)
    zoom = (size / extent).min() * chance.uniform(0.85, 0.98)
    shift = np.array(size) / 2 - zoom * (seen.min(axis=0) + extent / 2)
    return np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]], [0, 0, 1]]) @ view, size
