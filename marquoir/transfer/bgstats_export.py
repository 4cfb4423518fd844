"""The plays of Russian Bank in an export of the BG Stats app."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import cache
from operator import attrgetter

from msgspec import Struct

from marquoir.common import dates, jsonio
from marquoir.common.i18n import _, ngettext
from marquoir.common.refusal import Refusal
from marquoir.scores import bgstats, ids, names
from marquoir.scores.outcome import TARGETS
from marquoir.scores.quotas import MAX_MATCHES
from marquoir.transfer.archive import MOST_LISTED, Archive, Entry, LeftOut, bad_file, rounds_for, too_many
from marquoir.transfer.sheet import headings

_TERM = re.compile(r"[-+]?[0-9]{1,9}")
_SUM = re.compile(r"[0-9]{1,9}([-+][0-9]{1,9}){0,50}")


class _Named(Struct, rename="camel", gc=False):
    id: int
    name: str = ""
    bgg_id: int | None = None


class _Side(Struct, rename="camel", gc=False):
    player_ref_id: int
    score: str | float | None = None
    winner: bool | int | None = None


class _Play(Struct, rename="camel", gc=False):
    game_ref_id: int
    play_date: str
    player_scores: list[_Side] = []
    uuid: str | None = None
    ignored: bool | int | None = None


class _BgStatsFile(Struct):
    games: list[_Named]
    players: list[_Named]
    plays: list[_Play]


def read(value: object) -> Archive:
    export = jsonio.convert(value, _BgStatsFile)
    ours = {g.id for g in export.games if g.bgg_id == bgstats.GAME_ID or headings.names_our_game(g.name)}
    plays = sorted((play for play in export.plays if play.game_ref_id in ours), key=attrgetter("play_date"))
    if not plays:
        raise bad_file(_("This BG Stats export has no play of Russian Bank."))
    if len(plays) > MAX_MATCHES:
        raise too_many()
    notes = [_("A play is a match. Where its score is not a count of rounds, it is kept as 1–0.")]
    left_out = []
    if others := len(export.plays) - len(plays):
        notes.append(
            ngettext(
                "%(num)s play of another game is left out.",
                "%(num)s plays of other games are left out.",
                others,
            )
        )
    player_names = {player.id: player.name for player in export.players}
    pair_of = cache(
        lambda first, second: names.clean_pair(*(player_names.get(n, "") for n in (first, second)))
    )
    entries: dict[str, Entry] = {}
    twins: Counter[object] = Counter()
    for play in plays:
        try:
            score = _score(play)
            players = pair_of(*(side.player_ref_id for side in play.player_scores))
            day = _day(play.play_date)
        except Refusal as refusal:
            left_out.append(LeftOut(jsonio.quoted(play.play_date), "", refusal.message))
            continue
        twins[facts := (play.play_date, players)] += 1
        origin = ids.id_from("bgstats", play.uuid or (facts, twins[facts]))
        entries[origin] = Entry(origin, players, max(score), rounds_for(score), day, ordered=False)
    if any(sum(side.score in (None, "") for side in play.player_scores) == 1 for play in plays):
        notes.append(_("An empty score counts as 0."))
    return Archive(
        list(entries.values()), notes=notes, left_out=left_out[:MOST_LISTED], left_out_count=len(left_out)
    )


def _day(text: str) -> date:
    with suppress(ValueError):
        if dates.EARLIEST <= (day := date.fromisoformat(text[:10])) <= dates.LATEST:
            return day
    raise bad_file(_("no date"))


def _rounds_won(score: str | float | None) -> int | None:
    """BG Stats keeps a score as it was typed, such as “1+1+1”."""
    text = str(score or 0).replace(" ", "").removesuffix(".0").strip("+")
    return sum(map(int, _TERM.findall(text))) if _SUM.fullmatch(text) else None


def _score(play: _Play) -> tuple[int, int]:
    if play.ignored:
        raise bad_file(_("not counted in BG Stats"))
    if len(play.player_scores) != 2:
        raise bad_file(_("not two players"))
    winners = [seat for seat, side in enumerate(play.player_scores) if side.winner]
    if len(winners) != 1:
        raise bad_file(_("nobody won"))
    winner = winners[0]
    first, second = (_rounds_won(side.score) for side in play.player_scores)
    if first is not None and second is not None and first != second:
        score = first, second
        if score[winner] == max(score) and max(score) in TARGETS and min(score) >= 0:
            return score
    return (1, 0) if winner == 0 else (0, 1)
