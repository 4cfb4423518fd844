"""What the person who starts the server is shown, and what nobody else is."""

import re
import sys
import threading

import click
import pytest
import segno

from marquoir.cli import greeting
from marquoir.web import network
from tests.clients import Phone, Program, words

LAN = "http://192.168.1.20:8000"


@pytest.fixture
def start(monkeypatch):
    """Announce a server, and return the pages that were opened in a browser."""
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.delenv("BROWSER", raising=False)

    def announce(app, host="0.0.0.0", terminal=True, may_open_browser=True):
        opened = []
        monkeypatch.setattr(greeting.webbrowser, "open", opened.append)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        with app.app_context():
            greeting.announce(app, host, 8000, may_open_browser)
        for thread in threading.enumerate():
            if thread.name == "browser":
                thread.join()
        return opened

    return announce


def test_the_terminals_code_is_black_on_white_whatever_its_theme():
    lines = greeting.terminal_code(LAN).splitlines()
    assert all(line.startswith("\x1b[38;5;16m\x1b[48;5;231m") for line in lines)
    drawn = [[int(block in dark) for block in click.unstyle(line)] for line in lines for dark in ("▀█", "▄█")]
    assert drawn[:-1] == [list(row) for row in segno.make(LAN, micro=False).matrix_iter(border=2)]


def test_started_by_hand_it_shows_the_first_scorebooks_code(app, api, phone, capsys, start):
    [page] = start(app)
    said = capsys.readouterr().out
    assert said.startswith("Marquoir is running at http://127.0.0.1:8000/")
    assert greeting.terminal_code(f"{LAN}/b?k={api.key}") in said
    welcome = phone.get(page)
    assert f'value="{LAN}/b?k={api.key}"' in welcome.text
    assert "ticket" not in welcome.request.url
    assert api.key in phone.get("http://127.0.0.1:8000/fr/welcome").text


def test_no_other_visitor_is_shown_the_key_even_from_this_computer(app, api, phone, start):
    [page] = start(app)
    early = Phone(app).get(re.sub("ticket=.*", "ticket=guess", page))
    phone.get(page)
    for seen in (early, Phone(app).get(page), Phone(app).get("/en/welcome")):
        assert f'value="{LAN}/"' in seen.text
        assert api.key not in seen.text


@pytest.mark.parametrize(("terminal", "proxies"), [(False, 0), (True, 1)], ids=["service", "proxied"])
def test_a_service_or_a_proxied_server_shows_no_code(make_app, capsys, start, terminal, proxies):
    app = make_app(MARQUOIR_PROXIES=proxies)
    Program(app)
    assert start(app, terminal=terminal) == []
    said = capsys.readouterr().out
    assert f"{LAN}/" in said
    assert "█" not in said
    assert Phone(app).get("/en/welcome").status_code == 404


def test_no_browser_opens_when_declined_or_over_ssh(app, capsys, start, monkeypatch):
    assert start(app, may_open_browser=False) == []
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    assert start(app) == []


def test_without_lan_the_page_says_how_to_reach_phones(app, phone, capsys, start):
    [page] = start(app, host="127.0.0.1")
    assert "marquoir serve --lan" in words(phone.get(page))


def test_links_shared_from_this_computer_carry_its_address_on_the_network(app, phone, capsys, start):
    start(app, terminal=False)
    assert phone.link_on(f"{phone.start()}/share").startswith(f"{LAN}/m?k=")
