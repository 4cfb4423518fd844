"""The application with the pocket edition's own pages, and none that needs a host."""

from pathlib import Path

from flask import Flask
from jinja2 import FileSystemBytecodeCache

import marquoir.app
from marquoir.pocket import copies, pages


def build(folder: Path, compiled_templates: Path) -> Flask:
    app = marquoir.app.build({"MARQUOIR_DATA": str(folder)})
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(compiled_templates))
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(copies.blueprint)
    app.jinja_env.globals.update(page_notices=["pocket/every-page.html"], home_notices=["pocket/home.html"])
    app.extensions["marquoir.own_notices"] = pages.match_notices
    return app
