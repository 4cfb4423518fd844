"""“The whole table”: where each tap on the picture leads."""

from dataclasses import dataclass, replace

from flask import url_for

from marquoir.cards.layout import Slot
from marquoir.cards.names import capitalised, card_in_sentence, pile_name
from marquoir.checker.interview import Option, Question
from marquoir.checker.piles import below
from marquoir.common.i18n import _
from marquoir.crapette import (
    DISCARDING,
    DOWN,
    UNKNOWN,
    Action,
    Card,
    HouseRules,
    Move,
    Pile,
    Play,
    Position,
    Suit,
    Top,
    ends_turn,
    write_notation,
)


@dataclass(frozen=True)
class Board:
    position: Position
    move: Move | None
    rules: HouseRules

    def url(self, page: str, **others: object) -> str:
        notation = write_notation(self.position, self.move)
        return url_for(f"checker.{page}", p=notation, rules=self.rules, **others)  # type: ignore[arg-type]

    def having(self, position: Position) -> "Board":
        return replace(self, position=position)

    def verdict_url(self, move: Move, position: Position | None = None) -> str:
        return Board(position or self.position, move, self.rules).url("verdict")

    def without(self, card: Top) -> Position:
        """The position with one centre pile taken away."""
        centre = list(self.position.centre)
        if isinstance(card, Card) and card in centre:
            centre.remove(card)
        return replace(self.position, centre=tuple(centre))

    def edit_url(self, slot: Slot) -> str:
        old = slot.top if slot.pile is Pile.CENTRE and isinstance(slot.top, Card) else None
        return self.url("pile", pile=slot.pile, old=old, suit=slot.suit)

    def ask_pile(self, pile: Pile, then: str, old: Card | None = None, suit: Suit | None = None) -> Question:
        """What lies on a pile? Each answer leads to the page `then`."""
        base = self.without(old)

        def leading_to(position: Position) -> str:
            return self.having(position).url(then)

        def setting(top: Top) -> str:
            return leading_to(base.with_top(pile, top))

        title = capitalised(pile_name(pile))
        if pile is Pile.TALON:
            return Question(
                title, "", [Option(_("It has cards"), setting(DOWN)), Option(_("Empty"), setting(None))]
            )
        if pile is not Pile.CENTRE:
            options = [Option(_("No card") if pile is Pile.TURNED else _("Empty"), setting(None))]
            options += [Option(_("Face down"), setting(DOWN))] * pile.endswith("crapette")
            options += [Option(_("Leave it out"), setting(UNKNOWN))] * (then != "verdict")
        elif old:
            options = [Option(_("Remove this pile"), leading_to(base))]
        else:
            options = [
                Option(_("No other pile in the centre"), leading_to(replace(base, centre_complete=True))),
                Option(_("Leave the others out"), leading_to(replace(base, centre_complete=False))),
            ]
        if pile is Pile.TURNED:
            hint = _("Which card was turned?")
        elif then == "verdict":
            hint = _("Which card was on top before the move?")
        else:
            hint = _("Which card is on top?")
        return Question(title, hint, options, setting, suit, [Option("", self.url("table"))])

    def ask_missing(self, pile: Pile) -> Question:
        """Ask for the pile without which there is no verdict."""
        needed = below(self.position[self.move.source]) if isinstance(self.move, Play) else None
        if pile is not Pile.CENTRE or needed is None:
            return self.ask_pile(pile, "verdict")
        yes, no = self.position.with_top(pile, needed), replace(self.position, centre_complete=True)
        options = [
            Option(_("Yes"), self.having(yes).url("verdict")),
            Option(_("No"), self.having(no).url("verdict")),
        ]
        return Question(
            _("Before the move, did a centre pile end with %(card)s?", card=card_in_sentence(needed)),
            "",
            options,
        )

    @property
    def ends_turn(self) -> bool:
        return self.move is not None and ends_turn(self.move)

    def carry_on_url(self) -> str:
        assert self.move is not None
        after = Board(self.position.after(self.move), None, self.rules)
        moved = self.move.source if isinstance(self.move, Play) else None
        uncovered = {Action.FLIP: Pile.CRAPETTE, Action.TURN: Pile.TURNED}.get(self.move, moved)  # type: ignore[arg-type]
        if uncovered is None or moved is Pile.TURNED:
            return after.url("move")
        return after.url("pile", pile=uncovered, then="move")

    def put_back_url(self, lying: Pile, card: Top, source: Pile) -> str:
        """The table shows the move already made: return its card to `source`. What it hid is asked next."""
        if lying is Pile.CENTRE:
            before = replace(self.without(card), centre_complete=False)
        else:
            before = self.position.with_top(lying, None if lying is Pile.TURNED else UNKNOWN)
        if (source, lying) == (Pile.TALON, Pile.TURNED):
            return self.verdict_url(Action.TURN, replace(before, talon=True))
        source = Pile.TURNED if source is Pile.TALON else source  # a card leaves the stock by being turned
        return self.verdict_url(Play(source, lying), before.with_top(source, card))

    def play_url(self, source: Pile, target: Pile) -> str:
        if (source, target) == (Pile.TALON, Pile.TURNED):
            return self.actions(made=False)[0].url
        if source is Pile.TALON and self.position.turned is None and self.position.talon:
            return self.verdict_url(Play(Pile.TURNED, target), replace(self.position, turned=UNKNOWN))
        return self.verdict_url(Play(source, target))

    def actions(self, made: bool) -> list[Option]:
        """Turn, flip, discard and pass. One whose result is already on the table is taken back first."""
        now = self.position
        holding = isinstance(now.turned, Card)
        unturned = replace(now, turned=None, talon=True) if holding or made else now
        undiscarded = replace(now, turned=now.discard or UNKNOWN, discard=UNKNOWN)
        if holding or not made:
            undiscarded = replace(now, turned=now.turned or UNKNOWN)
        unflipped = now if now.crapette is None else replace(now, crapette=DOWN)
        turn = (
            _("Has just turned %(card)s", card=card_in_sentence(now.turned))
            if isinstance(now.turned, Card)
            else None
        )
        return [
            Option(turn or _("Turn a card from the stock"), self.verdict_url(Action.TURN, unturned)),
            Option(_("Flip the next crapette card"), self.verdict_url(Action.FLIP, unflipped)),
            Option(_("Discard the turned card"), self.verdict_url(DISCARDING, undiscarded)),
            Option(_("Pass"), self.verdict_url(Action.PASS)),
        ]
