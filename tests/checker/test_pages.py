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
