"""The page on which a table chooses its house rules."""

import re
from urllib.parse import parse_qsl, urlencode

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.crapette import STANDARD, HouseRules, Unreadable
from marquoir.house import preference, wording
from marquoir.web.security import Who, allow

blueprint = localized("house", __name__, "/house-rules")
blueprint.add_app_template_global(wording.name, "rules_name")
blueprint.add_app_template_global(preference.in_force, "table_rules")


def _way_back(rules: HouseRules | None = None) -> str:
    """The page that the reader came from, if it is one of ours; a check there takes the new rules."""
    path, _mark, query = request.args.get("next", "").partition("?")
    if not re.fullmatch(re.escape(url_for("home.index")) + "[a-z/]*", path):
        return url_for("checker.index")
    pairs = [(key, str(rules) if rules and key == "rules" else value) for key, value in parse_qsl(query)]
    return f"{path}?{urlencode(pairs)}" if pairs else path


@blueprint.route("", methods=["GET", "POST"])
@allow(Who.ANYONE)
def edit() -> ResponseReturnValue:
    if request.method != "POST":
        rules = preference.current()
        return render_template("house.html", rules=rules, switch=wording.switch, way_back=_way_back())
    ticked = "".join(str(int(key in request.form)) for key in STANDARD.switches())
    try:
        rules = HouseRules.read(request.form.get("preset", ticked))
    except Unreadable:
        abort(400)
    preference.choose(rules)
    flash(_("House rules saved."))
    return redirect(_way_back(rules), 303)
