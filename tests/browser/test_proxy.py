"""The nginx configuration of the docs, run on loopback."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path

import pytest

from tests.browser.steps import link_on, play, shows, start
from tests.deploy.bodies import (
    hurried,
    require_large_bodies_for_uploads_alone,
    require_stalled_clients_to_be_dropped,
)

pytestmark = pytest.mark.thorough

DOCS = Path(__file__).parents[2] / "docs" / "hosting.md"
RECIPE = re.search(r"(?s)```nginx(.*?)```", DOCS.read_text("utf-8"))[1]


@pytest.fixture
def server(make_server):
    return make_server(MARQUOIR_PROXIES=1)


@pytest.fixture
def recipe():
    return RECIPE


@pytest.fixture
def site(recipe, server, tmp_path, without):
    nginx = shutil.which("nginx") or without("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    key = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -out club.pem -keyout club.key"
    subprocess.run(key.split(), cwd=tmp_path, check=True, capture_output=True)
    text = re.sub("/etc/ssl|/var/log/nginx", str(tmp_path), recipe.replace(":8000", f":{server.port}"))
    folders = "".join(
        f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
        f"http {{ access_log off; {folders} {text.replace('443', f'127.0.0.1:{port}', 1)} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as process:
        while process.poll() is None and not (tmp_path / "nginx.pid").exists():
            time.sleep(0.05)
        yield f"https://127.0.0.1:{port}/crapette"
        process.terminate()


def test_behind_https_and_a_prefix(site, new_phone, server, tmp_path):
    page, guest = new_phone(ignore_https_errors=True), new_phone(ignore_https_errors=True)
    url = start(page, root=site)
    links = [link_on(page, f"{url}/share"), link_on(page, f"{site}/en/scorebook")]
    assert [link.partition("?")[0] for link in links] == [f"{site}/m", f"{site}/b"]
    guest.goto(links[0])
    play(guest, "1")
    shows(page, 0, 1)
    guest.goto(f"{site}/rules")
    addresses = guest.eval_on_selector_all(
        "a[href], link, script", "nodes => nodes.map(n => n.href || n.src)"
    )
    assert [address for address in addresses if not address.startswith(f"{site}/")] == []
    cookies = [cookie for cookie in page.context.cookies() if cookie["name"] != "marquoir_zone"]
    assert {(cookie["secure"], cookie["httpOnly"], cookie["path"]) for cookie in cookies} == {
        (True, True, "/crapette")
    }
    server.kill()
    assert [guest.goto(link).status for link in links] == [502, 502]
    logs = "".join(path.read_text() for path in tmp_path.rglob("*.log"))
    assert "/crapette/b 502" in logs
    assert not any(link.partition("=")[2] in logs for link in links)


@pytest.fixture
def trust(site, tmp_path):
    context = ssl.create_default_context(cafile=tmp_path / "club.pem")
    context.check_hostname = False
    return context


def test_only_uploads_take_a_large_body_past_nginx(site, app, trust):
    require_large_bodies_for_uploads_alone(app, site, trust)


@pytest.mark.parametrize("recipe", [hurried(RECIPE)], ids=["hurried"])
def test_nginx_drops_stalled_clients(site, trust):
    require_stalled_clients_to_be_dropped(site, trust)


def test_forwarded_headers_are_ignored_unless_trusted(phone):
    headers = {"X-Forwarded-Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/x"}
    assert 'href="http://localhost/fr/"' in phone.get("/en/", headers=headers).text
