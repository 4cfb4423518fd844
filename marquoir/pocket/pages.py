"""What this edition says about itself, in place of `hosting/pages.py`."""

from flask import render_template

from marquoir.common.i18n import localized
from marquoir.web.security import Who, allow

blueprint = localized("hosting", __name__)


@blueprint.get("/privacy")
@allow(Who.ANYONE)
def privacy() -> str:
    return render_template("pocket/privacy.html")
