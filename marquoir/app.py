"""Assemble the application from its parts."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from marquoir import assets, config, database, drawing, errors, i18n, limits, offline, schema, security, site
from marquoir.checker import api as check_api
from marquoir.checker import pages as checker_pages
from marquoir.checker import practice
from marquoir.house import pages as house
from marquoir.rulebook import pages as rulebook
from marquoir.scores import access, api, pages


def build(overrides: Mapping[str, Any]) -> Flask:
    app = Flask("marquoir", static_url_path=f"/static/{assets.release()}")
    app.config.update(config.load(overrides))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    for part in (i18n, assets, security, limits, errors, database, access, drawing, pages):
        part.init_app(app)
    for module in (site, api, house, rulebook, checker_pages, practice, check_api, offline):
        app.register_blueprint(module.blueprint)
    app.register_blueprint(offline.worker_blueprint)
    schema.upgrade(app)
    return app
