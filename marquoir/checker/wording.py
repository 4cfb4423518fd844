"""The referee's questions and findings in players' words. The engine chooses among them."""

from typing import Any, NamedTuple

from marquoir.common.i18n import N_, _, ngettext
from marquoir.crapette import Cause, Pile, Reason
from marquoir.crapette.findings import Ground
from marquoir.crapette.questions import Question, Subject


class Words(NamedTuple):
    label: str
    hint: str = ""
    with_names: str = ""  # the label in a match: once translated, it has {caller} or {mover} to fill

    def translated(self) -> "Words":
        with_names = _(self.with_names, caller="{caller}", mover="{mover}") if self.with_names else ""
        return Words(_(self.label), _(self.hint) if self.hint else "", with_names)


_CENTRE_RULE = N_("The centre takes an Ace, then the next card up in the same suit.")
_ROW_RULE = N_("A row takes the next card down, alternating red and black. An empty row takes any card.")
_LOADING_RULE = N_("Loading takes the next card up or down in the same suit, and only on a face-up card.")
_BEFORE = N_("As the table stood before the last move.")

_QUESTIONS = {
    "why": Words(N_("Crapette! What for?")),
    "where": Words(N_("Where was that card?"), _BEFORE),
    "move": Words(
        N_("What was the last move?"),
        N_("For an earlier move, it is too late to call."),
        with_names=N_("What was %(mover)s’s last move?"),
    ),
    "room": Words(N_("Before that move…")),
    "freed": Words(
        N_("Could the covered card be freed?"), N_("By moves between rows alone, before the last move.")
    ),
    "put": Words(N_("Where was the card put?")),
    "was_turned": Words(N_("Was it the card turned from the stock?")),
    "fits_centre": Words(N_("Does it go on that very pile?"), _CENTRE_RULE),
    "fits_row": Words(N_("Does it go there?"), _ROW_RULE),
    "fits_opponent": Words(N_("Does it go there?"), _LOADING_RULE),
    "from": Words(N_("Where was it taken from?")),
    "waiting": Words(N_("Was a turned card already waiting?")),
    "left": Words(
        N_("Was there a card left to turn?"), N_("In the stock, in the discards, or already turned.")
    ),
    "face_down": Words(N_("Was the top of the crapette face down?"), _BEFORE),
    "card": Words(N_("Which card?")),
    "place": Words(N_("Where does it go?")),
    "onto": Words(N_("On which card?")),
    "length": Words(N_("How many cards, with that one?")),
    "spaces": Words(N_("How many rows are empty?"), N_("If the cards go to an empty row, count it too.")),
}
_QUESTIONS_ABOUT: dict[tuple[Subject, str], Words] = {
    (Pile.CRAPETTE, "centre"): Words(N_("Could the crapette card go to the centre?"), _BEFORE),
    (Pile.TURNED, "centre"): Words(N_("Could the turned card go to the centre?"), _BEFORE),
    ("run", "card"): Words(N_("Which is the highest card to move?"), N_("The one that the others lie on.")),
    ("run", "onto"): Words(N_("On which card does it go?")),
}

