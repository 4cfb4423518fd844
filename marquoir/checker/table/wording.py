"""The questions and announcements of the table screen."""

from typing import NamedTuple

from marquoir.cards.names import capitalised, card_text, pile_name, short_label, suit_name, top_in_sentence
from marquoir.checker.explain import Judged, card_names
from marquoir.checker.table.entering import asked_suit
from marquoir.checker.table.keys import Command, Key
from marquoir.checker.table.state import TableState
from marquoir.common.i18n import _, pgettext
from marquoir.crapette import UNKNOWN, Action, Card, Move, Pile, Play, Position, Verdict, ends_turn
from marquoir.crapette.partial_table import PartialTable


class Names(NamedTuple):
    mover: str
    opponent: str


class Status(NamedTuple):
    kind: str  # "owed", "free", "unsure", "won" or "wrong"
    text: str


def status(table: PartialTable, names: Names | None) -> Status:
    if card := table.position.surplus():
        text = _("Three times %(card)s, with only two decks: check the marked piles.", card=card_text(card))
        return Status("wrong", text)
    if table.round_won or table.round_lost:
        return Status("won", _winner(table, names))
    if table.owed:
        duty = _duty(table.position, table.owed[0])
        return Status("owed", capitalised(duty) if table.certain else _("So far: %(duty)s", duty=duty))
    if not table.certain:
        return Status("unsure", _("Nothing to play so far. Some piles are still missing."))
    if table.rules.must_dig:
        return Status("unsure", _("Nothing is compulsory, unless a covered card can be dug out."))
    return Status("free", _("Nothing is compulsory."))


def _winner(table: PartialTable, names: Names | None) -> str:
    if names:
        winner = names.mover if table.round_won else names.opponent
        return _("%(name)s has no cards left, and wins the round!", name=winner)
    if table.round_won:
        return _("No cards left: the round is won!")
    return _("The opponent has no cards left, and wins the round!")


def _duty(position: Position, move: Move) -> str:
    if not isinstance(move, Play):
        return _("The next crapette card must be flipped.")
    words = {**card_names(position, move), "card": top_in_sentence(position[move.source])}
    if move.target is Pile.CENTRE:
        return _("%(card)s (%(source)s) must go to the centre.", **words)
    return _("%(card)s (%(source)s) must be played: it goes on %(onto)s.", **words)


def ask_top(state: TableState, pile: Pile, names: Names | None) -> str:
    if pile is Pile.TURNED:
        return _("Which card is turned?")
    if pile is Pile.TALON:
        return _("Does the stock have cards?")
    if pile is Pile.CENTRE and (suit := asked_suit(state)):
        if any(card.suit is suit for card in state.position.centre):
            return _("Centre, %(suit)s: a second pile?", suit=suit_name(suit))
        return _("Centre, %(suit)s: the top card?", suit=suit_name(suit))
    name = capitalised(_owned_pile_name(pile, names))
    return _("%(pile)s: the end card?", pile=name) if pile.is_row else _("%(pile)s: the top card?", pile=name)


def _owned_pile_name(pile: Pile, names: Names | None) -> str:
    if names is None or pile.is_row or pile is Pile.CENTRE:
        return pile_name(pile)
    return f"{short_label(pile)} ({names.opponent if pile.is_opponents else names.mover})"


def ask_move(state: TableState) -> str:
    if state.chosen is None:
        return _("Tap the card that was just played") if state.move_is_made else _("Tap the card to move")
    card = top_in_sentence(state.centre_top or state.position[state.chosen.pile])
    if state.move_is_made:
        return _("Where did %(card)s come from?", card=card)
    return _("Where does %(card)s go?", card=card)


def whose_move(state: TableState, names: Names | None) -> str:
    if names and state.move_is_made:
        return _("%(mover)s has just played. If it was %(opponent)s, swap sides.", **names._asdict())
    if names:
        return _("%(name)s to play.", name=names.mover)
    if state.move_is_made:
        return _("This is the table after the move. Whoever made it sits at the bottom.")
    return _("This is the table before the move.")


def actions(state: TableState) -> dict[Key, str]:
    """The moves that take one tap."""
    if state.move_is_made:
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


def ask_covered(state: TableState) -> str:
    if not state.move_is_made:
        return _("Which card is on that centre pile?")
    if state.move is Action.TURN:
        return _("Was another card already turned?")
    if state.move is Action.FLIP:
        return _("What did the crapette show before?")
    return _("What lies just under %(card)s?", card=top_in_sentence(state.made_move.card))


def ask_needed(state: TableState, pile: Pile, names: Names | None) -> str:
    if isinstance(state.move, Play) and pile is state.move.source:
        return _("Which card is it?")
    return ask_top(state, pile, names)


def headline(judged: Judged, names: Names | None) -> str:
    verdict = judged.ruling.verdict
    if judged.ruling.digging_in_doubt:
        return _("Allowed, unless a card could be dug out")
    if names is None:
        return {
            Verdict.LEGAL: _("This move is allowed"),
            Verdict.FAULT: _("There is a crapette!"),
            Verdict.ILLEGAL: _("This move is not allowed"),
        }[verdict]
    return {
        Verdict.LEGAL: _("%(name)s may make this move", name=names.mover),
        Verdict.FAULT: _("Crapette! %(name)s is at fault", name=names.mover),
        Verdict.ILLEGAL: _("%(name)s may not make this move", name=names.mover),
    }[verdict]


def play_label(state: TableState, move: Move, names: Names | None) -> str | None:
    """For the button that carries a legal move out. A move that the table shows may only end the turn."""
    if not state.move_is_made:
        return _("Play this move")
    if not ends_turn(move):
        return None
    return _("Hand over to %(name)s", name=names.opponent) if names else _("Hand the turn over")


def victory(state: TableState, judged: Judged) -> str | None:
    if judged.ruling.verdict is not Verdict.LEGAL:
        return None
    cards_left = PartialTable(judged.position).cards_left_after(judged.move)
    if cards_left is False or (state.as_entered and PartialTable(state.as_entered).round_won):
        return _("That was the last card: the round is won!")
    return _("If that was the last card, the round is won!") if cards_left is UNKNOWN else None
