"""What follows a call of « Crapette ! »."""

from dataclasses import dataclass

from marquoir.crapette._cards import DOWN, UNKNOWN, Card
from marquoir.crapette._house import Customs
from marquoir.crapette._moves import Action, Move, Pile, Play, ends_turn
from marquoir.crapette._position import Position


@dataclass(frozen=True, kw_only=True)
class Aftermath:
    upheld: bool
    turn_ends: bool  # the mover's
    back_to: Pile | None = None  # where the card that was moved returns, unless it is the turned card
    extra_card_goes_back: bool = False  # one turned or flipped while another still had to be played
    turned_card_to: Pile | None = None  # the stock or the discard pile
    turned_card_in_doubt: bool = False  # nobody has said whether there is a turned card
    crapette_flipped: bool = False
    caller_loses_turn: bool = False

    @property
    def caller_plays(self) -> bool:
        return self.turn_ends and not self.caller_loses_turn


def after_call(position: Position, move: Move, customs: Customs, *, upheld: bool) -> Aftermath:
    """What the players do after a call on `move`. `position` is the table before that move."""
    if not upheld:
        penalty = customs.wrong_call == "loses_turn"
        return Aftermath(upheld=False, turn_ends=ends_turn(move), caller_loses_turn=penalty)
    source = move.source if isinstance(move, Play) else None
    just_turned = move is Action.TURN and bool(position.talon or position.discard)
    second_turn = just_turned and isinstance(position.turned, Card)
    second_flip = move is Action.FLIP and isinstance(position.crapette, Card)
    turned_card_to = Pile.TALON if customs.turned_after_call == "stock" else Pile.DISCARD
    return Aftermath(
        upheld=True,
        turn_ends=True,
        back_to=None if source is Pile.TURNED else source,
        extra_card_goes_back=second_turn or second_flip,
        turned_card_to=turned_card_to if position.turned or just_turned else None,
        turned_card_in_doubt=position.turned is UNKNOWN and not just_turned and source is not Pile.TURNED,
        crapette_flipped=position.crapette is DOWN,
    )
