import os

import pytest

from marquoir import create_app
from marquoir.storage.database import db


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The table screen stores nothing on the server, so the tests of a module can share one app."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("MARQUOIR_")]:
            patch.delenv(name)
        shared = create_app({"TESTING": True, "MARQUOIR_DATA": str(tmp_path_factory.mktemp("data"))})
    yield shared
    with shared.app_context():
        db.engine.dispose()
