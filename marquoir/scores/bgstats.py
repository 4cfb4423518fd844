"""The link that hands a finished match to the BG Stats app."""

import json
from urllib.parse import quote

from marquoir.common import dates
from marquoir.scores.models import Match

GAME_ID = 32784  # on BoardGameGeek


def link(match: Match) -> str:
    played_at = dates.noon(match.typed_day) if match.typed_day else match.played_at
    play = {
        "sourceName": "Marquoir",
        "sourcePlayId": match.origin,
        "playDate": f"{played_at:%Y-%m-%d %H:%M:%S}",
        "game": {
            "name": "Russian Bank",
            "sourceGameId": "russian-bank",
            "bggId": GAME_ID,
            "highestWins": True,
            "noPoints": False,  # Android is reported to refuse a play without it
        },
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": player.uid,
                "score": match.outcome.score[seat],
                "winner": match.outcome.winner == seat,
                "startPlayer": False,  # who starts is not recorded
            }
            for seat, player in enumerate(match.players)
        ],
    }
    data = quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
    return f"https://app.bgstatsapp.com/createPlay.html?data={data}"
