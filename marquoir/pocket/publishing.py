"""The build's last step under Pyodide: the files that the static host serves in the application's stead."""

import json
import shutil
from pathlib import Path

from flask import Flask, render_template
from werkzeug.test import Client, create_environ

from marquoir.common.i18n import LANGUAGES, speaking
from marquoir.common.paths import PACKAGE
from marquoir.pocket import assembly
from marquoir.pocket.adapter import COMPILED_TEMPLATES, DATA
from marquoir.web import assets


def _page(name: str) -> str:
    """A page that needs no other file, in every language. Its script shows one."""
    texts = {}
    for code in LANGUAGES:
        with speaking(code):
            texts[code] = render_template(f"pocket/{name}.html")
    scripts = [(PACKAGE / "pocket" / "page" / f"{each}.js").read_text("utf-8") for each in ("frame", name)]
    icon = (PACKAGE / "static" / "icons" / "icon.svg").read_text("utf-8")
    return render_template("pocket/frame.html", texts=texts, scripts=scripts, picture=icon)


def _first_segments(app: Flask) -> list[str]:
    """How the application's addresses begin. Any other may belong to a neighbour on the same host."""
    segments = {rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}
    choices = (each.partition("(")[2].partition(")")[0] or each for each in segments)  # of <any(a,b):name>
    return sorted({word.strip() for each in choices for word in each.split(",")})


def prepare(site: Path) -> None:
    COMPILED_TEMPLATES.mkdir()
    app = assembly.build(DATA, COMPILED_TEMPLATES)
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    with app.request_context(create_environ()):
        first_visit, waiting, failed = map(_page, ("first-visit", "waiting", "failed"))
    for name in ("index.html", "404.html"):  # the second, for a link to a page on a phone that is new here
        (site / name).write_text(first_visit, "utf-8")
    routes = {"firstSegments": _first_segments(app), "waitingPage": waiting, "failedPage": failed}
    (site / "routes.json").write_text(json.dumps(routes), "utf-8")

    # A browser that installs the app may fetch these without asking the worker.
    shutil.copytree(PACKAGE / "static" / "icons", site / "static" / assets.release() / "icons")
    for code in LANGUAGES:
        (site / code).mkdir()
        (site / code / "index.html").write_text(first_visit, "utf-8")
        manifest = Client(app).get(f"/{code}/manifest.webmanifest")
        (site / code / "manifest.webmanifest").write_bytes(manifest.data)