_PLACES = {
    "centre": Words(N_("In the centre")),
    "row": Words(N_("On a row")),
    "opponent": Words(
        N_("On the opponent’s crapette or discards"), with_names=N_("On %(caller)s’s crapette or discards")
    ),
}
_LATE = Words(N_("That was before the last move"), N_("Flipping the crapette counts as a move"))
_ANSWERS = {
    "why": {
        "centre": Words(N_("A card could go to the centre")),
        "crapette": Words(N_("The crapette card could be played")),
        "turned": Words(N_("The turned card had a place")),
        "face_down": Words(N_("The crapette was left face down")),
        "misfit": Words(N_("That card does not go there")),
        "taken": Words(N_("That card could not be taken")),
        "too_soon": Words(N_("Turned a second card, or passed too soon")),
        "dig": Words(N_("A card could have been dug out")),
        "optional": Words(N_("A row card could be loaded or moved")),
    },
    "where": {
        "crapette": Words(N_("On the crapette, face up")),
        "row": Words(N_("At the end of a row")),
        "turned": Words(N_("Already turned from the stock")),
        "discard": Words(N_("On top of their own discards"), with_names=N_("On top of %(mover)s’s discards")),
        "uncovered": Words(N_("That move brought it to light"), N_("Just turned, flipped or uncovered")),
        "buried": Words(N_("Under other cards")),
        "opponent": _PLACES["opponent"],
    },
    "move": {
        "turn": Words(N_("Turning a card from the stock")),
        "discard": Words(N_("Discarding the turned card")),
        "centre": Words(N_("Playing another card to the centre")),
        "made_room": Words(N_("Making its place in the centre"), N_("It could not go there before")),
        "elsewhere": Words(N_("Playing on a row, or loading")),
        "flip": Words(N_("Flipping a crapette card")),
        "revealed": Words(N_("Playing the card that covered it")),
        "just_turned": Words(N_("Turning that very card")),
        "from_crapette": Words(N_("Playing the card that covered it")),
        "pass": Words(N_("Passing")),
        "played": Words(N_("Playing or discarding a card")),
        "other": Words(N_("Any other move"), N_("Turning, discarding, playing elsewhere…")),
    },
    "room": {
        "centre": Words(N_("The crapette card could go to the centre")),
        "empty_row": Words(N_("A row was empty")),
        "neither": Words(N_("Neither")),
    },
    "put": {
        **_PLACES,
        "own_discard": Words(N_("On their own discards"), with_names=N_("On %(mover)s’s discards")),
        "own_crapette": Words(
            N_("On their own crapette or stock"), with_names=N_("On %(mover)s’s crapette or stock")
        ),
        "late": _LATE,
    },
    "from": {
        "discard": Words(N_("From their own discards"), with_names=N_("From %(mover)s’s discards")),
        "centre": Words(N_("From the centre")),
        "opponent": Words(
            N_("From one of the opponent’s piles"), with_names=N_("From one of %(caller)s’s piles")
        ),
        "buried": Words(N_("Under other cards")),
        "several": Words(N_("Several cards moved at once")),
        "face_down": Words(N_("From a face-down pile")),
        "usual": Words(N_("From the crapette or the end of a row, or it was the turned card")),
        "late": _LATE,
    },
    "place": _PLACES,
    "onto": {"-": Words(N_("None: the place is empty")), "b": Words(N_("A face-down card"))},
}
_YES_OR_NO = {
    "yes": Words(N_("Yes")),
    "no": Words(N_("No")),
    "unsure": Words(N_("We do not agree"), N_("Name the two cards")),
}

