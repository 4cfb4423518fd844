"""`POST /api/read-photo`."""

from flask import Blueprint, request

from marquoir.photo.service import PHOTO_BYTES, read_photo
from marquoir.web.limits import Rate, accepts_up_to
from marquoir.web.security import Who, allow, stores_nothing

blueprint = Blueprint("photo_api", __name__, url_prefix="/api")


@blueprint.post("/read-photo")
@allow(Who.ANYONE)
@stores_nothing
@accepts_up_to(PHOTO_BYTES)
def read() -> dict[str, object]:
    Rate.PHOTOS.spend()
    return read_photo(request.get_data(cache=False)).as_json()
