"""Fewer bytes on the network: pages are compressed, and scripts and styles lose their comments too."""

from pathlib import PurePosixPath

from flask import Flask, Response, request
from flask_compress import Compress
from rcssmin import cssmin
from rjsmin import jsmin

from marquoir.config import set_defaults
from marquoir.web.security import is_api

# Python asks the Windows registry for these, where an editor may have made scripts plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}
_MINIFIERS = {".css": cssmin, ".js": jsmin}


def _minify(response: Response) -> None:
    """Send a static file without its comments, or the headers that only serve to ask for it again."""
    suffix = PurePosixPath(request.path).suffix
    response.content_type = _TYPES.get(suffix, response.content_type)
    response.direct_passthrough = False
    content = response.get_data()
    response.close()  # the file that Flask opened
    minify = _MINIFIERS.get(suffix)
    response.set_data(minify(content) if minify else content)
    response.cache_control.immutable = True
    for header in ("Accept-Ranges", "Content-Disposition", "ETag", "Expires", "Last-Modified"):
        response.headers.remove(header)


def init_app(app: Flask) -> None:
    set_defaults(
        app,
        COMPRESS_ALGORITHM=["gzip"],  # all that browsers accept over plain HTTP
        COMPRESS_REGISTER=False,
    )
    compress = Compress(app)

    @app.after_request
    def shrink(response: Response) -> Response:
        if is_api():  # small answers, whose ETag must stay as it is
            return response
        if response.cache_control.no_transform:
            return response
        if request.endpoint == "static" and response.status_code == 200:
            _minify(response)
        compress.after_request(response)
        return response
