"""All that the table screen knows. It travels in the address, so every step is a link that can be sent."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TypeVar
from urllib.parse import urlencode

from flask import url_for

from marquoir.crapette import (
    STANDARD,
    UNKNOWN,
    Card,
    HouseRules,
    Move,
    Pile,
    Position,
    Suit,
    Top,
    read_notation,
    write_notation,
)
from marquoir.crapette.outlook import Outlook
from marquoir.crapette.taking_back import MadeMove

Value = TypeVar("Value")

BLANK = Position(turned=UNKNOWN, talon=UNKNOWN, opponent_talon=UNKNOWN)
_MOST_LISTED = 104  # two decks


class Step(StrEnum):
    """Each value is the endpoint of its page."""

    ENTERING = "checker.table"
    CHOOSING_MOVE = "checker.move"
    VERDICT = "checker.verdict"


@dataclass(frozen=True, kw_only=True)
class TableState:
    position: Position = BLANK
    rules: HouseRules = STANDARD
    step: Step = Step.ENTERING
    move: Move | None = None
    made: bool = False  # the move is chosen on a table that already shows it
    pile: Pile | None = None  # the pile being entered, or the first one tapped for a move
    centre_card: Card | None = None  # which pile, when that is the centre
    suit: Suit = Suit.SPADES  # whose cards the keypad shows
    suits_done: tuple[Suit, ...] = ()  # of which the centre has no other pile, while it is being entered
    skipped: tuple[Pile, ...] = ()
    doubtful: tuple[Pile, ...] = ()  # they stand out, and are asked for first
    loose: tuple[Card, ...] = ()  # read on a photo, and still to be put on a pile
    opponent_turned: Top = None  # kept so that swapping sides twice loses nothing
    as_entered: Position | None = None  # the table to return to, once a move has been taken back
    no_place_in_centre: bool = False  # the players' answer about the move being judged, and no other

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.position, self.rules, self.opponent_turned)

    @property
    def made_move(self) -> MadeMove:
        assert self.move is not None
        return MadeMove(self.position, self.move, self.rules, self.centre_card)

    def back_at_table(self) -> "TableState":
        """The table as the players entered it, with no move chosen."""
        position = self.as_entered or self.position
        return TableState(
            position=replace(position, opponent_talon=self.position.opponent_talon),
            rules=self.rules,
            suit=self.suit,
            skipped=self.skipped,
            doubtful=tuple(pile for pile in self.doubtful if not Outlook(position).is_entered(pile)),
            loose=self.loose,
            opponent_turned=self.opponent_turned,
        )

    def fields(self) -> dict[str, str]:
        """The state as a query, without what is at its default."""
        opponent_stock = {True: "b", False: "-", UNKNOWN: ""}[self.position.opponent_talon]
        fields = {
            "p": write_notation(self.position, self.move),
            "rules": str(self.rules),
            "stock2": opponent_stock,
            "turned2": "x" if self.opponent_turned is UNKNOWN else str(self.opponent_turned or ""),
            "made": "1" if self.made else "",
            "pile": self.pile or "",
            "card": str(self.centre_card or ""),
            "suit": "" if self.suit is Suit.SPADES else self.suit,
            "suits_done": ".".join(self.suits_done),
            "skipped": ".".join(self.skipped),
            "doubtful": ".".join(self.doubtful),
            "loose": ".".join(map(str, self.loose)),
            "entered": write_notation(self.as_entered) if self.as_entered else "",
            "no_place": "1" if self.no_place_in_centre else "",
        }
        return {name: value for name, value in fields.items() if value}

    def url(self) -> str:
        return f"{url_for(self.step)}?{urlencode(self.fields())}"

    @staticmethod
    def read(fields: Mapping[str, str], position: Position, rules: HouseRules) -> "TableState":
        """The reverse of `fields`, but for `p` and `rules`. Whatever else cannot be read is left out."""

        def one(name: str, reader: Callable[[str], Value]) -> Value | None:
            return next(iter(_readable([fields.get(name, "")], reader)), None)

        def several(name: str, reader: Callable[[str], Value]) -> tuple[Value, ...]:
            return _readable(fields.get(name, "").split(".")[:_MOST_LISTED], reader)

        opponent_stock = fields.get("stock2")
        return TableState(
            position=replace(
                position, opponent_talon=opponent_stock == "b" if opponent_stock in ("b", "-") else UNKNOWN
            ),
            rules=rules,
            made=bool(fields.get("made")),
            pile=one("pile", Pile),
            centre_card=one("card", Card.read),
            suit=one("suit", Suit) or Suit.SPADES,
            suits_done=tuple(dict.fromkeys(several("suits_done", Suit))),
            skipped=tuple(dict.fromkeys(several("skipped", Pile))),
            doubtful=tuple(dict.fromkeys(several("doubtful", Pile))),
            loose=several("loose", Card.read),
            opponent_turned=UNKNOWN if fields.get("turned2") == "x" else one("turned2", Card.read),
            as_entered=one("entered", lambda text: read_notation(text)[0]),
            no_place_in_centre=bool(fields.get("no_place")),
        )


def _readable(texts: list[str], reader: Callable[[str], Value]) -> tuple[Value, ...]:
    values = []
    for text in filter(None, texts):
        with suppress(ValueError):
            values.append(reader(text))
    return tuple(values)
