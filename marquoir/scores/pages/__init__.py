"""The score pages, a blueprint a topic."""

from flask import Flask
from markupsafe import Markup

from marquoir.common import dates
from marquoir.scores.pages import (
    history,
    home,
    links,
    match,
    match_screen,
    opening_tally,
    options,
    people,
    scorebook,
    sharing,
    start,
    wording,
)


def _isolated(name: str) -> Markup:
    """A name in a right-to-left script must not reorder the sentence around it."""
    return Markup("<bdi>{}</bdi>").format(name)


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(name=_isolated, written=dates.written, qr_code=sharing.qr_code)
    app.jinja_env.globals["say"] = wording.say
    app.register_blueprint(match_screen.blueprint)
    app.register_blueprint(match.kept_blueprint)
    for module in (home, start, match, options, history, people, opening_tally, scorebook, links):
        app.register_blueprint(module.blueprint)
    app.register_blueprint(links.paste_blueprint)
