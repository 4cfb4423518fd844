import shutil
from functools import partial

import pytest

from tests.browser.pocket.phone import ROOT, Phone
from tools.pocket import parts, published
from tools.pocket.static_host import StaticHost


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return published.build(parts.PROJECT, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def static_host():
    """One for all tests, as a browser's storage belongs to an address with its port."""
    with StaticHost({}) as running:
        yield running


@pytest.fixture
def host(static_host, site):
    static_host.folders, static_host.served = {ROOT: site}, []
    static_host.come_back()
    return static_host


@pytest.fixture(scope="session")
def installed_profile(browser, static_host, site, tmp_path_factory):
    """Copying it is quicker than a first visit."""
    static_host.folders = {ROOT: site}
    static_host.come_back()
    phone = Phone(browser.browser_type, tmp_path_factory.mktemp("installed"), static_host.url)
    phone.open("")
    phone.context.close()
    return phone.profile


@pytest.fixture
def bare_phone(browser, host, tmp_path):
    """Makes phones that have never seen Marquoir, unless they are given a profile to copy."""
    phones = []

    def make(like=None, **options):
        profile = tmp_path / f"profile-{len(phones)}"
        if like:
            shutil.copytree(like, profile, symlinks=True)
        phones.append(Phone(browser.browser_type, profile, host.url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.kill()
        assert phone.errors == []


@pytest.fixture
def new_pocket(installed_profile, bare_phone):
    return partial(bare_phone, installed_profile)


@pytest.fixture
def pocket(new_pocket):
    return new_pocket()
