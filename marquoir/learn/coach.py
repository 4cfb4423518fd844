"""What each button does during a round, and what the coach then says."""

from marquoir.cards.names import top_in_sentence
from marquoir.checker.explain import Judged, card_names, describe
from marquoir.common.i18n import N_, _
from marquoir.crapette import ROWS, Action, Move, Pile, Play, Verdict
from marquoir.house.wording import custom
from marquoir.learn.round import CoachedRound
from marquoir.learn.screen import CoachScreen, can_only_pass, read_tap

_PHONE_DID: dict[Action | Pile, str] = {
    Action.FLIP: N_("Marquoir flips its crapette."),
    Action.TURN: N_("Marquoir turns a card."),
    Action.PASS: N_("Marquoir passes."),
    Pile.DISCARD: N_("Marquoir discards %(card)s."),
    Pile.CENTRE: N_("Marquoir plays %(card)s to the centre."),
    Pile.OPPONENT_CRAPETTE: N_("Marquoir loads %(card)s onto your crapette."),
    Pile.OPPONENT_DISCARD: N_("Marquoir loads %(card)s onto your discard pile."),
    **dict.fromkeys(ROWS, N_("Marquoir plays %(card)s onto %(onto)s.")),
}


def respond(game: CoachedRound, held: Pile | None, key: str) -> tuple[CoachedRound, CoachScreen]:
    """`key` is a pile, "call", "hint", "go" for the phone's next move, or "coach" for whatever is best."""
    if game.outcome:
        return game, CoachScreen(game.deal, "")
    if key == "call" or (key == "coach" and game.phone_is_at_fault):
        return _call(game)
    if key == "hint":
        return game, _hint(game)
    if not game.learner_plays and not key:
        return game, CoachScreen(game.deal, _("Marquoir starts. Tap Next, and watch for its faults."))
    if not game.learner_plays:
        game = game.after_phone_move() if key in ("go", "coach") else game
        return game, CoachScreen(game.deal, _news(game))
    tap = game.suggestion if key == "coach" else read_tap(game.deal, held, key)
    if tap is None:
        return game, CoachScreen(game.deal, _news(game))
    if isinstance(tap, Pile):
        name = top_in_sentence(game.deal.position[tap])
        return game, CoachScreen(game.deal, _("Now tap the place for %(card)s.", card=name), held=tap)
    return _move(game, tap)


def _move(game: CoachedRound, move: Move) -> tuple[CoachedRound, CoachScreen]:
    judged = Judged.of(game.deal.position, move, game.deal.rules)
    verdict = judged.ruling.verdict
    if verdict is Verdict.ILLEGAL:
        return game, CoachScreen(game.deal, judged.message, verdict=verdict)
    game = game.after_learner_move(move)
    if verdict is Verdict.LEGAL:
        return game, CoachScreen(game.deal, _news(game))
    sentence = _("Marquoir shouts “Crapette!” %(reason)s", reason=judged.message)
    owed = judged.ruling.required[0]
    is_gone = isinstance(owed, Play) and owed.source is Pile.TURNED  # the call took it out of the hand
    return game, CoachScreen(game.deal, sentence, shown=None if is_gone else owed, verdict=verdict)


def _call(game: CoachedRound) -> tuple[CoachedRound, CoachScreen]:
    if game.open_to_call is None:
        sentence = _("You can only call on the move that Marquoir has just made.")
        return game, CoachScreen(game.deal, sentence, verdict=Verdict.ILLEGAL)
    judged = Judged.of(game.settled.position, game.open_to_call, game.deal.rules)
    after = game.after_call()
    if game.phone_is_at_fault:
        who_plays = _("Your turn.") if after.learner_plays else _("But you still owe a turn.")
        praise = _("Well spotted! %(reason)s", reason=judged.message)
        return after, CoachScreen(after.deal, f"{praise} {who_plays}", verdict=Verdict.LEGAL)
    cost = custom("wrong_call", game.deal.customs.wrong_call)
    refusal = _("No: that move was allowed.")
    return after, CoachScreen(after.deal, f"{refusal} {cost}", verdict=Verdict.ILLEGAL)


def _hint(game: CoachedRound) -> CoachScreen:
    if game.phone_is_at_fault:
        return CoachScreen(game.deal, _("Marquoir has just made a fault: shout “Crapette!”"))
    if not game.learner_plays:
        return CoachScreen(game.deal, _("There is no fault to call. Let Marquoir play on."))
    move = game.suggestion
    return CoachScreen(game.deal, f"{describe(game.deal.position, move)}.", shown=move)


def _news(game: CoachedRound) -> str:
    """The phone's last move, worded alike whether or not it is a fault, and whose turn it is."""
    move = game.open_to_call
    if move is None:
        return _your_move(game) if game.learner_plays else _("Marquoir’s turn. Watch closely.")
    kind = move if isinstance(move, Action) else move.target
    did = _(_PHONE_DID[kind], **card_names(game.settled.position, move))
    return " ".join((did, _("Your turn."))) if game.learner_plays else did


def _your_move(game: CoachedRound) -> str:
    position = game.deal.position
    if can_only_pass(position):
        return _("Play what you can, then tap your empty stock to pass.")
    if position.turned:
        return _("Play the turned card. If it fits nowhere, discard it to end your turn.")
    if not position.talon:
        return _("Play what you can, then tap your empty stock to turn your discards over.")
    return _("Play what you can: tap a card, then its place. After that, tap your stock.")
