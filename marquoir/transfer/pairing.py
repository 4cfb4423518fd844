"""Find which of a file's matches and players a scorebook already has."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from itertools import pairwise

from marquoir.scores import names
from marquoir.scores.models import Player
from marquoir.transfer.archive import Archive, Entry
from marquoir.transfer.book_contents import Stored


def players_meant(
    players: list[Player], archive: Archive, known: list[tuple[Stored, Entry]]
) -> dict[str, str]:
    """For each name of the file, the player's name in the scorebook, or the one that a newcomer will have."""
    by_uid = {player.uid: player.name for player in players}
    by_spelling = {names.stored_key(player.name): player.name for player in players}
    by_key = {names.key(player.name): player.name for player in players}
    meant = {}
    for name in archive.names():
        # By id first: a player renamed since the export is still the same player.
        by_id = by_uid.get(archive.players.get(name, ""))
        if player := by_id or by_spelling.get(names.stored_key(name)) or by_key.get(names.key(name)):
            meant[name] = player
    # So is somebody who has that name's seat in every match that both sides have, and no other name.
    seated: defaultdict[str, set[str]] = defaultdict(set)
    for stored, entry in known:
        for name, player in zip(entry.players, stored.entry.players, strict=True):
            seated[name].add(player)
    claimed = {*meant.values()}
    # An export's players stay apart as its scorebook had them, even İlker and ilker.
    key = names.stored_key if all(entry.label is None for entry in archive.matches) else names.key
    spellings: dict[str, str] = {}
    unknown = [name for name in archive.names() if name not in meant]
    for name in unknown:
        if len(seated[name]) == 1 and not seated[name] & claimed:
            spellings[key(name)] = seated[name].pop()
    return meant | {name: spellings.setdefault(key(name), name) for name in unknown}


def edited_lines(
    unknown: list[Entry], stored: list[Stored], known_ids: set[int]
) -> list[tuple[Stored, Entry]]:
    """Pair a sheet's unknown matches with imported ones that it does not have, and that they may replace."""
    imported = [match for match in stored if match.is_imported and not match.is_deleted]
    missing = [match for match in imported if match.id not in known_ids]
    beside_known = {
        match.id
        for pair in pairwise(imported)
        if any(each.id in known_ids for each in pair)
        for match in pair
    }
    from_this_sheet = [match for match in missing if match.id in beside_known]
    # The surest sign goes first, so that a weaker one cannot take its match.
    signs: list[tuple[list[Stored], Callable[[Entry], Hashable]]] = [
        (missing, lambda entry: (entry.day, entry.players, entry.rounds)),
        (missing, lambda entry: (entry.day, frozenset(entry.players))),  # another score
        (from_this_sheet, lambda entry: (entry.players, entry.rounds)),  # another date
        (from_this_sheet, lambda entry: (entry.day, entry.players[0], entry.rounds)),  # another name
        (from_this_sheet, lambda entry: (entry.day, entry.players[1], entry.rounds)),
    ]
    paired: dict[str, tuple[Stored, Entry]] = {}
    for candidates, sign in signs:
        taken = {match.id for match, _entry in paired.values()}
        free: defaultdict[Hashable, deque[Stored]] = defaultdict(deque)
        for match in candidates:
            if match.id not in taken:
                free[sign(match.entry)].append(match)
        for entry in unknown if free else ():
            if entry.origin not in paired and (alike := free.get(sign(entry))):
                paired[entry.origin] = alike.popleft(), entry
    return list(paired.values())
