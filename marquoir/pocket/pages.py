"""What this edition says about itself, in place of `hosting/pages.py`."""

from flask import render_template

from marquoir.common.i18n import _, localized
from marquoir.web.security import Who, allow

blueprint = localized("hosting", __name__)


@blueprint.get("/privacy")
@allow(Who.ANYONE)
def privacy() -> str:
    return render_template("pocket/privacy.html")


def match_notices() -> dict[str, str]:
    """With no server or network to blame, a round waits only for Python to start, or for room."""
    carry_on = _("Marquoir is starting. Carry on: the rounds will be saved in a moment.")
    no_room = _("This phone’s storage may be full. Free some space, and the waiting rounds will be saved.")
    return {
        "offline": carry_on,
        "unsentRounds": _("Rounds not saved yet: %(count)s. Keep this page open.", count="{count}"),
        "offlineInMemory": _("Keep this page open until the waiting rounds are saved."),
        "storage": no_room,
        "needsNetwork": _("Marquoir is starting. Try again in a moment."),
        "sent": _("The waiting rounds have been saved."),
    }
