"""A whole scorebook as JSON, without its keys."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from marquoir.common import dates, jsonio
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.crapette import HouseRules, Seat, Unreadable
from marquoir.scores import ids, names
from marquoir.scores.models import Player
from marquoir.scores.outcome import MAX_ROUNDS, Round, require_target, too_many_rounds
from marquoir.scores.scoring import MatchSnapshot
from marquoir.transfer.archive import MAX_MATCHES, MAX_PLAYERS, Archive, Entry, bad_file, too_big

VERSION = 1


def _match(sheet: MatchSnapshot) -> dict[str, object]:
    return {
        "id": sheet.origin,
        "played": sheet.typed_day.isoformat() if sheet.typed_day else f"{sheet.played_at.isoformat()}Z",
        "players": [player.name for player in sheet.players],
        "target": sheet.target,
        "rounds": [played.winner for played in sheet.rounds],
        "stopped": sheet.stopped,
        "series": sheet.series,
        "position": sheet.position,
    }


def write(sheets: Iterable[MatchSnapshot], people: Iterable[Player], house_rules: str | None) -> str:
    def lines(items: Iterable[object]) -> str:
        return ",".join(f"\n  {json.dumps(item, ensure_ascii=False)}" for item in items)

    return (
        f'{{"format": "marquoir", "version": {VERSION}, "house_rules": {json.dumps(house_rules)},\n'
        f'"players": [{lines({"id": person.uid, "name": person.name} for person in people)}],\n'
        f'"matches": [{lines(map(_match, sheets))}]}}\n'
    )


def _wrong(key: str) -> Refusal:
    return bad_file(_("“%(key)s” is missing or has a wrong value.", key=key))


def _field(item: object, key: str, kind: type) -> Any:
    if not isinstance(item, dict) or type(item.get(key)) is not kind:
        raise _wrong(key)
    return item[key]


def _id(item: object, key: str) -> str:
    if not ids.ID.fullmatch(value := _field(item, key, str)):
        raise _wrong(key)
    return str(value)


def _played(text: str) -> date | datetime:
    with suppress(ValueError, OverflowError):
        day_only = len(text) == len("2026-03-14")
        instant = dates.noon(date.fromisoformat(text)) if day_only else datetime.fromisoformat(text)
        if instant.tzinfo:
            instant = instant.astimezone(UTC).replace(tzinfo=None)
        if dates.EARLIEST <= instant.date() <= dates.LATEST:
            return instant.date() if day_only else instant
    raise _wrong("played")


def _entry(item: object) -> Entry:
    pair, winners = _field(item, "players", list), _field(item, "rounds", list)
    if [type(name) for name in pair] != [str, str]:
        raise _wrong("players")
    if len(winners) > MAX_ROUNDS:
        raise bad_file(too_many_rounds())
    if not all(seat is None or (type(seat) is int and seat in (0, 1)) for seat in winners):
        raise _wrong("rounds")
    if not 0 <= (position := _field(item, "position", int)) < 10**6:
        raise _wrong("position")
    require_target(target := _field(item, "target", int))
    return Entry(
        origin=_id(item, "id"),
        players=names.clean_pair(*pair),
        target=target,
        rounds=tuple(Round(None if seat is None else Seat(seat)) for seat in winners),
        played=_played(_field(item, "played", str)),
        stopped=_field(item, "stopped", bool),
        series=_id(item, "series"),
        position=position,
    )


def _house_rules(given: object) -> str | None:
    with suppress(Unreadable):
        return None if given is None else str(HouseRules.read(str(given)))
    raise _wrong("house_rules")


def read(text: str) -> Archive:
    data = jsonio.read_object(text)
    if data.get("format") != "marquoir":
        raise bad_file(_("This JSON file is not an export of Marquoir."))
    if _field(data, "version", int) > VERSION:
        raise bad_file(_("This file was written by a newer Marquoir. Upgrade Marquoir to read it."))
    people, items = _field(data, "players", list), _field(data, "matches", list)
    if len(people) > MAX_PLAYERS or len(items) > MAX_MATCHES:
        raise too_big()
    players: dict[str, str] = {}
    entries: dict[str, Entry] = {}
    for number, person in enumerate(people, 1):
        try:
            players[names.clean(_field(person, "name", str))] = _id(person, "id")
        except Refusal as refusal:
            raise bad_file(_("Player %(number)s: %(cause)s", number=number, cause=refusal.message)) from None
    for number, item in enumerate(items, 1):
        try:
            entry = _entry(item)
            if entries.setdefault(entry.origin, entry) is not entry:
                raise bad_file(_("An earlier match has the same “id”."))
        except Refusal as refusal:
            raise bad_file(_("Match %(number)s: %(cause)s", number=number, cause=refusal.message)) from None
    return Archive(list(entries.values()), players, _house_rules(data.get("house_rules")))
