"""What the match screen shows: a match, or the blanks that its scripts fill when there is no server."""

import json
from functools import cached_property
from typing import Any

from flask import Blueprint, Response, render_template, url_for

from marquoir.common.i18n import LANGUAGES, speaking
from marquoir.scores import access, bgstats, ids, keyring
from marquoir.scores.forms import RoundForm, StartForm
from marquoir.scores.models import Match
from marquoir.scores.outcome import DEFAULT_TARGET, outcome
from marquoir.scores.pages import wording
from marquoir.scores.phone_api import copy_of
from marquoir.web import assets
from marquoir.web.security import Who, allow

blueprint = Blueprint("screen", __name__)


class MatchScreen:
    def __init__(self, match: Match | None = None, near: int | None = None) -> None:
        """`near` is, in face to face, the seat of the player at the foot of the phone."""
        self.match, self.near = match, near
        self.names = [player.name for player in match.players] if match else ["", ""]
        self.target = match.target if match else DEFAULT_TARGET
        self.rounds = match.rounds if match else ()
        self.version = match.version if match else 0
        self.outcome = outcome(self.rounds, self.target)
        self.in_progress = match.in_progress if match else True
        self.is_owner = match is not None and access.holds(match.scorebook)
        self.rematch = match.next_match() if match and not match.in_progress else None
        self.token = ids.new_key()

    def url(self, endpoint: str, **values: Any) -> str:
        """The address of one of the match's pages. On a blank screen, the scripts write it."""
        return url_for(endpoint, match=self.match.uid, **values) if self.match else ""

    @property
    def here(self) -> str:
        return self.url("match.show", face=self.near)

    def is_far(self, seat: int | None) -> bool:
        return seat is not None and self.near is not None and seat != self.near

    @cached_property
    def tally(self) -> tuple[int, int] | None:
        """The matches that each has won against the other. A guest is not shown the scorebook's."""
        return self.match.player0.head_to_head(self.match.player1) if self.match and self.is_owner else None

    @property
    def bg_stats_url(self) -> str:
        return bgstats.link(self.match) if self.match else ""

    def served(self) -> dict[str, object] | None:
        """`Served` in shapes.d.ts."""
        if self.match is None:
            return None
        phone, undone = keyring.phone(), self.match.last_undo
        return {
            "copy": copy_of(self.match, self.rematch),
            "recordedElsewhere": self.match.echo_left(phone),
            "undoneElsewhere": self.match.undo_echo_left(phone),
            "undoneWinner": undone.round.winner if undone else None,
        }

    def render(self, form: RoundForm | None = None) -> str:
        return render_template("scores/match.html", screen=self, form=form or RoundForm())


@blueprint.app_template_global()
def blanks_url(code: str) -> str:
    return url_for("screen.blanks", code=code, release=assets.release())


@blueprint.get(f"/blanks/<any({','.join(LANGUAGES)}):code>.js")
@allow(Who.ANYONE)
def blanks(code: str) -> Response:
    """A script that adds the blank pieces of the screen to the page. A phone fetches it once a release."""
    with speaking(code):
        html = render_template(
            "scores/match/blanks.html",
            blank=MatchScreen(),
            blank_line=RoundForm(),
            blank_start=StartForm(),
            wording=json.dumps(wording.for_scripts(), ensure_ascii=False),
        )
    script = f'document.body.insertAdjacentHTML("beforeend", {json.dumps(html, ensure_ascii=False)});\n'
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(script, mimetype="text/javascript", headers=headers)
