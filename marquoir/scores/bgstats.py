"""The link that hands a finished match to the BG Stats app."""

import json
from urllib.parse import quote

from marquoir.scores.sheet import Sheet


def link(sheet: Sheet) -> str:
    play = {
        "sourceName": "Marquoir",
        "sourcePlayId": sheet.origin,
        "playDate": f"{sheet.played_at:%Y-%m-%d %H:%M:%S}",
        "game": {"name": "Russian Bank", "sourceGameId": "russian-bank", "bggId": 32784, "highestWins": True},
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": player.uid,
                "score": sheet.outcome.score[seat],
                "winner": sheet.outcome.winner == seat,
                "startPlayer": False,  # who starts is not recorded
            }
            for seat, player in enumerate(sheet.players)
        ],
    }
    data = quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
    return f"https://app.bgstatsapp.com/createPlay.html?data={data}"
