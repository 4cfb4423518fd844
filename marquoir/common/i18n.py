"""Languages: choosing one, carrying it in URLs, and translating."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import flask_babel
from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Blueprint, Flask, g, has_request_context, request

from marquoir.common.paths import TRANSLATIONS

LANGUAGES = ("en", "fr")  # the first is the language of the source, and the default
LANGUAGE_COOKIE = "marquoir_lang"


def _(message: str, **values: object) -> str:
    return cast(str, flask_babel.gettext(message, **values))


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    return cast(str, flask_babel.ngettext(singular, plural, num, **values))


def pgettext(context: str, message: str, **values: object) -> str:
    return cast(str, flask_babel.pgettext(context, message, **values))


def lazy(message: str) -> str:
    """A message that is translated each time it is shown."""
    return cast(str, flask_babel.lazy_gettext(message))


def N_(message: str) -> str:
    """Mark a message for the catalog; whoever shows it passes it to `_`."""
    return message


def language() -> str:
    return str(flask_babel.get_locale() or LANGUAGES[0])


def preferred_language() -> str:
    """The visitor's earlier choice, then the browser's wish, then English."""
    wishes = [
        tag.replace("_", "-").split("-")[0].lower() for tag, weight in request.accept_languages if weight
    ]
    chosen = request.cookies.get(LANGUAGE_COOKIE, "")
    return next((code for code in (chosen, *wishes) if code in LANGUAGES), LANGUAGES[0])


def _select() -> str:
    if not has_request_context():
        names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
        code = next(filter(None, names), "")[:2]
        return code if code in LANGUAGES else LANGUAGES[0]
    code = request.path.split("/")[1]  # not the route's argument: a page that is not found has none
    return code if code in LANGUAGES else preferred_language()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    with flask_babel.force_locale(code):
        yield


def localized(name: str, import_name: str, prefix: str = "") -> Blueprint:
    """A blueprint whose pages live under /en, /fr and so on."""
    blueprint = Blueprint(name, import_name, url_prefix=f"/<any({','.join(LANGUAGES)}):lang>{prefix}")

    @blueprint.url_value_preprocessor
    def take(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.page_language = (values or {}).pop("lang")

    @blueprint.url_defaults
    def give(_endpoint: str, values: dict[str, Any]) -> None:
        values.setdefault("lang", language())

    return blueprint


def _compile_catalogs() -> None:
    """A wheel holds compiled catalogs only; a checkout compiles its own when they change."""
    for source in TRANSLATIONS.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            draft = source.with_suffix(f".{os.getpid()}.mo")
            with source.open("rb") as text, draft.open("wb") as file:
                write_mo(file, read_po(text))
            draft.replace(compiled)


def init_app(app: Flask) -> None:
    _compile_catalogs()
    flask_babel.Babel(app, default_translation_directories=str(TRANSLATIONS), locale_selector=_select)
    names = {code: (Locale(code).get_language_name() or code).capitalize() for code in LANGUAGES}
    app.jinja_env.globals.update(language=language, language_names=names)


@contextmanager
def standalone() -> Iterator[None]:
    """Translate with no database and no request, in the language of the terminal."""
    app = Flask("marquoir")
    init_app(app)
    with app.app_context():
        yield
