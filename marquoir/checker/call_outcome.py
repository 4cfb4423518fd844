"""What comes of a call: whether it stands, why not, and what the players do next."""

from typing import NamedTuple

from marquoir.cards.names import capitalised, card_in_sentence
from marquoir.checker.explain import Judged
from marquoir.common.i18n import _
from marquoir.crapette import (
    DISCARDING,
    DOWN,
    Action,
    Card,
    Pile,
    Play,
    Verdict,
    ends_turn,
)


class Call(NamedTuple):
    judged: Judged
    message: str

    @property
    def stands(self) -> bool:
        return self.judged.ruling.verdict is not Verdict.LEGAL

    @property
    def consequences(self) -> list[str]:
        position, move = self.judged.position, self.judged.move
        if not self.stands:
            ended = _("That move ended the turn anyway, so the caller plays now.")
            carry_on = _("The player carries on.")
            return [_("Nothing goes back."), ended if ends_turn(move) else carry_on]
        lines = []
        if isinstance(move, Play) and move.source is not Pile.TURNED:
            card = position[move.source]
            lines += (
                [_("%(card)s goes back where it was.", card=card_in_sentence(card))]
                if isinstance(card, Card)
                else []
            )
        if isinstance(position.turned, Card):
            lines.append(
                _("%(card)s goes back face down on top of the stock.", card=card_in_sentence(position.turned))
            )
        elif move is Action.TURN:
            lines.append(_("The turned card goes back face down on top of the stock."))
        elif isinstance(move, Play):
            lines.append(_("If a turned card is waiting, it goes back face down on top of the stock."))
        if position.crapette is DOWN:
            lines.append(_("The next crapette card is flipped."))
        return [*map(capitalised, lines), _("The player’s turn is over: the caller plays now.")]


def why_not_owed(judged: Judged, source: Pile) -> str:
    """Why a card that fits obliged nobody. The referee has already found the move legal."""
    move = judged.move
    if source is Pile.DISCARD and not judged.rules.own_discard_playable:
        return _("A player’s own discards are out of play, so they oblige nobody.")
    if isinstance(move, Play) and move.target is Pile.CENTRE:
        return _("The card went to the centre, and such a move may come before any other.")
    if isinstance(move, Play) and source is move.source and move != DISCARDING:
        return _("Outside the centre, the player chooses where a card goes.")
    if source is Pile.CRAPETTE and isinstance(move, Play):
        if move.source is Pile.TURNED:
            return _("Too late: a call about the crapette is due when the card is turned, not afterwards.")
        return _("The crapette card can wait: it is only compulsory before a card is turned.")
    if source is Pile.TURNED and move != DISCARDING:
        return _("Outside the centre, the player chooses where and when to play the turned card.")
    if source in (Pile.CRAPETTE, Pile.TURNED):
        return _("Under your house rules, that move was optional.")
    return _("That move was optional: from that pile, only a move to the centre is compulsory.")
