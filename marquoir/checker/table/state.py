"""All that the table screen knows. It travels in the address, so every step is a link that can be sent."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import TypeVar
from urllib.parse import urlencode

from flask import url_for

from marquoir.checker.table.keys import PileKey
from marquoir.crapette import (
    UNKNOWN,
    Card,
    Move,
    Pile,
    Position,
    Seat,
    Suit,
    Top,
    read_notation,
    write_notation,
)
from marquoir.crapette.partial_table import PartialTable
from marquoir.crapette.taking_back import MadeMove
from marquoir.house.table_rules import TableRules

Value = TypeVar("Value")

BLANK = Position(turned=UNKNOWN, talon=UNKNOWN, opponent_talon=UNKNOWN)
_MOST_LISTED = 104  # two decks
_LONGEST_MATCH_ID = 20


class TablePage(StrEnum):
    """Each value is an endpoint."""

    ENTERING = "checker.table"
    CHOOSING_MOVE = "checker.move"
    VERDICT = "checker.verdict"


@dataclass(frozen=True, kw_only=True)
class TableState:
    page: TablePage = TablePage.ENTERING
    rules: TableRules = field(default_factory=TableRules)
    match: str = ""  # the id of the match being played, for its names and its score
    mover: Seat | None = None  # which of its players is at the bottom

    # The table.
    position: Position = BLANK
    opponent_turned: Top = None  # kept so that swapping sides twice loses nothing
    skipped: tuple[Pile, ...] = ()
    doubtful: tuple[Pile, ...] = ()  # they stand out, and are asked for first
    unplaced: tuple[Card, ...] = ()  # read on a photo, and still to be put on a pile
    follows_game: bool = False  # a move has been played on it

    # The keypad.
    chosen: PileKey | None = None  # the pile being entered, or the first one tapped for a move
    suit: Suit = Suit.SPADES  # whose cards show
    suits_done: tuple[Suit, ...] = ()  # of which the centre has no other pile, while it is being entered

    # The move being judged.
    move: Move | None = None
    move_is_made: bool = False  # it is chosen on a table that already shows it
    as_entered: Position | None = None  # the table to return to, once a made move has been taken back
    can_dig: bool = False  # the players say that a covered card could be freed for the centre

    @cached_property
    def table(self) -> PartialTable:
        return PartialTable(self.position, self.rules.house, self.opponent_turned)

    @property
    def is_blank(self) -> bool:
        return self.position == BLANK and not self.unplaced

    @property
    def centre_top(self) -> Card | None:
        """The top of the chosen pile, if that is in the centre."""
        return self.chosen.centre_top if self.chosen else None

    @property
    def made_move(self) -> MadeMove:
        assert self.move is not None
        return MadeMove(self.position, self.move, self.centre_top)

    def new_table(self) -> "TableState":
        return TableState(rules=self.rules, match=self.match)

    def back_at_table(self) -> "TableState":
        """The table as the players entered it, with no pile or move chosen."""
        position = self.as_entered or self.position
        return replace(
            self,
            page=TablePage.ENTERING,
            position=replace(position, opponent_talon=self.position.opponent_talon),
            doubtful=tuple(pile for pile in self.doubtful if not PartialTable(position).is_entered(pile)),
            chosen=None,
            suits_done=(),
            move=None,
            move_is_made=False,
            as_entered=None,
            can_dig=False,
        )

    def back_at_choosing(self) -> "TableState":
        return replace(self.back_at_table(), page=TablePage.CHOOSING_MOVE, move_is_made=self.move_is_made)

    def fields(self) -> dict[str, str]:
        """The state as a query, without what is at its default."""
        fields = {
            "p": write_notation(self.position, self.move),
            **self.rules.query,
            "match": self.match,
            "mover": "" if self.mover is None else str(self.mover),
            "stock2": {True: "b", False: "-", UNKNOWN: ""}[self.position.opponent_talon],
            "turned2": "x" if self.opponent_turned is UNKNOWN else str(self.opponent_turned or ""),
            "skipped": ".".join(self.skipped),
            "doubtful": ".".join(self.doubtful),
            "loose": ".".join(map(str, self.unplaced)),
            "follows": "1" if self.follows_game else "",
            "pile": self.chosen.pile if self.chosen else "",
            "card": str(self.centre_top or ""),
            "suit": "" if self.suit is Suit.SPADES else self.suit,
            "suits_done": ".".join(self.suits_done),
            "made": "1" if self.move_is_made else "",
            "entered": write_notation(self.as_entered) if self.as_entered else "",
            "dig": "1" if self.can_dig else "",
        }
        return {name: value for name, value in fields.items() if value}

    def url(self) -> str:
        return f"{url_for(self.page)}?{urlencode(self.fields())}"

    @staticmethod
    def read(fields: Mapping[str, str], position: Position, rules: TableRules) -> "TableState":
        """The reverse of `fields`, but for `p` and the rules. Whatever else cannot be read is left out."""

        def one(name: str, reader: Callable[[str], Value]) -> Value | None:
            return next(iter(_readable([fields.get(name, "")], reader)), None)

        def several(name: str, reader: Callable[[str], Value]) -> tuple[Value, ...]:
            return _readable(fields.get(name, "").split(".")[:_MOST_LISTED], reader)

        opponent_stock = fields.get("stock2")
        position = replace(
            position, opponent_talon=opponent_stock == "b" if opponent_stock in ("b", "-") else UNKNOWN
        )
        as_entered = one("entered", lambda text: read_notation(text)[0])
        if fields.get("no_place"):  # a verdict sent from 1.0: no centre pile left out took the card
            position, as_entered = replace(position, centre_complete=True), as_entered or position
        centre_top = one("card", Card.read)
        pile = Pile.CENTRE if centre_top else one("pile", Pile)
        return TableState(
            rules=rules,
            match=fields.get("match", "")[:_LONGEST_MATCH_ID],
            mover=one("mover", lambda text: Seat(int(text))),
            position=position,
            opponent_turned=UNKNOWN if fields.get("turned2") == "x" else one("turned2", Card.read),
            skipped=tuple(dict.fromkeys(several("skipped", Pile))),
            doubtful=tuple(dict.fromkeys(several("doubtful", Pile))),
            unplaced=several("loose", Card.read),
            follows_game=bool(fields.get("follows")),
            chosen=PileKey(pile, centre_top) if pile else None,
            suit=one("suit", Suit) or Suit.SPADES,
            suits_done=tuple(dict.fromkeys(several("suits_done", Suit))),
            move_is_made=bool(fields.get("made")),
            as_entered=as_entered,
            can_dig=bool(fields.get("dig")),
        )


def _readable(texts: list[str], reader: Callable[[str], Value]) -> tuple[Value, ...]:
    values = []
    for text in filter(None, texts):
        with suppress(ValueError):
            values.append(reader(text))
    return tuple(values)
