"""A link as another phone can take it."""

from typing import NamedTuple

import segno
from flask import url_for
from markupsafe import Markup

from marquoir.web import network


class Shared(NamedTuple):
    url: str
    local_only: bool


def link(endpoint: str, key: str) -> Shared:
    url = network.shareable(url_for(endpoint, k=key))
    return Shared(url, network.is_local_only(url))


def qr_code(url: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None))
