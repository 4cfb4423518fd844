"""What the table screen shows in each state: a template, and the values that it needs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from marquoir.checker import consequences
from marquoir.checker.explain import Judged, describe
from marquoir.checker.table import choosing, entering, judging, wording
from marquoir.checker.table.board import Buttons, card_keys
from marquoir.checker.table.keys import Command, PileKey
from marquoir.checker.table.state import TablePage, TableState
from marquoir.checker.table.wording import Names
from marquoir.common.i18n import _, pgettext
from marquoir.crapette import Card, Move, Pile, Play, Suit, Verdict


class TableScreen(NamedTuple):
    template: str
    title: str
    values: dict[str, object]


class Keypad(NamedTuple):
    words: dict[Command, str]  # the keys that are not cards, but for "back"
    suit: Suit | None = None  # whose cards show first; None for a question that no card answers
    unplaced: tuple[Card, ...] = ()

    def cards(self) -> Markup:
        return card_keys()


def screen_for(state: TableState, players: tuple[str, str] | None) -> TableScreen:
    """`players` are the names of the state's match, for a phone that may see it."""
    names = None
    if players and state.mover is not None:
        names = Names(players[state.mover], players[state.mover.other])
    elif players and state.page is TablePage.ENTERING:
        return _whose_side(state, players)
    screen = _named_screen(state, names)
    return screen._replace(values={**screen.values, "names": names})


def _named_screen(state: TableState, names: Names | None) -> TableScreen:
    if state.page is TablePage.ENTERING:
        return _entering(state, names)
    if state.page is TablePage.CHOOSING_MOVE:
        pile = choosing.covered_pile(state)
        return _covered_card(state, pile) if pile else _choosing(state, names)
    outcome = judging.outcome(state)
    if isinstance(outcome, Judged):
        return _verdict(state, outcome, names)
    return _needed_pile(state, outcome, names)


def _whose_side(state: TableState, players: tuple[str, str]) -> TableScreen:
    answers = dict(zip((Command.FIRST_PLAYER, Command.SECOND_PLAYER), players, strict=True))
    values = {"buttons": Buttons(state.position, {}), "answers": answers}
    return TableScreen("whose_side", _("The whole table"), values)


def _entering(state: TableState, names: Names | None) -> TableScreen:
    table, pile = state.table, entering.asked_pile(state)
    status = wording.status(table, names)
    marks = _doubtful_marks(state) | _status_marks(state)
    values: dict[str, object] = {"status": status, "question": _("Tap a pile to change it")}
    if pile:
        chosen = state.chosen or PileKey(pile)
        marks[chosen] = f"chosen {marks.get(chosen, '')}".strip()
        values["keypad"] = _keypad(state, pile, may_skip=True)
        values["question"] = wording.ask_top(state, pile, names)
    elif status.kind not in ("wrong", "won"):
        values["owed"] = _move_links(state, table.owed)
        values["optional"] = _move_links(state, table.optional)
    values["buttons"] = Buttons(state.position, marks, lambda _key: True, _centre_suit(state, pile))
    if state.move:
        values["judge_url"] = replace(state, page=TablePage.VERDICT, chosen=None).url()
    return TableScreen("entering", _("The whole table"), values)


def _doubtful_marks(state: TableState) -> dict[PileKey, str]:
    return {PileKey(pile): "doubtful" for pile in state.doubtful}


def _status_marks(state: TableState) -> dict[PileKey, str]:
    """The piles that hold a third copy of a card, or else those that must be played from."""
    if card := state.position.surplus():
        holders = state.table.holders_of(card)
        return {PileKey(pile, top if pile is Pile.CENTRE else None): "wrong" for pile, top in holders}
    sources = (move.source if isinstance(move, Play) else Pile.CRAPETTE for move in state.table.owed)
    return {PileKey(pile): "owed" for pile in sources}


def _move_links(state: TableState, moves: Iterable[Move]) -> dict[str, str]:
    """Each move's verdict, by its wording. Two empty rows make one line."""
    table, links = state.back_at_table(), dict[str, str]()
    for move in moves:
        links.setdefault(
            describe(state.position, move), replace(table, page=TablePage.VERDICT, move=move).url()
        )
    return links


def _keypad(state: TableState, pile: Pile, may_skip: bool) -> Keypad:
    suit, words = _centre_suit(state, pile), _words_for_no_card(pile)
    if pile is Pile.CENTRE and state.centre_top not in state.position.centre:
        words = {Command.SUIT_DONE: pgettext("after a suit’s symbol", "done")} if suit else {}
        words[Command.CENTRE_DONE] = _("Centre done")
    if may_skip:
        words[Command.SKIP] = pgettext("leave a pile out", "Skip")
    return Keypad(words, None if pile is Pile.TALON else suit or state.suit, state.unplaced)


def _words_for_no_card(pile: Pile) -> dict[Command, str]:
    if pile is Pile.TALON:
        return {Command.FACE_DOWN: _("It has cards"), Command.EMPTY: _("Empty")}
    if pile.is_crapette:
        return {Command.EMPTY: _("Empty"), Command.FACE_DOWN: _("Face down")}
    return {Command.EMPTY: pgettext("no card", "None") if pile is Pile.TURNED else _("Empty")}


def _centre_suit(state: TableState, pile: Pile | None) -> Suit | None:
    return entering.asked_suit(state) if pile is Pile.CENTRE else None


def _choosing(state: TableState, names: Names | None) -> TableScreen:
    marks = _doubtful_marks(state) | ({state.chosen: "chosen"} if state.chosen else {})
    values = {
        "buttons": Buttons(
            state.position, marks, lambda key: isinstance(key, PileKey) and choosing.can_tap(state, key)
        ),
        "hint": wording.whose_move(state, names),
        "actions": {} if state.chosen else wording.actions(state),
    }
    return TableScreen("choosing", wording.ask_move(state), values)


def _covered_card(state: TableState, pile: Pile) -> TableScreen:
    chosen = PileKey(pile, state.centre_top if pile is Pile.CENTRE else None)
    values = {
        "buttons": Buttons(state.position, {chosen: "chosen"}),
        "hint": _("One question before the verdict."),
        "keypad": Keypad(_words_for_no_card(pile), state.suit),
    }
    return TableScreen("question", wording.ask_covered(state), values)


def _needed_pile(state: TableState, needed: judging.PileNeeded, names: Names | None) -> TableScreen:
    pile = needed.pile
    values = {
        "buttons": Buttons(state.position, {PileKey(pile): "chosen"}, asked_suit=_centre_suit(state, pile)),
        "hint": _("Answer for the table as it was before the move."),
        "keypad": _keypad(state, pile, needed.may_skip),
    }
    return TableScreen("question", wording.ask_needed(state, pile, names), values)


def _verdict(state: TableState, judged: Judged, names: Names | None) -> TableScreen:
    drawing, doubts = judged.drawing, judged.ruling.doubts
    values: dict[str, object] = {
        "judged": judged,
        "drawing": drawing.with_opponent(names.opponent) if names else drawing,
        "victory": wording.victory(state, judged),
        "doubts_url": replace(state, doubtful=doubts).url() if doubts else None,
    }
    if judged.ruling.verdict is Verdict.LEGAL:
        values["play_label"] = wording.play_label(state, judged.move, names)
    else:
        values["after_a_call"] = consequences.lines(judged.position, judged.move, state.rules.customs)
    return TableScreen("verdict", wording.headline(judged, names), values)
