"""What browsers and operating systems do differently from the machine that Marquoir was written on."""

import errno
import mimetypes
import re
import sys
from types import SimpleNamespace

import ifaddr
import pytest
from werkzeug.test import create_environ, run_wsgi_app

from marquoir.web import network
from marquoir.web.security import Who, allow
from tests.clients import Phone, value_of

START = {"player1": "Léa", "player2": "Tom", "target": 3}


def test_scripts_are_scripts_whatever_the_windows_registry_says(phone, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_path, **_options: ("text/plain", None))
    with phone.get(re.search(r'src="([^"]*\.js)"', phone.get("/en/").text)[1]) as script:
        assert script.content_type == "text/javascript"


@pytest.mark.parametrize(
    ("guest", "address"),
    [
        ("bridge100", "192.168.64.1"),
        ("podman0", "10.88.0.1"),
        ("utun3", "192.168.0.7"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.0.7"),
        ("unheard-of0", "192.168.122.1"),
    ],
)
def test_the_wifi_address_comes_before_those_of_virtual_networks(monkeypatch, guest, address):
    named = {"lo": "127.0.0.1", guest: address, "en0": "172.20.10.3"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["172.20.10.3", address]


@pytest.mark.parametrize(
    ("referrer", "status"),
    [(None, 303), ("https://localhost/en/", 303), ("https://localhost.example/", 400)],
)
def test_over_https_a_form_needs_no_referrer_but_not_another_sites(phone, referrer, status):
    headers = {"Referer": referrer} if referrer else {}
    form = {**START, "csrf_token": phone.csrf}
    assert phone.client.post("https://localhost/en/", data=form, headers=headers).status_code == status


def statuses_for(app, host):
    paths = ("/en/", "/en/rules", "/sitemap.xml", "/healthz")
    return {run_wsgi_app(app, create_environ(path) | {"HTTP_HOST": host})[1] for path in paths}


def test_a_host_that_cannot_exist_is_a_bad_request(app):
    for host in ("..", "a..b", "x" * 70):
        assert statuses_for(app, host) == {"400 BAD REQUEST"}


def test_a_host_in_bad_punycode_is_no_server_error(app):
    """From Python 3.13, Werkzeug leaves such a name undecoded, and so can serve it."""
    for host in ("xn--a", "xn--", "club.XN--A.example:8000"):
        assert statuses_for(app, host) == {"200 OK" if sys.version_info >= (3, 13) else "400 BAD REQUEST"}


def test_two_servers_on_one_host_keep_each_others_forms_alive(app, make_app, tmp_path):
    first, second = Phone(app), Phone(make_app(MARQUOIR_DATA=tmp_path / "other"))
    second.client._cookies = first.client._cookies  # one browser: cookies know nothing of ports
    tokens = [value_of(each.get("/en/"), "csrf_token") for each in (first, second)]
    for phone, token in zip((first, second), tokens, strict=True):
        assert phone.client.post("/en/", data={**START, "csrf_token": token}).status_code == 303


def test_a_full_disk_met_by_any_view_is_a_503(app):
    @app.get("/api/full")
    @allow(Who.ANYONE)
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    assert app.test_client().get("/api/full").json["error"]["code"] == "storage_unavailable"
