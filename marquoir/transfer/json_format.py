"""A whole scorebook as JSON, without its keys."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from marquoir.common import dates, jsonio
from marquoir.common.i18n import N_, _
from marquoir.common.refusal import Refusal
from marquoir.crapette import HouseRules, Unreadable
from marquoir.house import stored
from marquoir.scores import ids, names
from marquoir.scores.outcome import MAX_ROUNDS, require_target, too_many_rounds
from marquoir.scores.quotas import MAX_MATCHES, MAX_PLAYERS
from marquoir.transfer.archive import MAX_OPENING_WINS, Archive, Entry, bad_file, too_many, two_players
from marquoir.transfer.tallies import Tally

VERSION = 1

_LONGEST_CUSTOMS = 50_000  # characters
_ITEMS = {"matches": N_("Match %(number)s: %(cause)s"), "players": N_("Player %(number)s: %(cause)s")}

_Id = Annotated[str, Meta(pattern=rf"^{ids.ID.pattern}\Z")]
_Short = Annotated[str, Meta(max_length=100)]
_Wins = Annotated[int, Meta(ge=0, le=MAX_OPENING_WINS)]


class _Player(Struct, gc=False):
    id: _Id
    name: str


class _Match(Struct, gc=False):
    id: _Id
    played: _Short
    players: tuple[str, str]
    target: int
    rounds: list[Literal[0, 1] | None]
    stopped: bool
    series: _Id
    position: Annotated[int, Meta(ge=0, lt=10**6)]
    ordered: bool = True


class _Opening(Struct, gc=False):
    players: tuple[str, str]
    wins: tuple[_Wins, _Wins]


class _Version(Struct):
    version: int


class _Export(Struct):
    players: list[_Player]
    matches: list[_Match]
    opening_tallies: list[_Opening] = []
    name: _Short | None = None
    house_rules: _Short | None = None
    customs: object = None


def write(archive: Archive) -> bytes:
    def lines(items: Iterable[object]) -> bytes:
        return b",".join(b"\n  " + json.dumps(item, ensure_ascii=False).encode() for item in items)

    head = {
        "format": "marquoir",
        "version": VERSION,
        "house_rules": archive.house_rules,
        "customs": stored.export_customs(archive.customs),
        "name": archive.name,
        "opening_tallies": [opening._asdict() for opening in archive.openings],
    }
    return b'%s,\n"players": [%s],\n"matches": [%s]}\n' % (
        json.dumps(head, ensure_ascii=False).removesuffix("}").encode(),
        lines({"id": uid, "name": name} for name, uid in archive.players.items()),
        lines(map(_written_match, archive.matches)),
    )


def _written_match(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.origin,
        "played": entry.played.isoformat() + ("Z" if isinstance(entry.played, datetime) else ""),
        "players": entry.players,
        "target": entry.target,
        "rounds": entry.rounds,
        "stopped": entry.stopped,
        "series": entry.series,
        "position": entry.position,
        "ordered": entry.ordered,
    }


def read(value: object) -> Archive:
    export = _converted(value)
    pairs = [each.players for each in export.matches] + [each.players for each in export.opening_tallies]
    named = {name for pair in pairs for name in pair}
    if max(len(export.players), len(named)) > MAX_PLAYERS:
        raise too_many()
    if max(len(export.matches), len(export.opening_tallies)) > MAX_MATCHES:
        raise too_many()
    pair_of = cache(two_players)
    players: dict[str, str] = {}
    entries: dict[str, Entry] = {}
    for number, player in enumerate(export.players, 1):
        with _in_item("players", number):
            players[names.clean(player.name)] = player.id
    for number, match in enumerate(export.matches, 1):
        with _in_item("matches", number):
            if match.id in entries:
                raise bad_file(_("An earlier match has the same “id”."))
            entries[match.id] = _entry(match, pair_of(*match.players))
    return Archive(
        list(entries.values()),
        players,
        openings=[Tally(pair_of(*each.players), each.wins) for each in export.opening_tallies],
        name=names.clean(export.name) if export.name else None,
        house_rules=_house_rules(export.house_rules),
        customs=_customs(export.customs),
    )


def _converted(value: object) -> _Export:
    try:
        if jsonio.convert(value, _Version).version > VERSION:
            raise bad_file(_("This file was written by a newer Marquoir. Upgrade Marquoir to read it."))
        return jsonio.convert(value, _Export)
    except jsonio.WrongValue as wrong:
        match wrong.path:
            case (str(items), int(index), *_rest) if items in _ITEMS:
                raise bad_file(_(_ITEMS[items], number=index + 1, cause=wrong.message)) from None
        raise


@contextmanager
def _in_item(items: str, number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise bad_file(_(_ITEMS[items], number=number, cause=refusal.message)) from None


def _wrong(key: str) -> Refusal:
    return jsonio.WrongValue((key,), {})


def _played(text: str) -> date | datetime:
    with suppress(ValueError, OverflowError):
        day_only = len(text) == len("2026-03-14")
        instant = dates.noon(date.fromisoformat(text)) if day_only else datetime.fromisoformat(text)
        if instant.tzinfo:
            instant = instant.astimezone(UTC).replace(tzinfo=None)
        if dates.EARLIEST <= instant.date() <= dates.LATEST:
            return instant.date() if day_only else instant
    raise _wrong("played")


def _entry(match: _Match, players: tuple[str, str]) -> Entry:
    if len(match.rounds) > MAX_ROUNDS:
        raise bad_file(too_many_rounds())
    require_target(match.target)
    return Entry(
        origin=match.id,
        players=players,
        target=match.target,
        rounds=tuple(match.rounds),
        played=_played(match.played),
        stopped=match.stopped,
        ordered=match.ordered,
        series=match.series,
        position=match.position,
    )


def _house_rules(given: str | None) -> str | None:
    with suppress(Unreadable):
        return None if given is None else str(HouseRules.read(given))
    raise _wrong("house_rules")


def _customs(given: object) -> str | None:
    with suppress(Unreadable, ValueError):
        if len(json.dumps(given, ensure_ascii=False)) <= _LONGEST_CUSTOMS:
            return stored.import_customs(given)
    raise _wrong("customs")
