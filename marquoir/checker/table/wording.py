"""The questions and announcements of the table screen."""

from typing import NamedTuple

from marquoir.cards.names import capitalised, card_in_sentence, card_text, pile_name, suit_name
from marquoir.checker.explain import Judged, card_names
from marquoir.checker.table.entering import asked_suit
from marquoir.checker.table.keys import Command, Key
from marquoir.checker.table.state import TableState
from marquoir.common.i18n import _, pgettext
from marquoir.crapette import UNKNOWN, Action, Card, Move, Pile, Play, Position, Verdict
from marquoir.crapette.outlook import Outlook
from marquoir.crapette.taking_back import MadeMove


class Status(NamedTuple):
    kind: str  # "owed", "free", "unsure", "won" or "wrong"
    text: str


def status(outlook: Outlook) -> Status:
    if outlook.round_won:
        return Status("won", _("No cards left: the round is won!"))
    if outlook.round_lost:
        return Status("won", _("The opponent has no cards left, and wins the round!"))
    if not outlook.owed:
        if outlook.certain:
            return Status("free", _("Nothing is compulsory."))
        return Status("unsure", _("Nothing to play so far. Some piles are still missing."))
    duty = _duty(outlook.position, outlook.owed[0])
    return Status("owed", capitalised(duty) if outlook.certain else _("So far: %(duty)s", duty=duty))


def _duty(position: Position, move: Move) -> str:
    if not isinstance(move, Play):
        return _("The next crapette card must be flipped.")
    if move.target is Pile.CENTRE:
        return _("%(card)s (%(source)s) must go to the centre.", **card_names(position, move))
    return _("%(card)s (%(source)s) must be played: it goes on %(onto)s.", **card_names(position, move))


def one_too_many(card: Card) -> Status:
    return Status(
        "wrong", _("Three times %(card)s, with only two decks: check the marked piles.", card=card_text(card))
    )


def ask_top(state: TableState, pile: Pile) -> str:
    if pile is Pile.CRAPETTE:
        return _("Crapette of the player to move?")
    if pile is Pile.TURNED:
        return _("Is a turned card waiting?")
    if pile is Pile.TALON:
        return _("Does the stock have cards?")
    if pile is Pile.CENTRE and (suit := asked_suit(state)):
        if any(card.suit is suit for card in state.position.centre):
            return _("Centre, %(suit)s: a second pile?", suit=suit_name(suit))
        return _("Centre, %(suit)s: the top card?", suit=suit_name(suit))
    name = capitalised(pile_name(pile))
    return _("%(pile)s: the end card?", pile=name) if pile.is_row else _("%(pile)s: the top card?", pile=name)


def ask_move(state: TableState) -> str:
    if state.pile is None:
        return _("Tap the card that was just played") if state.made else _("Tap the card to move")
    top = state.centre_card or state.position[state.pile]
    card = card_in_sentence(top) if isinstance(top, Card) else _("that card")
    return (
        _("Where did %(card)s come from?", card=card)
        if state.made
        else _("Where does %(card)s go?", card=card)
    )


def actions(state: TableState) -> dict[Key, str]:
    """The moves that take one tap."""
    if state.made:
        return {
            Action.TURN: pgettext("the move just made", "Turned a card"),
            Command.DISCARD_TURNED: pgettext("the move just made", "Discarded the turned card"),
            Action.FLIP: pgettext("the move just made", "Flipped the crapette"),
            Action.PASS: pgettext("the move just made", "Passed"),
        }
    turn = _("Turn a second card") if isinstance(state.position.turned, Card) else _("Turn a card")
    labels: dict[Key, str] = {Action.TURN: turn}
    if state.position.turned is not None:
        labels[Command.DISCARD_TURNED] = _("Discard the turned card")
    return {**labels, Action.FLIP: _("Flip the crapette"), Action.PASS: _("Pass")}


def ask_before(state: TableState, pile: Pile) -> str:
    if isinstance(state.move, Play) and pile is state.move.source:
        return _("Which card is it?")
    return ask_top(state, pile)


def ask_hidden(made: MadeMove) -> str:
    if made.move is Action.TURN:
        return _("Was another card already turned?")
    if made.move is Action.FLIP:
        return _("What did the crapette show before?")
    return _(
        "What lies just under %(card)s?", card=card_in_sentence(made.card) if made.card else _("that card")
    )


def ask_centre_ends_with(card: Card) -> str:
    return _("Did a centre pile end with %(card)s?", card=card_in_sentence(card))


def headline(verdict: Verdict) -> str:
    return {
        Verdict.LEGAL: _("This move is allowed"),
        Verdict.FAULT: _("There is a crapette!"),
        Verdict.ILLEGAL: _("This move is not allowed"),
    }[verdict]


def victory(judged: Judged, no_card_left: bool) -> str | None:
    """`no_card_left` is what the table showed, if it was entered after the move."""
    if judged.ruling.verdict is not Verdict.LEGAL:
        return None
    cards_left = Outlook(judged.position, judged.rules).cards_left_after(judged.move)
    if no_card_left or cards_left is False:
        return _("That was the last card: the round is won!")
    return _("If that was the last card, the round is won!") if cards_left is UNKNOWN else None
