"""The page that opens on the computer when Marquoir is started by hand: a large code for the phones.

The code may hold a scorebook's key. No address proves that a request comes from this computer, since
a proxy's requests do too. So the key is shown only to the browser that the server itself opened, which
brings a ticket that works once.
"""

import secrets
from dataclasses import dataclass, field
from typing import cast

from flask import Flask, abort, current_app, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import localized
from marquoir.scores.models import Scorebook
from marquoir.scores.pages.sharing import Shared
from marquoir.web import network
from marquoir.web.security import Who, allow

blueprint = localized("welcome", __name__)


@dataclass
class _Invitation:
    tickets: set[str]
    browser: str = field(default_factory=secrets.token_urlsafe)  # in the session of the one that came


def issue_ticket(app: Flask) -> str:
    ticket = secrets.token_urlsafe()
    app.extensions["marquoir.welcome"] = _Invitation({ticket})
    return ticket


def first_link() -> str | None:
    book = Scorebook.first()
    return book.link if book else None


@blueprint.get("/welcome")
@allow(Who.ANYONE)
def page() -> ResponseReturnValue:
    invitation = cast(_Invitation, current_app.extensions.get("marquoir.welcome") or abort(404))
    if (ticket := request.args.get("ticket")) is not None:
        if ticket in invitation.tickets:
            invitation.tickets.clear()
            session["welcomed"] = invitation.browser
        return redirect(url_for(".page"))
    is_invited = secrets.compare_digest(session.get("welcomed", ""), invitation.browser)
    link = first_link() if is_invited else None
    path = request.script_root + (link or "/")
    url = network.shareable(path)
    return render_template(
        "hosting/welcome.html",
        link=Shared(url, network.is_local_only(url)),
        here=path,
        opens_scorebook=link is not None,
    )
