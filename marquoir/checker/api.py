"""`POST /api/check`."""

from flask import Blueprint, request

from marquoir.checker import requests
from marquoir.web.security import Who, allow, stores_nothing

blueprint = Blueprint("check_api", __name__, url_prefix="/api")


@blueprint.post("/check")
@allow(Who.ANYONE)
@stores_nothing
def check() -> dict[str, object]:
    return requests.answer(request.get_data())
