"""A match as JSON, for the API's replies and for the match screen."""

from marquoir.common import dates
from marquoir.scores import access, keyring, scoring
from marquoir.scores.models import Match
from marquoir.web import assets


def as_json(match: Match, for_screen: bool = False) -> dict[str, object]:
    """docs/api.md describes it. Only the app's own scripts are given `screen`."""
    result = match.outcome
    rounds: list[dict[str, object]] = [
        {"number": number, "winner": played.winner} for number, played in enumerate(match.rounds, 1)
    ]
    for after_the_deciding_one in rounds[result.counted :]:
        after_the_deciding_one["counted"] = False
    body: dict[str, object] = {
        "id": match.uid,
        "players": [player.name for player in match.players],
        "target": match.target,
        "rounds": rounds,
        "score": result.score,
        "winner": result.winner,
    }
    if match.stopped and result.winner is None:
        body["stopped"] = True
    if not match.ordered:
        body["ordered"] = False
    if for_screen:
        body["screen"] = screen_facts(match)
    return body


def screen_facts(match: Match) -> dict[str, object]:
    """`ApiMatch` in shapes.d.ts. A guest is told nothing of the rest of the scorebook."""
    phone, is_owner, is_over = keyring.phone(), access.holds(match.scorebook), not match.in_progress
    rematch = match.next_match() if is_over else None
    return {
        "release": assets.release(),
        "rules": match.scorebook.rules_digest,
        "version": match.version,
        "playerIds": [player.uid for player in match.players],
        "book": str(match.book_id) if is_owner else None,
        "tally": match.player0.head_to_head(match.player1) if is_owner else None,
        "day": dates.written(match.day) if is_over else None,
        "playedAt": f"{match.played_at:%Y-%m-%dT%H:%M:%SZ}",
        "rematch": rematch.uid if rematch else None,
        "rematchIsOver": rematch is not None and not rematch.in_progress,
        "othersWait": is_owner and match.scorebook.is_a_group(),
        "recordedElsewhere": scoring.duplicate_window_seconds(match, phone),
        "undoneElsewhere": scoring.duplicate_undo_window_seconds(match, phone),
        "undoneWinner": match.undone_winner,
    }
