"""A ruling, put into words."""

from dataclasses import dataclass

from babel.lists import format_list

from marquoir.cards.names import capitalised, card_in_sentence, pile_name
from marquoir.cards.table import Drawing, draw_move
from marquoir.checker import fits
from marquoir.checker.piles import landing
from marquoir.common.i18n import N_, _, language
from marquoir.crapette import (
    DISCARDING,
    ROWS,
    Action,
    Card,
    Cause,
    HouseRules,
    Move,
    Pile,
    Play,
    Position,
    Reason,
    Ruling,
    Verdict,
    judge,
)
from marquoir.house import wording

_ALLOWED: dict[Move, str] = {
    Action.FLIP: N_("Flipping the crapette is always allowed."),
    Action.TURN: N_("A card may be turned: nothing has to be played first."),
    Action.PASS: N_("The player may pass: there is no card to turn, and none has to be played."),
    DISCARDING: N_("%(card)s may go on the discard pile, which ends the turn."),
}
_ILLEGAL = {
    Cause.NOTHING_TO_FLIP: N_("There is nothing to flip: the crapette is not face down."),
    Cause.NOTHING_TO_TURN: N_("There is nothing to turn: the stock and the discard pile are both empty."),
    Cause.TURNED_CARD_WAITS: N_("%(turned)s must be played or discarded first."),
    Cause.ABLE_TO_TURN: N_("A player who still has a card to turn may not pass."),
    Cause.FROM_EMPTY: N_("There is no card to take there (%(source)s)."),
    Cause.FROM_FACE_DOWN: N_("A face-down card cannot be played: it must be turned face up first."),
    Cause.FROM_CENTRE: N_("A card in the centre stays there for good."),
    Cause.FROM_OPPONENT: N_("%(card)s belongs to the opponent, whose cards may never be taken."),
    Cause.FROM_OWN_DISCARD: N_("%(card)s is on the player’s own discard pile, which is out of play."),
    Cause.ONTO_ITSELF: N_("%(card)s cannot go on the pile it came from."),
    Cause.ONTO_OWN_PILE: N_("%(card)s cannot go on the player’s own crapette, stock or turned card."),
    Cause.ONTO_OWN_DISCARD: N_("%(card)s cannot be discarded: only the turned card can."),
    Cause.NO_CENTRE_PILE: N_("%(card)s cannot go to the centre: no pile there ends with %(onto)s."),
}
_FAULTS = {
    Reason.CRAPETTE_TO_CENTRE_FIRST: N_("%(card)s had to go to the centre first, as it is on the crapette."),
    Reason.MISSED_CENTRE: N_("%(card)s had to go to the centre first, on %(onto)s."),
    Reason.CRAPETTE_FACE_DOWN: N_("The next crapette card had to be flipped first."),
    Reason.CRAPETTE_PLAYABLE: N_("%(card)s had to be played first, from the crapette onto %(onto)s."),
    Reason.TURNED_PLAYABLE: N_("%(card)s had to be played onto %(onto)s, not discarded."),
}
_MISSED_ACE = N_("%(card)s had to go to the centre first: an Ace starts a pile there.")


def _names(position: Position, move: Move) -> dict[str, str]:
    def card(pile: Pile) -> str:
        return card_in_sentence(top) if isinstance(top := position[pile], Card) else _("that card")

    names = {"turned": card(Pile.TURNED)}
    if isinstance(move, Play):
        onto = landing(position, move)[1]
        under = card_in_sentence(onto) if isinstance(onto, Card) else _("an empty row")
        names |= {"card": card(move.source), "source": pile_name(move.source), "onto": under}
    return names


def describe(position: Position, move: Move) -> str:
    """A move as an instruction, with no hint of its verdict."""
    if isinstance(move, Action):
        return {
            Action.FLIP: _("Flip the next crapette card"),
            Action.TURN: _("Turn a card from the stock"),
            Action.PASS: _("Pass"),
        }[move]
    names = _names(position, move)
    if move == DISCARDING:
        return _("Discard %(card)s", **names)
    if move.target is Pile.CENTRE:
        return _("Play %(card)s to the centre", **names)
    if move.target in ROWS:
        return _("Play %(card)s onto %(onto)s", **names)
    return _("Load %(card)s onto %(onto)s, on the opponent’s side", **names)


@dataclass(frozen=True)
class Judged:
    position: Position
    move: Move
    rules: HouseRules
    ruling: Ruling

    @staticmethod
    def of(position: Position, move: Move, rules: HouseRules) -> "Judged":
        return Judged(position, move, rules, judge(position, move, rules))

    @property
    def message(self) -> str:
        position, move, ruling = self.position, self.move, self.ruling
        if ruling.reason in _FAULTS:
            move = ruling.required[0]
            starts = isinstance(move, Play) and landing(position, move)[1] is None
            text = _MISSED_ACE if starts and ruling.reason is Reason.MISSED_CENTRE else _FAULTS[ruling.reason]
        elif ruling.cause in _ILLEGAL:
            text = _ILLEGAL[ruling.cause]
        elif isinstance(move, Action) or move == DISCARDING:
            text = _ALLOWED[move]
        elif isinstance(card := position[move.source], Card):
            return fits.explain(card, *landing(position, move))
        else:  # no card fits that pile, so none had to be entered
            text = fits.MISFITS[ruling.cause or Cause.ONTO_EMPTY]
        return capitalised(_(text, **_names(position, move)))

    @property
    def chapter(self) -> str:
        if self.ruling.verdict is Verdict.FAULT:
            return "priorities"
        return "turn" if isinstance(self.move, Action) or self.move == DISCARDING else "placing"

    @property
    def assumed(self) -> str | None:
        if self.ruling.certain:
            return None
        rows = [pile for pile in self.ruling.doubts if pile in ROWS]
        names = [pile_name(pile) for pile in self.ruling.doubts if pile not in ROWS or len(rows) < 3]
        piles = format_list(names + [_("other rows")] * (len(rows) >= 3), locale=language())
        return _("This assumes that nothing was compulsory on the piles not entered: %(piles)s.", piles=piles)

    @property
    def other_rules(self) -> list[str]:
        switches = self.rules.switches()
        return [wording.switch(key, not switches[key]) for key in self.ruling.depends_on]

    def drawing(self, whole: bool = False) -> Drawing:
        return draw_move(self.position, self.move, self.ruling.required, whole)
