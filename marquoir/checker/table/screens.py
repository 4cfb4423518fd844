"""What the table screen shows at each step: a template, and the values that it needs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from marquoir.cards.table import is_whole
from marquoir.checker import consequences
from marquoir.checker.explain import Judged, describe
from marquoir.checker.table import entering, judging, wording
from marquoir.checker.table.board import board, card_keys
from marquoir.checker.table.keys import Command, PileKey
from marquoir.checker.table.state import BLANK, Step, TableState
from marquoir.common.i18n import _, pgettext
from marquoir.crapette import Card, Move, Pile, Play, Suit, Verdict
from marquoir.crapette.outlook import Outlook
from marquoir.house import preference


class Screen(NamedTuple):
    template: str
    title: str
    values: dict[str, object]


class Keypad(NamedTuple):
    words: dict[Command, str]  # the keys that are not cards, but for "back"
    suit: Suit | None = None  # whose cards show first; None for a question that no card answers
    loose: tuple[Card, ...] = ()


def screen_for(state: TableState) -> Screen:
    if state.step is Step.ENTERING:
        return _entering(state)
    if state.step is Step.CHOOSING_MOVE:
        return _under_the_move(state) if state.move else _choosing(state)
    outcome = judging.outcome(state)
    return _verdict(state, outcome) if isinstance(outcome, Judged) else _question(state, outcome)


def _keypad(state: TableState, pile: Pile, may_skip: bool) -> Keypad:
    suit = _centre_suit(state, pile)
    words = {Command.EMPTY: pgettext("no card", "None") if pile is Pile.TURNED else _("Empty")}
    if pile is Pile.TALON:
        words = {Command.FACE_DOWN: _("It has cards"), **words}
    elif pile.is_crapette:
        words[Command.FACE_DOWN] = _("Face down")
    elif pile is Pile.CENTRE and state.centre_card not in state.position.centre:
        words = {Command.SUIT_DONE: pgettext("after a suit’s symbol", "done")} if suit else {}
        words[Command.CENTRE_DONE] = _("Centre done")
    if may_skip:
        words[Command.SKIP] = pgettext("leave a pile out", "Skip")
    return Keypad(words, None if pile is Pile.TALON else suit or state.suit, state.loose)


def _centre_suit(state: TableState, pile: Pile | None) -> Suit | None:
    return entering.asked_suit(state) if pile is Pile.CENTRE else None


def _asking(state: TableState, pile: Pile, may_skip: bool) -> dict[str, object]:
    return {"keypad": _keypad(state, pile, may_skip), "card_keys": card_keys()}


def _doubtful_marks(state: TableState) -> dict[PileKey, str]:
    return {PileKey(pile): "doubtful" for pile in state.doubtful}


def _source_of(move: Move) -> PileKey:
    return PileKey(move.source if isinstance(move, Play) else Pile.CRAPETTE)  # only a flip can be owed


def _entering(state: TableState) -> Screen:
    position, outlook, pile = state.position, state.outlook, entering.asked_pile(state)
    marks = _doubtful_marks(state)
    values: dict[str, object] = {
        "is_blank": position == BLANK and not state.loose,
        "new_table": TableState(rules=state.rules).url(),
        "judge_url": replace(state, step=Step.VERDICT, pile=None).url() if state.move else None,
    }
    if surplus := position.surplus():
        values["status"] = wording.one_too_many(surplus)
        for holder, top in outlook.holders_of(surplus):
            marks[PileKey(holder, top if holder is Pile.CENTRE else None)] = "wrong"
    else:
        values["status"] = wording.status(outlook)
        marks |= {_source_of(move): "owed" for move in outlook.owed}
        if pile is None and not (outlook.round_won or outlook.round_lost):
            values["owed"] = _move_links(state, outlook.owed)
            values["optional"] = _move_links(state, outlook.optional)
    if pile:
        chosen = PileKey(pile, state.centre_card if pile is Pile.CENTRE else None)
        marks[chosen] = f"chosen {marks.get(chosen, '')}".strip()
        values |= _asking(state, pile, may_skip=True)
    values["board"] = board(
        position, marks, lambda _key: True, _centre_suit(state, pile), can_set_opponent_stock=True
    )
    title = wording.ask_top(state, pile) if pile else _("Tap a pile to change it")
    return Screen("entering", title, values)


def _move_links(state: TableState, moves: Iterable[Move]) -> dict[str, str]:
    """Each move's verdict, by its wording. Two empty rows make one line."""
    table = state.back_at_table()
    worded = {describe(state.position, move): move for move in reversed(list(moves))}
    return {
        text: replace(table, step=Step.VERDICT, move=move).url() for text, move in reversed(worded.items())
    }


def _choosing(state: TableState) -> Screen:
    marks = _doubtful_marks(state)
    if state.pile:
        marks[PileKey(state.pile, state.centre_card)] = "chosen"
    values: dict[str, object] = {
        "board": board(state.position, marks, lambda key: judging.can_tap(state, key)),
        "actions": {} if state.pile else wording.actions(state),
    }
    return Screen("choosing", wording.ask_move(state), values)


def _under_the_move(state: TableState) -> Screen:
    made = state.made_move
    assert made.changed_pile is not None
    marks = {
        PileKey(made.changed_pile, state.centre_card if made.changed_pile is Pile.CENTRE else None): "chosen"
    }
    values = {
        "board": board(state.position, marks, lambda _key: False),
        "hint": _("One question before the verdict."),
        **_asking(replace(state, loose=()), made.changed_pile, may_skip=False),
    }
    return Screen("question", wording.ask_hidden(made), values)


def _question(state: TableState, question: judging.AskPile | judging.AskCentre) -> Screen:
    if isinstance(question, judging.AskCentre):
        pile, title = Pile.CENTRE, wording.ask_centre_ends_with(question.card)
        values: dict[str, object] = {"keypad": Keypad({Command.YES: _("Yes"), Command.NO: _("No")})}
    else:
        pile, title = question.pile, wording.ask_before(state, question.pile)
        values = _asking(state, pile, question.may_skip)
    values["board"] = board(state.position, {PileKey(pile): "chosen"}, lambda _key: False)
    values["hint"] = _("Answer for the table as it was before the move.")
    return Screen("question", title, values)


def _verdict(state: TableState, judged: Judged) -> Screen:
    table = state.back_at_table()
    no_card_left = Outlook(state.as_entered).round_won if state.as_entered else False
    values: dict[str, object] = {
        "judged": judged,
        "drawing": judged.drawing(is_whole(state.position)),
        "victory": wording.victory(judged, no_card_left),
        "table_url": table.url(),
        "another_move_url": replace(table, step=Step.CHOOSING_MOVE, made=state.made).url(),
        "doubts_url": replace(state, doubtful=judged.ruling.doubts).url() if judged.ruling.doubts else None,
    }
    if judged.ruling.verdict is not Verdict.LEGAL:
        values["after_a_call"] = consequences.lines(
            judged.position, judged.move, preference.in_force().customs
        )
    return Screen("verdict", wording.headline(judged.ruling.verdict), values)
