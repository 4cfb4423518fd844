"""The lesson: dealing in three pictures, two turns each, and a call. It holds under any house rules."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from marquoir.checker.explain import Judged, describe
from marquoir.common.i18n import N_, _
from marquoir.crapette import ROWS, Action, Card, Customs, Deal, Hand, HouseRules, Pile, Verdict, read_move
from marquoir.crapette.shuffling import shuffled
from marquoir.learn.round import LEARNER
from marquoir.learn.screen import CoachScreen, read_tap


class LessonLine(NamedTuple):
    move: str
    sentence: str  # said before the move


_SCRIPT = (
    LessonLine(
        "row6>centre", N_("Be first to play all your cards. Aces go to the centre: tap A♥, then its place.")
    ),
    LessonLine(
        "crapette>row6",
        N_("Play your crapette before your stock: put it in the empty row, which takes any card."),
    ),
    LessonLine("flip", N_("Always flip your next crapette card: tap it.")),
    LessonLine("crapette>row5", N_("Rows go down, alternating red and black: put 6♥ on 7♣.")),
    LessonLine("flip", N_("Flip the next one.")),
    LessonLine("turn", N_("J♣ fits nowhere. Tap your stock to turn a card.")),
    LessonLine("turned>discard", N_("No place for 4♦: put it on your discard pile. That ends your turn.")),
    LessonLine("turn", N_("Marquoir’s turn. Watch closely.")),
    LessonLine("turned>discard", N_("Its 10♦ fits nowhere either.")),
    LessonLine("turn", N_("Your go: turn a card.")),
    LessonLine(
        "turned>opponent_discard", N_("Same suit, one up or down? Load your opponent: give away 9♦, on 10♦.")
    ),
    LessonLine("turn", N_("You played it, so turn another.")),
    LessonLine("turned>centre", N_("The centre climbs in suit, and always comes first: put 2♥ on A♥.")),
    LessonLine("turn", N_("Turn another.")),
    LessonLine("turned>discard", N_("Discard 8♥.")),
    LessonLine("turn", N_("Marquoir’s turn. Will it slip?")),
)
_FIRST_MOVE = 3  # the steps before it are the pictures of dealing
CALL = _FIRST_MOVE + len(_SCRIPT)
END = CALL + 1


def dealt(house: HouseRules, customs: Customs) -> Deal:
    """The cards that the script needs, on top of two shuffled decks. The learner starts."""
    size, opener = customs.crapette_size, "KS" if customs.who_starts == "higher" else "2S"
    phone, left = _stacked(size, crapette="3H", column="QS 5D 8S TH", stock="TD 6C")
    learner, right = _stacked(size, crapette=f"{opener} 6H JC", column="7C AH 3C QC", stock="4D 9D 2H 8H")
    rows = tuple((card,) for card in left + right)
    return Deal(hands=(phone, learner), rows=rows, mover=LEARNER, rules=house, customs=customs)


def _stacked(size: int, crapette: str, column: str, stock: str) -> tuple[Hand, list[Card]]:
    """One player's hand and column. The named cards come up in the order given."""
    on_crapette, in_column, on_stock = (
        list(map(Card.read, names.split())) for names in (crapette, column, stock)
    )
    named = on_crapette + in_column + on_stock
    others = shuffled((card for card in Card.deck() if card not in named), Random(column))
    under = size - len(on_crapette)
    hand = Hand(
        crapette=(*others[:under], *reversed(on_crapette)),
        face_down=size - 1,
        talon=(*others[under:], *reversed(on_stock)),
    )
    return hand, in_column


def table_at(step: int, deal: Deal) -> Deal:
    """`deal` is the table as dealt."""
    if step < _FIRST_MOVE - 1:
        first, second = (replace(hand, talon=()) for hand in deal.hands)
        return replace(deal, hands=(first, second), rows=deal.rows if step else ((),) * len(ROWS))
    if step == END:
        return table_at(CALL - 1, deal).call(Action.TURN)
    for line in _SCRIPT[: max(0, step - _FIRST_MOVE)]:
        deal = deal.play(read_move(line.move))
    return deal


def is_dealing(step: int) -> bool:
    return step < _FIRST_MOVE


def screen_at(step: int, start: Deal) -> CoachScreen:
    deal = table_at(step, start)
    if is_dealing(step):
        return _dealing(step, deal)
    if step == CALL:
        sentence = _("It turned a card, but its 3♥ had to go to the centre. Shout “Crapette!”")
        return CoachScreen(deal, sentence, lit=[Pile.OPPONENT_CRAPETTE])
    if step == END:
        return CoachScreen(
            deal, _("Well spotted! A fault ends the turn. Now you know how to play."), verdict=Verdict.LEGAL
        )
    line = _SCRIPT[step - _FIRST_MOVE]
    return CoachScreen(deal, _(line.sentence), shown=read_move(line.move) if deal.mover is LEARNER else None)


def _dealing(step: int, deal: Deal) -> CoachScreen:
    customs = deal.customs
    if step == 0:
        sentence = _(
            "Shuffle a deck each. Pile %(count)s cards face down on your right, top one up: your crapette.",
            count=customs.crapette_size,
        )
        return CoachScreen(deal, sentence, lit=[Pile.CRAPETTE])
    if step == 1:
        sentence = _("Lay 4 cards in a column on your right. Each begins a row, which you both play on.")
        return CoachScreen(deal, sentence, lit=ROWS[4:])
    stock = _("The other %(count)s, face down on your left: your stock.", count=customs.stock_size)
    if customs.who_starts == "higher":
        starter = _("Your crapette card is higher: you start.")
    else:
        starter = _("Your crapette card is lower: you start.")
    return CoachScreen(deal, f"{stock} {starter}", lit=[Pile.TALON])


def respond(step: int, start: Deal, held: Pile | None, key: str) -> tuple[int, CoachScreen]:
    """The step and its screen after a tap on a pile. A wrong move is explained, and tried again."""
    screen = screen_at(step, start)
    if screen.shown is None:
        return step, screen
    tap = read_tap(screen.deal, held, key)
    if tap is None or isinstance(tap, Pile):
        return step, replace(screen, held=tap)
    position = screen.deal.position
    judged = Judged.of(position, tap, start.rules)
    verdict, instead = judged.ruling.verdict, describe(position, screen.shown)
    if verdict is not Verdict.LEGAL:
        return step, replace(screen, sentence=f"{judged.message} {instead}.", verdict=verdict)
    if screen.deal.play(tap) != table_at(step + 1, start):
        not_now = _("That is allowed, but follow the lesson for now.")
        return step, replace(screen, sentence=f"{not_now} {instead}.")
    return step + 1, screen_at(step + 1, start)
