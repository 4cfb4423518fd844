"""A round as the fields of an address. It holds the table, not the history, so a late move costs no more.

A card is written as one letter, its place in a deck shuffled by the seed: a glance shows no hidden card.
"""

from collections import Counter
from dataclasses import replace
from random import Random
from string import ascii_letters

from werkzeug.datastructures import MultiDict

from marquoir.crapette import (
    ROWS,
    Card,
    Deal,
    Hand,
    HouseRules,
    Move,
    Seat,
    Verdict,
    read_move,
    read_notation,
)
from marquoir.crapette.ending import Progress
from marquoir.crapette.shuffling import shuffled
from marquoir.learn.round import FAULTS_KEPT, LEARNER, CoachedRound

_TWO_DECKS = Counter(Card.deck() * 2)


def _cards_by_letter(seed: int) -> dict[str, Card]:
    return dict(zip(ascii_letters, shuffled(Card.deck(), Random(f"letters {seed}")), strict=True))


def write(game: CoachedRound) -> dict[str, str]:
    deal = game.settled
    letters = {card: letter for letter, card in _cards_by_letter(game.seed).items()}
    piles = [
        pile
        for hand in deal.hands
        for pile in (hand.crapette, hand.talon, (hand.turned,) if hand.turned else (), hand.discard)
    ]
    face_down = [hand.face_down for hand in deal.hands]
    counts = [*face_down, deal.mover, deal.opponent_loses_turn, *game.progress, game.phone_moves]
    fields = {
        "seed": str(game.seed),
        "piles": "-".join(
            "".join(map(letters.__getitem__, pile)) for pile in (*piles, deal.centre, *deal.rows)
        ),
        "counts": "-".join(str(int(count)) for count in counts),
        "last": str(game.open_to_call or ""),
        "made": ",".join(game.made),
        "missed": ",".join(game.missed),
    }
    return {name: value for name, value in fields.items() if value}


def read(fields: MultiDict[str, str], start: CoachedRound) -> CoachedRound:
    """The round that began as `start`. Bad fields raise `ValueError`, `KeyError` or `CrapetteError`."""
    cards = _cards_by_letter(start.seed)
    piles = [tuple(cards[letter] for letter in pile) for pile in fields.get("piles", "").split("-")]
    first_down, second_down, mover, loses_turn, least_left, idle_turns, phone_moves = map(
        int, fields.get("counts", "").split("-")
    )
    hands = _hand(piles[0:4], first_down), _hand(piles[4:8], second_down)
    centre, *rows = piles[8:]
    deal = replace(
        start.deal,
        hands=hands,
        centre=centre,
        rows=tuple(rows),
        mover=Seat(mover),
        opponent_loses_turn=bool(loses_turn),
    )
    last = read_move(fields["last"]) if "last" in fields else None
    if not _has_two_decks(deal):
        raise ValueError("no round reaches this table")
    if last and (deal.mover is LEARNER or deal.winner is not None or _is_illegal(deal, last)):
        raise ValueError("the phone cannot have made this move")
    made, missed = (_faults(fields.get(name, ""), deal.rules) for name in ("made", "missed"))
    return CoachedRound(start.seed, deal, Progress(least_left, idle_turns), last, phone_moves, made, missed)


def _hand(piles: list[tuple[Card, ...]], face_down: int) -> Hand:
    crapette, talon, turned, discard = piles
    if face_down > len(crapette) or len(turned) > 1:
        raise ValueError("no round leaves a player these piles")
    turned_card = turned[0] if turned else None
    return Hand(crapette=crapette, face_down=face_down, talon=talon, turned=turned_card, discard=discard)


def _faults(field: str, rules: HouseRules) -> tuple[str, ...]:
    faults = tuple(field.split(",")[-FAULTS_KEPT:]) if field else ()
    for position, move in map(read_notation, faults):
        if move is None or position.judge(move, rules).verdict is not Verdict.FAULT:
            raise ValueError("this is no fault")
    return faults


def _is_illegal(deal: Deal, move: Move) -> bool:
    return deal.position.judge(move, deal.rules).verdict is Verdict.ILLEGAL


def _has_two_decks(deal: Deal) -> bool:
    cards = [Card(rank, top.suit) for top in deal.centre for rank in range(1, top.rank + 1)]
    cards += [card for pile in (*deal.rows, *(hand.cards for hand in deal.hands)) for card in pile]
    return len(deal.rows) == len(ROWS) and Counter(cards) == _TWO_DECKS
