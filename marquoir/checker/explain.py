"""A move and its ruling, put into words."""

from dataclasses import dataclass

from babel.lists import format_list

from marquoir.cards.names import capitalised, card_in_sentence, pile_name, top_in_sentence
from marquoir.cards.table import Drawing, draw
from marquoir.checker import fits
from marquoir.common.i18n import N_, _, language
from marquoir.crapette import (
    DISCARDING,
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
)

_ALLOWED: dict[Move, str] = {
    Action.FLIP: N_("Flipping the crapette is always allowed."),
    Action.TURN: N_("A card may be turned: nothing has to be played first."),
    Action.PASS: N_("You may pass: there is no card to turn, and none that has to be played."),
    DISCARDING: N_("%(card)s may go on the discard pile, which ends the turn."),
}
_ILLEGAL = {
    Cause.NOTHING_TO_FLIP: N_("There is nothing to flip: the crapette is not face down."),
    Cause.NOTHING_TO_TURN: N_("There is nothing to turn: the stock and the discard pile are both empty."),
    Cause.TURNED_CARD_WAITS: N_("%(turned)s must be played or discarded first."),
    Cause.ABLE_TO_TURN: N_("You may not pass while you still have a card to turn."),
    Cause.FROM_EMPTY: N_("There is no card to take there (%(source)s)."),
    Cause.FROM_FACE_DOWN: N_("A face-down card cannot be played: it must be turned face up first."),
    Cause.FROM_CENTRE: N_("A card in the centre stays there for good."),
    Cause.FROM_OPPONENT: N_("%(card)s is on the opponent’s side: you may never take from there."),
    Cause.FROM_OWN_DISCARD: N_("%(card)s was discarded: you may not play from your own discard pile."),
    Cause.ONTO_ITSELF: N_("%(card)s cannot go on the pile it came from."),
    Cause.ONTO_OWN_PILE: N_("%(card)s cannot go on your own crapette, stock or turned card."),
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
_ROW_WAS_EMPTY = N_("A row was empty, so %(card)s had to be played from the crapette first.")
_MOST_ROWS_NAMED = 2


def card_names(position: Position, move: Move) -> dict[str, str]:
    """What a sentence about this move may name: `turned`, and for a play `card`, `source` and `onto`."""
    names = {"turned": top_in_sentence(position.turned)}
    if isinstance(move, Play):
        onto = position.landing(move)
        onto_name = card_in_sentence(onto) if isinstance(onto, Card) else _("an empty row")
        names["card"] = top_in_sentence(position[move.source]) + _which(position, move.source)
        names["source"] = pile_name(move.source)
        names["onto"] = onto_name + _which(position, move.target)
    return names


def _which(position: Position, pile: Pile) -> str:
    """With two decks, a card may show twice. Its pile then says which is meant."""
    top = position[pile]
    shows_twice = isinstance(top, Card) and sum(position[other] == top for other in Pile) > 1
    return f" ({pile_name(pile)})" if shows_twice else ""


def describe(position: Position, move: Move) -> str:
    """A move as an instruction, with no hint of its verdict."""
    if isinstance(move, Action):
        return {
            Action.FLIP: _("Flip the next crapette card"),
            Action.TURN: _("Turn a card from the stock"),
            Action.PASS: _("Pass"),
        }[move]
    names = card_names(position, move)
    if move == DISCARDING:
        return _("Discard %(card)s", **names)
    if move.target is Pile.CENTRE:
        return _("Play %(card)s to the centre", **names)
    if move.target.is_row:
        return _("Play %(card)s onto %(onto)s", **names)
    return _("Load %(card)s onto %(onto)s, on the opponent’s side", **names)


@dataclass(frozen=True)
class Judged:
    position: Position
    move: Move
    rules: HouseRules
    ruling: Ruling

    @staticmethod
    def of(position: Position, move: Move, rules: HouseRules, *, can_dig: bool | None = None) -> "Judged":
        ruling = position.judge(move, rules, can_dig=can_dig)
        return Judged(position.with_pile_named_by(move), move, rules, ruling)

    @property
    def message(self) -> str:
        move, ruling = self.move, self.ruling
        if ruling.reason is Reason.MISSED_DIG:
            return _("A covered card could go to the centre, and had to be dug out first.")
        if ruling.reason in _FAULTS:
            return self._fault(ruling.reason, ruling.required[0])
        if ruling.cause in _ILLEGAL:
            return self._sentence(_ILLEGAL[ruling.cause], move)
        if isinstance(move, Action) or move.target.place is None:
            return self._sentence(_ALLOWED[move], move)
        card = self.position[move.source]
        if isinstance(card, Card):
            return fits.explain(card, move.target.place, self.position.landing(move))
        # No card at all fits that pile, which is why none had to be entered.
        return self._sentence(fits.MISFITS[ruling.cause or Cause.ONTO_EMPTY], move)

    def _fault(self, reason: Reason, owed: Move) -> str:
        starts_a_pile = isinstance(owed, Play) and self.position.landing(owed) is None
        if reason is Reason.MISSED_CENTRE and starts_a_pile:
            return self._sentence(_MISSED_ACE, owed)
        if reason is Reason.CRAPETTE_PLAYABLE and self.rules.crapette_before_talon == "empty_row":
            return self._sentence(_ROW_WAS_EMPTY, owed)
        return self._sentence(_FAULTS[reason], owed)

    def _sentence(self, pattern: str, about: Move) -> str:
        return capitalised(_(pattern, **card_names(self.position, about)))

    @property
    def chapter(self) -> str:
        if self.ruling.verdict is Verdict.FAULT:
            return "priorities"
        return "turn" if isinstance(self.move, Action) or self.move == DISCARDING else "placing"

    @property
    def assumed(self) -> str | None:
        """What a legal verdict takes for granted."""
        sentences = [self._piles_assumed()] if self.ruling.doubts else []
        if self.ruling.digging_in_doubt:
            sentences.append(_("It is a fault if a covered card could be dug out for the centre."))
        return " ".join(sentences) or None

    def _piles_assumed(self) -> str:
        names = [pile_name(pile) for pile in self.ruling.doubts if not pile.is_row]
        rows = [pile_name(pile) for pile in self.ruling.doubts if pile.is_row]
        names += rows if len(rows) <= _MOST_ROWS_NAMED else [_("other rows")]
        piles = format_list(names, locale=language())
        return _("Unless something had to be played on the piles not entered: %(piles)s.", piles=piles)

    @property
    def drawing(self) -> Drawing:
        # A move does not say which centre pile a card was taken from, so its arrow could mislead.
        from_centre = self.ruling.cause is Cause.FROM_CENTRE and len(self.position.centre) > 1
        return draw(self.position, None if from_centre else self.move, self.ruling.required)
