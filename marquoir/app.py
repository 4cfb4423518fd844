"""Assemble what both editions have. `hosted.py` and `pocket/` each add their own parts."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from marquoir import cards, config
from marquoir.checker import api as check_api
from marquoir.checker import pages as checker_pages
from marquoir.common import i18n
from marquoir.house import pages as house_pages
from marquoir.house import preference
from marquoir.learn import pages as learn_pages
from marquoir.practice import pages as practice_pages
from marquoir.rulebook import pages as rulebook_pages
from marquoir.scores import access
from marquoir.scores import api as scores_api
from marquoir.scores import pages as score_pages
from marquoir.scores.pages.match_screen import blanks_url
from marquoir.storage import database, schema
from marquoir.transfer import pages as transfer_pages
from marquoir.web import assets, errors, limits, offline, receipts, security, site


def build(overrides: Mapping[str, Any]) -> Flask:
    app = Flask("marquoir", static_url_path=f"/static/{assets.release()}")
    config.apply(app, overrides)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    i18n.init_app(app)
    database.init_app(app)
    _guard_requests(app)
    _add_features(app)
    _keep_the_score_screen(app)
    schema.upgrade(app)
    return app


def _guard_requests(app: Flask) -> None:
    """What every request passes before its view, in this order."""
    assets.init_app(app)
    security.init_app(app)
    limits.init_app(app)
    errors.init_app(app)
    access.init_app(app)
    receipts.init_app(app)


def _add_features(app: Flask) -> None:
    app.register_blueprint(site.blueprint)
    app.register_blueprint(offline.blueprint)

    score_pages.init_app(app)
    app.register_blueprint(scores_api.blueprint)
    app.register_blueprint(transfer_pages.blueprint)

    cards.init_app(app)
    preference.init_app(app)
    app.register_blueprint(house_pages.blueprint)
    app.register_blueprint(rulebook_pages.blueprint)
    app.register_blueprint(practice_pages.blueprint)
    app.register_blueprint(learn_pages.blueprint)

    app.register_blueprint(checker_pages.blueprint)
    app.register_blueprint(check_api.blueprint)


def _keep_the_score_screen(app: Flask) -> None:
    offline.keep_page(app, "evening", stands_in_for=r"|resume|evening|matches/\w+")  # the first is Home
    offline.keep_file(app, blanks_url)
