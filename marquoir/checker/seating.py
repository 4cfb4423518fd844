"""The match that a check belongs to: who is playing it, and the way back to its score."""

from typing import NamedTuple

from flask import request, url_for

from marquoir.scores import access, keyring


class Seating(NamedTuple):
    names: tuple[str, str] | None  # by seat; None outside a match
    score_url: str


def seating(match_id: str = "") -> Seating:
    """Of that match, or else of the one in the address, for a phone that may see it."""
    match = access.match_for(match_id or request.args.get("match", ""))
    if match is None:
        return Seating(None, url_for("home.resume"))
    first, second = (player.name for player in match.players)
    last_open, near = keyring.open_match()
    face = near if last_open == match.uid and near in ("0", "1") else None
    return Seating((first, second), url_for("match.show", match=match.uid, face=face))