_GROUNDS: dict[Ground | Reason | Cause, str] = {
    Reason.MISSED_CENTRE: N_("A card that can go to the centre must go there before anything else."),
    Reason.CRAPETTE_TO_CENTRE_FIRST: N_(
        "At this table, the crapette card goes to the centre before any other."
    ),
    Reason.CRAPETTE_FACE_DOWN: N_("The next crapette card had to be flipped first."),
    Reason.CRAPETTE_PLAYABLE: N_("The crapette card had to be played before turning a card or passing."),
    Reason.TURNED_PLAYABLE: N_("The turned card had a place, so it could not be discarded."),
    Reason.MISSED_DIG: N_("A covered card could go to the centre, and had to be dug out first."),
    Cause.NOTHING_TO_FLIP: N_("The next crapette card is flipped only once the top one has gone."),
    Cause.TURNED_CARD_WAITS: N_("The turned card must be played or discarded before another is turned."),
    Cause.ABLE_TO_TURN: N_("Nobody may pass with a card still to turn, play or discard."),
    Cause.FROM_FACE_DOWN: N_("A face-down card cannot be played: it must be turned face up first."),
    Cause.FROM_CENTRE: N_("A card in the centre stays there for good."),
    Cause.FROM_OPPONENT: N_("The opponent’s cards may never be taken."),
    Cause.FROM_OWN_DISCARD: N_("At this table, nobody plays from their own discards."),
    Cause.ONTO_OWN_PILE: N_("No card may be put on your own crapette or stock."),
    Cause.ONTO_OWN_DISCARD: N_("Only the card turned from the stock may be discarded."),
    Ground.ONLY_AFTERWARDS: N_(
        "That card could not be played before the move, so it has not been missed yet."
    ),
    Ground.BURIED: N_("Unless you have agreed otherwise, a covered card may stay where it is."),
    Ground.COULD_NOT_BE_FREED: N_("A card that cannot be freed does not have to be played."),
    Ground.DIGGING_CAN_WAIT: N_(
        "There is still time to dig it out, until the next turned card, discard or pass."
    ),
    Ground.FLIPPED_SINCE: N_("Only the last move can be called, and flipping the crapette is never a fault."),
    Ground.EARLIER_MOVE: N_("Too late: only the last move can be called."),
    Ground.OPPONENTS_CARD: N_("The opponent’s cards may never be taken."),
    Ground.DISCARDS_ARE_CLOSED: N_("At this table, nobody plays from their own discards."),
    Ground.CENTRE_COMES_FIRST: N_("That move went to the centre, so it could come first."),
    Ground.TIME_TO_FLIP: N_("That card has only just been uncovered: there is still time to flip it."),
    Ground.NO_EMPTY_ROW: N_("At this table, the crapette card can wait as long as no row is empty."),
    Ground.CRAPETTE_CAN_WAIT: N_(
        "Outside the centre, the crapette card can wait. The time to call is when a card is turned."
    ),
    Ground.TOO_LATE: N_("Too late: the time to call was when the card was turned."),
    Ground.FREE_CHOICE: N_("Outside the centre, you choose where and when to play a card."),
    Ground.TURNED_CARD_IS_OPTIONAL: N_(
        "At this table, the turned card may be discarded unless it goes to the centre."
    ),
    Ground.OPTIONAL: N_("Loading from a row, moving a row and freeing one are up to the player."),
    Ground.IT_FITS: N_("That card does go there."),
    Ground.MAY_BE_DISCARDED: N_("The discard pile is where the turned card goes to end a turn."),
    Ground.MAY_BE_TAKEN: N_("At this table, that card may be taken."),
    Ground.MAY_TURN: N_("No turned card was waiting, so that was not a second one."),
    Ground.MAY_PASS: N_("With no card left to turn, passing is allowed."),
    Ground.MAY_FLIP: N_("A face-down crapette may be flipped at any time."),
    Ground.MISFIT_CENTRE: N_("That card does not go on that centre pile."),
    Ground.MISFIT_ROW: _ROW_RULE,
    Ground.MISFIT_OPPONENT: N_("That card cannot be loaded there."),
    Ground.TOOK_A_BURIED_CARD: N_("A card with others on top of it cannot be taken."),
    Ground.TOOK_SEVERAL_CARDS: N_("Cards move one at a time, through the empty rows if need be."),
}


def question(asked: Question[Any]) -> Words:
    words = _QUESTIONS_ABOUT[asked.about, asked.topic] if asked.about else _QUESTIONS[asked.topic]
    return words.translated()


def answer(topic: str, given: str) -> Words:
    if topic == "length":
        return Words(ngettext("%(num)s card", "%(num)s cards", int(given)))
    if topic == "spaces":
        return Words(ngettext("%(num)s empty row", "%(num)s empty rows", int(given)))
    return _ANSWERS.get(topic, _YES_OR_NO)[given].translated()


def ground(settled_by: Ground | Reason | Cause) -> str:
    return _(_GROUNDS[settled_by])
