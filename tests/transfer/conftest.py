import pytest

from marquoir.common import i18n


@pytest.fixture(scope="module")
def in_english():
    """For the tests that read files with no application."""
    with i18n.standalone():
        yield
