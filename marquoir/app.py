"""Assemble the application from its parts."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from marquoir import assets, config, database, errors, i18n, limits, schema, security, site
from marquoir.scores import access, api, pages


def build(overrides: Mapping[str, Any]) -> Flask:
    app = Flask("marquoir", static_url_path=f"/static/{assets.release()}")
    app.config.update(config.load(overrides))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    for part in (i18n, assets, security, limits, errors, database, access, pages):
        part.init_app(app)
    for blueprint in (site.blueprint, api.blueprint):
        app.register_blueprint(blueprint)
    schema.upgrade(app)
    return app
