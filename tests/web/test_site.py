import gzip
import re
from urllib.parse import urljoin

import pytest
from babel.messages.catalog import Catalog

from tests.clients import links, words
from tools import catalogs


@pytest.mark.parametrize(
    ("wish", "expected"),
    [("fr-CA,en;q=0.5", "/fr/"), ("la,fr;q=0.8,en;q=0.5", "/fr/"), ("la", "/en/"), ("", "/en/")],
)
def test_the_first_language_is_the_browsers(phone, wish, expected):
    assert phone.client.get("/", headers={"Accept-Language": wish}).location == expected


def test_the_switch_keeps_the_page_and_is_remembered(phone):
    page = phone.tap(phone.get("/en/check/fit?card=6H"), "Français")
    assert page.request.full_path == "/fr/check/fit?card=6H&rules=standard&customs=13-higher-stock-free"
    assert '<html lang="fr">' in page.text
    assert phone.client.get("/rules", headers={"Accept-Language": "en"}).location == "/fr/rules"


def test_public_pages_name_their_translations(phone):
    assert 'hreflang="fr" href="http://localhost/fr/rules"' in phone.get("/en/rules").text


def test_error_pages_are_translated_and_lead_back(phone):
    page = phone.get("/fr/nowhere")
    assert page.status_code == 404
    assert "Page introuvable" in words(page)
    assert "Retour au score" in links(page)


def test_pages_forbid_inline_code_and_keep_addresses_to_themselves(phone):
    for url in ("/en/", phone.start(), "/en/rules", "/en/check/table", "/en/practice"):
        page = phone.get(url)
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "same-origin"
        assert not re.search(r"<script(?![^>]*src=)|<style| style=| on\w+=", page.text)


def test_a_link_that_fails_is_never_a_referrer(phone):
    assert phone.get(f"/b?k={'a' * 26}").headers["Referrer-Policy"] == "no-referrer"


def test_static_files_are_compressed_and_cached_for_good(phone):
    url = re.search(r'href="([^"]*base.css)"', phone.get("/en/").text)[1]
    with phone.get(url, headers={"Accept-Encoding": "gzip"}) as response:
        assert b"--felt" in gzip.decompress(response.data)
        assert response.cache_control.immutable


def test_the_manifests_icons_exist(phone):
    for icon in phone.get("/en/manifest.webmanifest").json["icons"]:
        with phone.get(urljoin("/en/", icon["src"])) as response:
            assert response.data.startswith(b"\x89PNG")


def test_each_installation_has_its_own_lasting_secret(make_app, tmp_path):
    first, again, other = make_app(), make_app(), make_app(MARQUOIR_DATA=tmp_path / "other")
    assert first.secret_key == again.secret_key != other.secret_key


def test_the_catalog_check_finds_each_kind_of_fault():
    source, catalog = Catalog(), Catalog("fr")
    for text in ("missing", "fuzzy", "%(name)s", "fine"):
        source.add(text)
    catalog.add("fuzzy", "flou", flags=["fuzzy"])
    for text, translation in [("%(name)s", "%(nom)s"), ("fine", "bien"), ("old", "vieux")]:
        catalog.add(text, translation)
    found = [fault.partition(":")[0] for fault in catalogs.faults(source, catalog)]
    assert found == ["untranslated", "fuzzy", "wrong placeholders", "unused"]
