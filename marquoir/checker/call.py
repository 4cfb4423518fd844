"""“Someone called Crapette!”: build just enough of the table to judge the call."""

from dataclasses import replace

from marquoir.cards.names import capitalised, card_in_sentence
from marquoir.checker import fits
from marquoir.checker.call_outcome import Call, why_not_owed
from marquoir.checker.explain import Judged
from marquoir.checker.interview import Interview
from marquoir.checker.piles import below, place_of, put
from marquoir.checker.quick import vacancies
from marquoir.common.i18n import _
from marquoir.crapette import (
    DISCARDING,
    DOWN,
    ROWS,
    UNKNOWN,
    Action,
    Card,
    Move,
    Pile,
    Play,
    Position,
    Reason,
    Top,
    Verdict,
    misfit,
)


def _sources() -> dict[str, str]:
    return {
        Pile.CRAPETTE: _("The player’s crapette card"),
        Pile.ROW1: _("The end card of a row"),
        Pile.TURNED: _("The turned card"),
        Pile.DISCARD: _("The top of the player’s discard pile"),
    }


def _targets() -> dict[str, str]:
    return {
        Pile.CENTRE: _("The centre"),
        Pile.ROW1: _("A row"),
        Pile.OPPONENT_CRAPETTE: _("The caller’s crapette"),
        Pile.OPPONENT_DISCARD: _("The caller’s discard pile"),
    }


def _ask_under(interview: Interview, name: str, title: str, card: Card, target: Pile) -> Top:
    if target is Pile.CENTRE and below(card) is None:
        return None  # an Ace lands on nothing
    others = vacancies(place_of(target))
    if target is Pile.OPPONENT_DISCARD:
        del others["b"]
    return interview.top(name, title, others, _("As the table stood before the move."))


def _ask_move(interview: Interview) -> tuple[Position, Move, str | None]:
    """The table before the move, the move, and why its card did not fit, if so."""
    deeds = {
        "turn": _("Turned a card from the stock"),
        "discard": _("Discarded the turned card"),
        "play": _("Played a card"),
        "flip": _("Flipped the next crapette card"),
        "pass": _("Passed"),
    }
    hint = _("Only the very last move counts: for an earlier one, it is too late to call.")
    did = interview.choose("did", _("What has the player just done?"), deeds, hint)
    if did == "discard":
        return Position(turned=interview.card("moved", _("Which card was discarded?"))), DISCARDING, None
    if did == "pass":
        left = {"no": _("No: no stock and no discards"), "yes": _("Yes")}
        able = interview.choose("left", _("Did the player still have a card to turn?"), left) == "yes"
        return Position() if able else Position(talon=False, discard=None), Action.PASS, None
    if did != "play":
        return Position(crapette=DOWN) if did == "flip" else Position(), Action(did), None
    source = Pile(interview.choose("from", _("Which card did they play?"), _sources()))
    card = interview.card("moved", _("Which card was it?"))
    target = Pile(interview.choose("to", _("Where did they put it?"), _targets()))
    onto = _ask_under(interview, "on", _("Which card did it land on?"), card, target)
    position, source = put(Position(), source, card)
    position, target = put(position, target, onto)
    if misfit(card, place_of(target), onto) is None:
        return position, Play(source, target), None
    # The player chose that centre pile: no other one is in question.
    position = replace(position, centre_complete=target is Pile.CENTRE)
    return position, Play(source, target), fits.explain(card, place_of(target), onto)


def _pointable(move: Move) -> dict[str, str]:
    source = move.source if isinstance(move, Play) else None
    options = {"same": _("The card that has just moved")} if source else {}
    ruled_out = [source or Pile.TURNED] * (source not in ROWS) + [Pile.DISCARD] * (move is Action.PASS)
    options |= {pile: label for pile, label in _sources().items() if pile not in ruled_out}
    if source is not Pile.CRAPETTE:
        options["down"] = _("The crapette, left face down")
    hidden = _("The card that has just been turned") if move is Action.TURN else _("A card that was hidden")
    return options | {"hidden": hidden + "\n" + _("Or any other that could not be taken before the move")}


def _came_with_the_move(interview: Interview, judged: Judged, onto: Card) -> bool:
    """Callers look at the table after the move, where its card offers a place that was not there."""
    move = judged.move
    if judged.ruling.reason is not Reason.CRAPETTE_TO_CENTRE_FIRST or not isinstance(move, Play):
        return False  # no other fault can come of it
    if not judged.position[move.source] == onto == below(judged.position.crapette):
        return False
    title = capitalised(_("%(card)s is in both decks. Which one is meant?", card=card_in_sentence(onto)))
    options = {"same": _("The card that has just moved"), "twin": _("Its twin, from the other deck")}
    return interview.choose("which", title, options) == "same"


def ask_call(interview: Interview) -> Call:
    position, move, mismatch = _ask_move(interview)
    judged = Judged.of(position, move, interview.rules)
    if judged.ruling.verdict is not Verdict.LEGAL or move is Action.FLIP:
        return Call(judged, mismatch or judged.message)
    at = interview.choose("at", _("Which card does the caller point at?"), _pointable(move))
    if at == "hidden":
        return Call(judged, _("A card that could not be taken before the move obliged nobody yet."))
    if at == "down":
        judged = Judged.of(replace(position, crapette=DOWN), move, interview.rules)
        legal = judged.ruling.verdict is Verdict.LEGAL
        return Call(judged, why_not_owed(judged, Pile.CRAPETTE) if legal else judged.message)
    if at == "same" and isinstance(move, Play) and isinstance(card := position[move.source], Card):
        source = move.source
    else:
        card = interview.card("card", _("Which card is it?"))
        position, source = put(position, Pile(at), card, reuse=True)
    target = Pile(interview.choose("place", _("Where should it have gone?"), _targets()))
    onto = UNKNOWN if target in (Pile.CENTRE, Pile.ROW1) else position[target]
    without_onto = position
    if onto is UNKNOWN:
        onto = _ask_under(interview, "onto", _("On which card?"), card, target)
        position, target = put(position, target, onto, reuse=True)
    judged = Judged.of(position, move, interview.rules)
    if isinstance(onto, Card) and _came_with_the_move(interview, judged, onto):
        message = _(
            "%(card)s was not there before the move, so nothing had to go on it yet.",
            card=card_in_sentence(onto),
        )
        return Call(Judged.of(without_onto, move, interview.rules), capitalised(message))
    if judged.ruling.verdict is not Verdict.LEGAL:
        return Call(judged, judged.message)
    if misfit(card, place_of(target), onto):
        return Call(judged, fits.explain(card, place_of(target), onto))
    return Call(judged, why_not_owed(judged, source))
