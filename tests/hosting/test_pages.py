import html
import re
from xml.etree import ElementTree

from tests.clients import Phone, words

NOINDEX = '<meta name="robots" content="noindex">'


def preview(page, name):
    return html.unescape(re.search(rf'property="og:{name}" content="([^"]+)"', page.text)[1])


def test_every_page_of_the_sitemap_can_be_found_and_shared(phone):
    sitemap = re.search("Sitemap: (.*)", phone.get("/robots.txt").text)[1]
    urls = [entry.text for entry in ElementTree.fromstring(phone.get(sitemap).data).findall(".//{*}loc")]
    assert {"http://localhost/en/rules", "http://localhost/fr/rules/memo"} <= set(urls)
    for url in urls:
        page = phone.get(url)
        assert NOINDEX not in page.text
        assert "X-Robots-Tag" not in page.headers
        assert f'<link rel="canonical" href="{url}">' in page.text
        assert f'hreflang="fr" href="{url.replace("/en/", "/fr/")}"' in page.text
        assert phone.get(re.search('hreflang="x-default" href="([^"]*)"', page.text)[1]).status_code == 200
        assert preview(page, "title") == html.unescape(re.search("<title>(.*)</title>", page.text)[1])
        assert len(preview(page, "description")) > 40
    with phone.get(preview(page, "image")) as picture:
        assert picture.mimetype == "image/png"


def test_robots_are_kept_out_of_the_endless_tables(phone):
    kept_out = re.findall("Disallow: (.*)", phone.get("/robots.txt").text)
    assert kept_out == ["/*/check/*?", "/*/practice*?", "/*/learn*?"]


def test_whatever_is_private_is_not_indexed(phone, api):
    match = phone.start()
    for url in (match, "/en/", "/en/history", "/en/scorebook", "/en/nowhere"):
        assert NOINDEX in phone.get(url).text
    for url in (match, "/en/scorebook/export.json", f"/b?k={api.key}", api.start()):
        assert phone.client.get(url).headers["X-Robots-Tag"] == "noindex"


def test_the_privacy_page_tells_this_hosts_own_settings(make_app):
    usual = words(Phone(make_app()).get("/privacy"))
    assert "last 14 daily copies" in usual
    assert "A file that you import is kept for an hour" in usual
    assert "is erased" not in usual
    strict = words(Phone(make_app(MARQUOIR_DAILY_COPIES=0, MARQUOIR_ERASE_UNUSED_DAYS=730)).get("/privacy"))
    assert "daily cop" not in strict
    assert "nobody has opened for 730 days is erased" in strict


def test_the_privacy_page_is_one_tap_from_home(phone):
    assert "How to erase it" in words(phone.tap(phone.get("/en/"), "What Marquoir stores"))


def test_privacy_says_that_the_fullest_copy_is_kept_unless_there_are_no_copies(phone, make_app):
    assert "the copy that holds the most rounds is kept" in words(phone.get("/en/privacy"))
    assert "le plus de manches est gardée" in words(phone.get("/fr/privacy"))
    assert "most rounds" not in words(Phone(make_app(MARQUOIR_DAILY_COPIES=0)).get("/en/privacy"))
