"""A whole round, with the cards that nobody can see."""

from dataclasses import dataclass, replace
from random import Random

from marquoir.crapette._cards import Card
from marquoir.crapette._errors import IllegalMove
from marquoir.crapette._house import STANDARD, HouseRules
from marquoir.crapette._moves import ROWS, Action, Move, Pile, Play, ends_turn
from marquoir.crapette._position import DOWN, Position, Top, grown
from marquoir.crapette._referee import rule_on
from marquoir.crapette._ruling import Verdict

Cards = tuple[Card, ...]  # the last one is on top


def _top(cards: Cards) -> Card | None:
    return cards[-1] if cards else None


@dataclass(frozen=True, kw_only=True)
class Hand:
    """One player's own cards."""

    crapette: Cards = ()
    face_down: int = 0  # how many crapette cards, from the bottom
    talon: Cards = ()
    turned: Card | None = None
    discard: Cards = ()

    @property
    def cards(self) -> Cards:
        return (*self.crapette, *self.talon, *filter(None, [self.turned]), *self.discard)

    def _shown(self) -> Top:
        return DOWN if 0 < len(self.crapette) == self.face_down else _top(self.crapette)

    def _flipped(self) -> "Hand":
        return replace(self, face_down=self.face_down - 1) if self._shown() is DOWN else self

    def _turning(self) -> "Hand":
        talon, discard = (self.talon, self.discard) if self.talon else (self.discard[::-1], ())
        return replace(self, talon=talon[:-1], turned=talon[-1], discard=discard)

    def _stopped(self) -> "Hand":
        return replace(self._flipped(), talon=(*self.talon, *filter(None, [self.turned])), turned=None)


@dataclass(frozen=True, kw_only=True)
class Deal:
    hands: tuple[Hand, Hand]
    rows: tuple[Cards, ...]
    centre: Cards = ()  # the top of each pile
    mover: int = 0  # a seat: 0 or 1
    rules: HouseRules = STANDARD

    @staticmethod
    def shuffled(seed: int | str, rules: HouseRules = STANDARD) -> "Deal":
        """The same seed always gives the same deal. The lower crapette card starts."""
        random = Random(seed).random  # the one method whose sequence Python promises to keep
        decks = [tuple(sorted(Card.deck(), key=lambda _card: random())) for _seat in range(2)]
        first, second = (Hand(crapette=deck[:13], face_down=12, talon=deck[17:]) for deck in decks)
        rows = tuple((card,) for deck in decks for card in deck[13:17])
        mover = int(second.crapette[-1].rank < first.crapette[-1].rank)
        return Deal(hands=(first, second), rows=rows, mover=mover, rules=rules)

    @property
    def position(self) -> Position:
        own, other = self.hands[self.mover], self.hands[1 - self.mover]
        return Position(
            crapette=own._shown(),
            turned=own.turned,
            discard=_top(own.discard),
            talon=bool(own.talon),
            opponent_crapette=other._shown(),
            opponent_discard=_top(other.discard),
            rows=tuple(map(_top, self.rows)),
            centre=self.centre,
            centre_complete=True,
        )

    @property
    def winner(self) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if not hand.cards), None)

    def play(self, move: Move) -> "Deal":
        """Make a move that nobody calls. A fault stands; an illegal move raises `IllegalMove`."""
        position = self._playing()
        if (ruling := rule_on(position, move, self.rules)).verdict is Verdict.ILLEGAL:
            raise IllegalMove(ruling)
        own, deal = self.hands[self.mover], self
        if isinstance(move, Play) and isinstance(card := position[move.source], Card):
            deal = self._taking(move.source)._putting(card, move.target)
        elif move is not Action.PASS:
            deal = self._with(self.mover, own._flipped() if move is Action.FLIP else own._turning())
        return replace(deal, mover=1 - self.mover) if ends_turn(move) else deal

    def call(self, move: Move) -> "Deal":
        """The mover makes a move, and the opponent calls « Crapette ! », rightly or not."""
        if rule_on(self._playing(), move, self.rules).verdict is Verdict.LEGAL:
            return self.play(move)
        return replace(self._with(self.mover, self.hands[self.mover]._stopped()), mover=1 - self.mover)

    def _playing(self) -> Position:
        if self.winner is not None:
            raise IllegalMove(None)
        return self.position

    def _with(self, seat: int, hand: Hand) -> "Deal":
        return replace(self, hands=(self.hands[0], hand) if seat else (hand, self.hands[1]))

    def _cards(self, pile: Pile) -> Cards:
        if pile in ROWS:
            return self.rows[ROWS.index(pile)]
        hand = self.hands[self._owner(pile)]
        return hand.crapette if pile.endswith("crapette") else hand.discard

    def _owner(self, pile: Pile) -> int:
        return 1 - self.mover if pile.startswith("opponent") else self.mover

    def _setting(self, pile: Pile, cards: Cards) -> "Deal":
        if pile in ROWS:
            index = ROWS.index(pile)
            return replace(self, rows=(*self.rows[:index], cards, *self.rows[index + 1 :]))
        hand = self.hands[seat := self._owner(pile)]
        changed = replace(hand, crapette=cards) if pile.endswith("crapette") else replace(hand, discard=cards)
        return self._with(seat, changed)

    def _taking(self, pile: Pile) -> "Deal":
        if pile is Pile.TURNED:
            return self._with(self.mover, replace(self.hands[self.mover], turned=None))
        return self._setting(pile, self._cards(pile)[:-1])

    def _putting(self, card: Card, pile: Pile) -> "Deal":
        if pile is Pile.CENTRE:
            return replace(self, centre=grown(self.centre, card))
        return self._setting(pile, (*self._cards(pile), card))
