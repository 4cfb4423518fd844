"""The server edition: the application, with the features that need a host."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

import marquoir.app
from marquoir.checker import offline as offline_referee
from marquoir.checker.table import photo as table_photo
from marquoir.hosting import abandoned, welcome
from marquoir.hosting import pages as hosting_pages
from marquoir.photo import api as photo_api
from marquoir.scores.pages import sharing
from marquoir.storage import upkeep
from marquoir.transfer import pages as transfer_pages
from marquoir.transfer import uploads
from marquoir.transfer.workbook import limited_process
from marquoir.web import compression, limits, offline


def build(overrides: Mapping[str, Any]) -> Flask:
    app = marquoir.app.build(overrides)
    compression.init_app(app)
    limits.count_rates(app)
    upkeep.init_app(app)
    upkeep.of(app).every(seconds=300, act=uploads.sweep)
    transfer_pages.unpack_workbooks_with(app, limited_process.tabs)
    _add_features(app)
    _keep_for_offline_use(app)
    return app


def _add_features(app: Flask) -> None:
    abandoned.init_app(app)
    app.register_blueprint(sharing.blueprint)
    app.register_blueprint(welcome.blueprint)
    app.register_blueprint(hosting_pages.blueprint)
    app.register_blueprint(hosting_pages.search_blueprint)

    app.register_blueprint(table_photo.blueprint)
    app.register_blueprint(photo_api.blueprint)


def _keep_for_offline_use(app: Flask) -> None:
    app.register_blueprint(offline.worker_blueprint)
    app.register_blueprint(offline.page_blueprint)
    app.register_blueprint(offline_referee.blueprint)
    offline.keep_page(app, "rules", stands_in_for="rules")
    offline.keep_page(app, "check/offline", stands_in_for="check(/(call|fit|run|offline))?")
