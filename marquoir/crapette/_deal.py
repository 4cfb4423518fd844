"""A whole round, with the cards that nobody can see."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from random import Random

from marquoir.crapette._aftermath import after_call
from marquoir.crapette._cards import DOWN, Card, Top
from marquoir.crapette._errors import CrapetteError
from marquoir.crapette._house import STANDARD, Customs, HouseRules
from marquoir.crapette._moves import ROWS, Action, Move, Pile, Play, ends_turn
from marquoir.crapette._placing import centre_with
from marquoir.crapette._position import Position
from marquoir.crapette._ruling import Ruling, Verdict
from marquoir.crapette._verdicts import rule_on
from marquoir.crapette.shuffling import shuffled

Cards = tuple[Card, ...]  # the last one is on top

_ROWS_EACH = 4


class IllegalMove(CrapetteError):
    """The move cannot be played; `ruling` says why. None means that the round is over."""

    def __init__(self, ruling: Ruling | None) -> None:
        super().__init__(f"illegal move: {ruling.reason}" if ruling else "the round is over")
        self.ruling = ruling


class Seat(IntEnum):
    """One of the two players. It is the number 0 or 1 wherever one is expected, and prints as such."""

    FIRST = 0
    SECOND = 1

    def __repr__(self) -> str:
        return str(self.value)

    @property
    def other(self) -> "Seat":
        return Seat.SECOND if self is Seat.FIRST else Seat.FIRST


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
        turned = (self.turned,) if self.turned else ()
        return (*self.crapette, *self.talon, *turned, *self.discard)

    @property
    def _crapette_top(self) -> Top:
        return DOWN if 0 < len(self.crapette) == self.face_down else _top(self.crapette)

    def _flip(self) -> "Hand":
        return replace(self, face_down=self.face_down - 1)

    def _turn(self) -> "Hand":
        if not self.talon:
            return replace(self, talon=self.discard[::-1], discard=())._turn()
        return replace(self, talon=self.talon[:-1], turned=self.talon[-1])

    def _give_up_turned_card(self, pile: Pile) -> "Hand":
        """After a right call. With no turned card in hand, the call was on turning one."""
        if self.turned is None:
            return self if pile is Pile.TALON else self._turn()._give_up_turned_card(pile)
        if pile is Pile.TALON:
            return replace(self, talon=(*self.talon, self.turned), turned=None)
        return replace(self, discard=(*self.discard, self.turned), turned=None)


@dataclass(frozen=True, kw_only=True)
class Deal:
    hands: tuple[Hand, Hand]
    rows: tuple[Cards, ...]
    centre: Cards = ()  # the top of each pile
    mover: Seat = Seat.FIRST  # 0 and 1 will do
    rules: HouseRules = STANDARD
    customs: Customs = field(default_factory=Customs)
    opponent_loses_turn: bool = False  # the price of a wrong call, not yet paid

    def __post_init__(self) -> None:
        object.__setattr__(self, "mover", Seat(self.mover))

    @staticmethod
    def shuffled(seed: int | str, rules: HouseRules = STANDARD, customs: Customs | None = None) -> "Deal":
        """The same seed always gives the same deal.

        Without `customs`, the lower crapette card starts, and the first seat on a tie.
        """
        random = Random(seed)
        decks = [shuffled(Card.deck(), random) for _seat in Seat]
        size = (customs or Customs()).crapette_size
        first, second = (
            Hand(crapette=deck[:size], face_down=size - 1, talon=deck[size + _ROWS_EACH :]) for deck in decks
        )
        rows = tuple((card,) for deck in decks for card in deck[size : size + _ROWS_EACH])
        face_up = [deck[size - 1 : size + _ROWS_EACH] for deck in decks]
        mover = _starter(face_up[0], face_up[1], customs)
        return Deal(hands=(first, second), rows=rows, mover=mover, rules=rules, customs=customs or Customs())

    @property
    def position(self) -> Position:
        own, other = self.hands[self.mover], self.hands[self.mover.other]
        return Position(
            crapette=own._crapette_top,
            turned=own.turned,
            discard=_top(own.discard),
            talon=bool(own.talon),
            opponent_crapette=other._crapette_top,
            opponent_discard=_top(other.discard),
            opponent_talon=bool(other.talon),
            rows=tuple(map(_top, self.rows)),
            centre=self.centre,
            centre_complete=True,
        )

    @property
    def winner(self) -> Seat | None:
        return next((seat for seat in Seat if not self.hands[seat].cards), None)

    def play(self, move: Move) -> "Deal":
        """Make a move that nobody calls. A fault stands; an illegal move raises `IllegalMove`."""
        ruling = self._rule_on(move)
        if ruling.verdict is Verdict.ILLEGAL:
            raise IllegalMove(ruling)
        return self._after(move)

    def call(self, move: Move, customs: Customs | None = None, *, can_dig: bool = False) -> "Deal":
        """The mover makes a move, and the opponent calls « Crapette ! », rightly or not.

        What follows is as `customs` say, or else as those of the deal. `can_dig` is as for `judge`.
        """
        upheld = self._rule_on(move, can_dig=can_dig).verdict is not Verdict.LEGAL
        aftermath = after_call(self.position, move, customs or self.customs, upheld=upheld)
        if not upheld:
            loses_turn = self.opponent_loses_turn or aftermath.caller_loses_turn
            return replace(self, opponent_loses_turn=loses_turn)._after(move)
        hand = self.hands[self.mover]
        if aftermath.crapette_flipped:
            hand = hand._flip()
        if aftermath.turned_card_to:
            hand = hand._give_up_turned_card(aftermath.turned_card_to)
        return self._with_hand(self.mover, hand)._end_turn()

    def _rule_on(self, move: Move, *, can_dig: bool = False) -> Ruling:
        if self.winner is not None:
            raise IllegalMove(None)
        return rule_on(self.position, move, self.rules, can_dig=can_dig)

    def _after(self, move: Move) -> "Deal":
        """Make a move that is not illegal."""
        if move is Action.FLIP:
            return self._with_hand(self.mover, self.hands[self.mover]._flip())
        if move is Action.TURN:
            return self._with_hand(self.mover, self.hands[self.mover]._turn())
        deal = self._after_playing(move) if isinstance(move, Play) else self
        return deal._end_turn() if ends_turn(move) else deal

    def _after_playing(self, play: Play) -> "Deal":
        *left, card = self._cards(play.source)
        deal = self._with_cards(play.source, tuple(left))
        if play.target is Pile.CENTRE:
            return replace(deal, centre=centre_with(deal.centre, card))
        return deal._with_cards(play.target, (*deal._cards(play.target), card))

    def _owner(self, pile: Pile) -> Seat:
        return self.mover.other if pile.is_opponents else self.mover

    def _cards(self, pile: Pile) -> Cards:
        if pile.is_row:
            return self.rows[ROWS.index(pile)]
        hand = self.hands[self._owner(pile)]
        if pile is Pile.TURNED:
            return (hand.turned,) if hand.turned else ()
        return hand.crapette if pile.is_crapette else hand.discard

    def _with_cards(self, pile: Pile, cards: Cards) -> "Deal":
        if pile.is_row:
            index = ROWS.index(pile)
            return replace(self, rows=(*self.rows[:index], cards, *self.rows[index + 1 :]))
        owner = self._owner(pile)
        if pile is Pile.TURNED:
            return self._with_hand(owner, replace(self.hands[owner], turned=_top(cards)))
        if pile.is_crapette:
            return self._with_hand(owner, replace(self.hands[owner], crapette=cards))
        return self._with_hand(owner, replace(self.hands[owner], discard=cards))

    def _with_hand(self, seat: Seat, hand: Hand) -> "Deal":
        first, second = self.hands
        return replace(self, hands=(hand, second) if seat is Seat.FIRST else (first, hand))

    def _end_turn(self) -> "Deal":
        if self.opponent_loses_turn:
            return replace(self, opponent_loses_turn=False)
        return replace(self, mover=self.mover.other)


def _starter(first: Cards, second: Cards, customs: Customs | None) -> Seat:
    """Who starts, from each player's face-up cards: the crapette's, then the rows' to break a tie."""
    if customs is None:
        return Seat.SECOND if second[0].rank < first[0].rank else Seat.FIRST
    first_ranks, second_ranks = [card.rank for card in first], [card.rank for card in second]
    if customs.who_starts == "lower":
        return Seat.SECOND if second_ranks < first_ranks else Seat.FIRST
    return Seat.SECOND if second_ranks > first_ranks else Seat.FIRST
