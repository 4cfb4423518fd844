"""Seeded deals, played to the end, and moves of every kind tried on them with real cards."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from marquoir.crapette import (
    DISCARDING,
    DOWN,
    ROWS,
    STANDARD,
    Action,
    Card,
    Deal,
    HouseRules,
    Move,
    Pile,
    Play,
    Position,
    Top,
)

# Any two house rules meet here in all four of their combinations.
RULE_SETS = [HouseRules.read(digits) for digits in ("00000", "11110", "11001", "10101", "00111", "01011")]
_LONGEST_ROUND = 900


class Case(NamedTuple):
    rules: HouseRules
    move: Move
    before: Position
    after: Position  # what the players see once the move is made, legal or not, from the same side
    card: Card | None  # the one that moved
    covered: Top  # what showed where it now lies
    can_dig: bool = False


def sensible_move(deal, random):
    """As people play: get rid of one's own cards, now and then shift a row, and only then turn."""
    moves = deal.position.legal_moves(deal.rules)
    plays = [move for move in moves if isinstance(move, Play) and move != DISCARDING]
    useful = [move for move in plays if not (move.source.is_row and move.target.is_row)]
    shifts = [move for move in plays if deal.position[move.target] is not None]
    others = [move for move in moves if move not in plays]
    if Action.FLIP in moves:
        return Action.FLIP
    if not useful and shifts and random.random() < 0.5:
        return random.choice(shifts)
    return random.choice(useful or others or plays)


def whole_round(seed, rules=STANDARD):
    """The deal before each of its moves."""
    deal, random = Deal.shuffled(seed, rules), Random(seed)
    for _move in range(_LONGEST_ROUND):
        if deal.winner is not None:
            return
        yield deal
        deal = deal.play(sensible_move(deal, random))


def mid_game_tables(count):
    """For each seed from 1, the table halfway through its round."""
    rounds = (list(whole_round(seed)) for seed in range(1, count + 1))
    return [deals[len(deals) // 2].position for deals in rounds]


def possible_plays(position):
    """Every way to carry a card across this table, whatever the rules say."""
    sources = [pile for pile in Pile if isinstance(position[pile], Card)]
    if position.centre:
        sources.append(Pile.CENTRE)
    return [
        Play(source, target) for source in sources for target in Pile if target not in (source, Pile.TALON)
    ]


def attempt(deal, move, random):
    """Move the cards by hand, with no help from the engine."""
    before, own = deal.position, deal.hands[deal.mover]
    if isinstance(move, Play):
        return _carry_card(deal, move, random)
    if move is Action.FLIP and own.face_down:
        flipped = own.crapette[own.face_down - 1]
        return Case(deal.rules, move, before, replace(before, crapette=flipped), flipped, before.crapette)
    if move is Action.FLIP:
        return Case(deal.rules, move, before, before, None, before.crapette)
    stock = own.talon or own.discard[::-1]
    if move is Action.PASS or not stock:
        return Case(deal.rules, move, before, before, None, before.turned)
    after = replace(
        before, turned=stock[-1], talon=len(stock) > 1, discard=before.discard if own.talon else None
    )
    return Case(deal.rules, move, before, after, stock[-1], before.turned)


def _carry_card(deal, play, random):
    before = deal.position
    if play.source is Pile.CENTRE:
        card = random.choice(before.centre)
        after = _change_centre(before, card, card.below)
    else:
        card = before[play.source]
        after = before.with_top(play.source, _uncovered(deal, play.source))
    if play.target is not Pile.CENTRE:
        return Case(deal.rules, play, before, after.with_top(play.target, card), card, before[play.target])
    places = before.centre if len(before.centre) == 8 else (None, *before.centre)
    covered = card.below if card.below in places and random.random() < 0.6 else random.choice(places)
    onto = play._replace(centre_top=covered)
    return Case(deal.rules, onto, before, _change_centre(after, covered, card), card, covered)


def _change_centre(position, old, new):
    centre = list(position.centre)
    if old:
        centre.remove(old)
    return replace(position, centre=(*centre, new) if new else tuple(centre))


def _uncovered(deal, pile):
    hand = deal.hands[1 - deal.mover if pile.is_opponents else deal.mover]
    if pile is Pile.TURNED:
        return None
    if pile.is_row:
        left = deal.rows[ROWS.index(pile)][:-1]
    else:
        left = (hand.crapette if pile.is_crapette else hand.discard)[:-1]
    if pile.is_crapette and left and len(left) == hand.face_down:
        return DOWN
    return left[-1] if left else None
