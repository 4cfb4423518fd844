import re
import time

import pytest

from tests.clients import Phone, Program, words

pytestmark = pytest.mark.databases

OPEN = ("static", "site.", "links.", "home.", "rulebook.", "checker.", "check_api.", "practice.", "house.")
OPEN += ("offline.", "worker.", "api.create_scorebook", "transfer.upload", "transfer.model", "pasted_link.")
OPEN += ("photo_api.", "hosting.", "search.", "welcome.", "people.opening_tally")
OPEN += ("api.copies", "api.begin", "kept.", "screen.")
WITH_A_MATCH_LINK = ("match.", "api.show", "api.record", "api.correct", "api.undo", "api.withdraw")
WITH_A_MATCH_LINK += ("api.rematch",)


def routes(app, phone, url):
    """Every route and method of the URL map, aimed at this phone's match and players."""
    uid, other = re.search(r"/players/(\w+)/against/(\w+)", phone.get("/en/players").text).groups()
    values = {"lang": "en", "match": url.rpartition("/")[2], "uid": uid, "other": other, "number": 1}
    values |= {
        "token": "t",
        "code": "en",
        "action": "stop",
        "kind": "csv",
        "section": "rules",
        "page": "memo",
        "filename": "x",
    }
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield rule.endpoint, method, rule.build({name: values[name] for name in rule.arguments})[1]


def send(phone, method, path, **fields):
    return phone.client.open(path, method=method, data=fields, headers={"X-CSRFToken": phone.csrf})


@pytest.mark.parametrize("holder", ["nothing", "another scorebook", "a match link", "a renewed link"])
def test_every_route_passes_the_access_check(app, phone, holder):
    url, visitor = phone.start("Secret", "Hidden", "0"), Phone(app)
    if holder == "another scorebook":
        visitor.start("Ana", "Bob")
    elif holder != "nothing":
        visitor.get(phone.link_on(f"{url}/share"))
    if holder == "a renewed link":
        phone.post(f"{url}/share")
    before, refused = phone.get("/en/scorebook/export.json").text, 0
    for endpoint, method, path in routes(app, phone, url):
        if holder == "a match link" and endpoint.startswith((*WITH_A_MATCH_LINK, "home.")):
            continue
        response = send(visitor, method, path, book=1, sure=1, name="x", into=path[-20:-6])
        assert "Secret" not in response.text
        own = holder == "another scorebook" and "/mq" not in path
        if not (endpoint.startswith(OPEN) or own):
            keyless = path.startswith("/api") and holder in ("nothing", "a renewed link")
            assert response.status_code == (401 if keyless else 404), (method, path)
            refused += 1
    assert refused > 15
    assert phone.get("/en/scorebook/export.json").text == before


def test_every_write_by_cookie_needs_the_csrf_token(app, phone):
    writes = [each for each in routes(app, phone, phone.start()) if each[1] != "GET"]
    for endpoint, method, path in writes:
        if endpoint not in ("api.create_scorebook", "check_api.check", "photo_api.read"):
            response = phone.client.open(path, method=method)
            assert (response.status_code, "This page has expired" in response.text) == (400, True), path


def test_a_view_that_says_nothing_is_closed(app, phone):
    app.add_url_rule("/forgotten", view_func=lambda: "open")
    assert phone.get("/forgotten").status_code == 404


def test_a_page_left_open_for_a_week_still_records(phone, monkeypatch):
    url, token, later = phone.start(), phone.csrf, time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    phone.post(url, number=1, winner=0, csrf_token=token)
    assert phone.match(url)["score"] == [1, 0]


def test_a_match_link_opens_its_match_and_the_rematches_only(app, phone):
    earlier, unrelated = phone.start(target=1, rounds="0"), phone.start("Ana", "Tom")
    url, guest = phone.post(f"{earlier}/rematch").request.path, Phone(app)
    link = phone.link_on(f"{url}/share")
    opened = guest.get(link, headers={"Accept-Language": "fr-CA"})
    assert (opened.request.full_path, "Options" in words(opened)) == (url.replace("/en", "/fr") + "?", False)
    assert "Head to head" not in words(guest.post(url, number=1, winner=1))
    rematch = guest.post(f"{url}/rematch").request.path
    assert [guest.get(each).status_code for each in (earlier, unrelated, url, rematch)] == [
        404,
        404,
        200,
        200,
    ]
    assert Program(app, link.partition("=")[2]).put(rematch.replace("/en", "/api"), 1, 0).status_code == 201
    phone.post(f"{rematch}/share")
    assert [guest.get(each).status_code for each in (link, url, rematch)] == [404] * 3


def test_a_match_link_leads_to_the_last_rematch_whatever_its_date(app, phone):
    first, guest = phone.start(target=1, rounds="0"), Phone(app)
    rematch = phone.post(f"{first}/rematch").request.path
    phone.post(f"{rematch}/options", target=1, day="2020-01-05")
    phone.post(rematch, number=1, winner="blocked")
    assert "January 5, 2020" in words(phone.get("/en/history"))
    assert guest.get(phone.link_on(f"{first}/share")).request.path == rematch
    assert "Resume at round 2" in words(guest.get("/en/"))


def test_a_scorebook_link_never_loses_the_scorebook_a_phone_had(app, phone):
    theirs, other = phone.start("Ana", "Bob"), Phone(app)
    own = other.start("Léa", "Tom")
    asked = other.get(phone.link_on("/en/scorebook"))
    assert (asked.request.query_string, other.get(theirs).status_code) == (b"", 404)
    assert "Ana" in words(other.post(asked.request.path, accept=1))
    assert "Léa" in words(other.post("/en/scorebook/switch", book=2))
    assert [other.get(each).status_code for each in (own, theirs)] == [200, 200]
    phone.post("/en/scorebook/renew", book=1)
    assert [other.get(own).status_code, other.get(theirs).status_code, phone.get(theirs).status_code] == [
        200,
        404,
        200,
    ]


def test_a_scorebook_is_deleted_for_good_and_alone(app, phone, api):
    kept, url = api.start([0]), phone.start(rounds="01")
    link = phone.link_on("/en/scorebook")
    assert phone.post("/en/scorebook/delete", book=2).status_code == 400
    phone.post("/en/scorebook/delete", book=2, sure=1)
    assert (phone.get(link).status_code, phone.get(url).request.path, api.winners(kept)) == (404, "/en/", [0])
