import pytest

from tests.clients import Phone, links, words


def test_house_rules_are_remembered_and_travel_with_a_check(app, phone):
    url = "/en/check/verdict?p=6H.-.x.b.x.x.7C.x~turn"
    standard = phone.get(url)
    assert "Other families play this way" in words(standard)
    changed = phone.post(links(standard)["Standard rules · change"], preset="classic")
    assert [page.request.args["rules"] for page in (changed, phone.get(url))] == ["classic"] * 2
    assert "This move is allowed" in words(Phone(app).get(phone.link_on(url)))
    phone.start()
    phone.post("/en/house-rules", own_discard_playable="on")
    other = Phone(app)
    other.get(phone.link_on("/en/scorebook"))
    assert other.get(url).request.args["rules"] == "1000"


@pytest.mark.parametrize("way_back", ["//example.org/en/", "/en//../..//example.org", "javascript:x"])
def test_the_way_back_stays_in_the_app(phone, way_back):
    assert links(phone.get("/en/house-rules", query_string={"next": way_back}))["Back"] == "/en/check"


def test_the_way_back_may_be_a_match(phone):
    match = "/en/matches/mq74oxrti7deck"
    assert links(phone.get("/en/house-rules", query_string={"next": match}))["Back"] == match


def test_a_matchs_poll_tells_of_new_rules_and_only_their_referee_is_cached(phone):
    match = phone.start().rpartition("/")[2]

    def poll(etag=""):
        return phone.get(f"/api/matches/{match}", headers={"X-Screen": "en", "If-None-Match": etag})

    def caching(polled):
        version = "{release}-{rules}".format(**polled.json["screen"])
        return phone.get(f"/en/check/offline?match={match}&version={version}").headers["Cache-Control"]

    before = poll()
    phone.post("/en/house-rules", preset="classic")
    after = poll(before.headers["ETag"])
    assert [caching(before), caching(after)] == ["no-store", "private, max-age=86400"]
    phone.post("/en/house-rules", preset="classic")
    assert poll(after.headers["ETag"]).status_code == 304
