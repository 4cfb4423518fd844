"""What the match screen shows: a match, or the blanks that its scripts fill when there is no server."""

import json
import re
from typing import Any, cast

from flask import Blueprint, Response, render_template, url_for
from markupsafe import Markup

from marquoir.common.i18n import LANGUAGES, speaking
from marquoir.scores import ids, match_json
from marquoir.scores.forms import RoundForm, StartForm
from marquoir.scores.models import Match
from marquoir.scores.outcome import DEFAULT_TARGET, outcome
from marquoir.scores.pages import wording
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
        self.json = match_json.as_json(match, for_screen=True) if match else None
        self.facts = cast(dict[str, Any], self.json["screen"]) if self.json else {}
        self.is_guest = match is not None and self.facts["book"] is None
        self.token = ids.new_key()

    def url(self, endpoint: str, **values: Any) -> str:
        """The address of one of the match's pages. On a blank screen, the scripts write it."""
        return url_for(endpoint, match=self.match.uid, **values) if self.match else ""

    @property
    def here(self) -> str:
        return self.url("match.show", face=self.near)

    def is_far(self, seat: int | None) -> bool:
        return seat is not None and self.near is not None and seat != self.near

    def address(self, endpoint: str, attribute: str = "href", **values: Any) -> Markup:
        """The attribute that leads to a page, and the pattern from which the scripts write it."""
        pattern = url_for(endpoint, **values)
        known = {"MATCH": self.match.uid if self.match else "", "BOOK": self.facts.get("book") or ""}
        known["FIRST"], known["SECOND"] = self.facts.get("playerIds", ("", ""))
        filled = re.sub("|".join(known), lambda name: known[name[0]], pattern)
        return Markup('{}="{}" data-address="{}"').format(attribute, filled, pattern)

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
