"""The systemd unit, the Caddyfile and the Dockerfile's health check, run on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlencode

import pytest

from tests.clients import value_of
from tests.deploy.bodies import (
    hurried,
    require_large_bodies_for_uploads_alone,
    require_stalled_clients_to_be_dropped,
)
from tools.harness import Server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
UNIT = (ROOT / "deploy" / "marquoir.service").read_text()
CADDYFILE = (ROOT / "deploy" / "Caddyfile").read_text()
# No administration port, no port 80, and a certificate from Caddy's own authority, which nothing trusts.
ON_LOOPBACK = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\nocsp_stapling off"


def program(name):
    found = shutil.which(name)
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"No {name} on this machine")
    return found


@pytest.fixture
def service(tmp_path):
    """The unit's own command and settings, with this checkout and a data folder of the test's."""
    settings = dict(re.findall(r"(?m)^Environment=(\w+)=(.*)", UNIT))
    assert settings.pop("MARQUOIR_DATA") == "/var/lib/" + re.search(r"StateDirectory=(.*)", UNIT)[1]
    arguments = re.search(r"ExecStart=(.*)", UNIT)[1].split()[1:]
    with Server(tmp_path / "data", settings, [sys.executable, "-m", "marquoir", *arguments]) as server:
        yield server


@pytest.fixture
def recipe():
    return CADDYFILE


@pytest.fixture
def site(recipe, service, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    text = recipe.replace(":8000", f":{service.port}")
    text = text.replace("\n{\n", f"\n{{\n{ON_LOOPBACK}\n")
    text = text.replace("\nclub.example {", f"\nhttps://127.0.0.1:{port} {{\nbind 127.0.0.1")
    (tmp_path / "Caddyfile").write_text(text)
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    with (
        (tmp_path / "caddy.log").open("w") as log,
        subprocess.Popen([program("caddy"), "run"], cwd=tmp_path, env=homes, stderr=log) as caddy,
    ):
        try:
            trust = wait_for_https(caddy, port, tmp_path)
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}", trust=trust)
        finally:
            caddy.kill()


def wait_for_https(caddy, port, home):
    deadline = time.monotonic() + 120
    while caddy.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            trust = ssl.create_default_context(cafile=home / "caddy/pki/authorities/local/root.crt")
            with (
                socket.create_connection(("127.0.0.1", port)) as plain,
                trust.wrap_socket(plain, server_hostname="127.0.0.1"),
            ):
                return trust
        time.sleep(0.05)
    pytest.fail((home / "caddy.log").read_text())


class Visitor:
    """A browser that sends no Referer."""

    def __init__(self, site):
        self.cookies = request.HTTPCookieProcessor()
        handlers = request.ProxyHandler({}), request.HTTPSHandler(context=site.trust), self.cookies
        self.opener = request.build_opener(*handlers)

    def open(self, url, form=None, headers=()):
        try:
            reply = self.opener.open(request.Request(url, form and urlencode(form).encode(), dict(headers)))
        except HTTPError as refused:
            reply = refused
        with reply:
            return SimpleNamespace(status=reply.status, url=reply.url, text=reply.read().decode())


def check_health(port):
    command = json.loads(re.search(r"HEALTHCHECK .*?CMD (.*)", (ROOT / "Dockerfile").read_text())[1])
    arguments = [word.replace(":8000", f":{port}") for word in command[1:]]
    return subprocess.run([sys.executable, *arguments], capture_output=True).returncode


def test_from_the_unit_and_the_caddyfile_to_a_match_over_https(site, service, tmp_path):
    owner = Visitor(site)
    token = value_of(owner.open(f"{site.url}/en/"), "csrf_token")
    form = {"csrf_token": token, "player1": "Léa", "player2": "Tom", "target": 3}
    match = owner.open(f"{site.url}/en/", form)
    assert match.url.startswith(f"{site.url}/en/matches/")
    assert {cookie.secure for cookie in owner.cookies.cookiejar} == {True}

    link = re.search(r'value="(https:[^"]*/m\?k=\w+)"', owner.open(f"{match.url}/share").text)[1]
    assert Visitor(site).open(link).url == match.url
    assert Visitor(site).open(f"{site.url}/en/welcome").status == 404
    forged = {"X-Forwarded-Prefix": "/forged", "X-Forwarded-Host": "forged.example"}
    assert "forged" not in Visitor(site).open(f"{site.url}/en/rules", headers=forged).text
    assert check_health(service.port) == 0

    service.process.terminate()  # as `systemctl stop` does
    assert service.process.wait(timeout=60) == 0
    assert check_health(service.port) == 1
    assert Visitor(site).open(link, headers={"Referer": link}).status == 502
    log = (tmp_path / "caddy.log").read_text()
    assert '"status":502' in log
    assert link.partition("=")[2] not in log


def test_only_uploads_take_a_large_body_past_caddy(site, app):
    require_large_bodies_for_uploads_alone(app, site.url, site.trust)


@pytest.mark.thorough
@pytest.mark.parametrize("recipe", [hurried(CADDYFILE)], ids=["hurried"])
def test_caddy_drops_stalled_clients(site):
    require_stalled_clients_to_be_dropped(site.url, site.trust)


def test_systemd_understands_every_line_of_the_unit(tmp_path):
    unit = tmp_path / "marquoir.service"
    unit.write_text(UNIT.replace("/opt/marquoir/bin/marquoir", sys.executable))
    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0
    assert "marquoir.service" not in checked.stderr
