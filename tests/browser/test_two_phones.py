import pytest
from playwright.sync_api import expect

from tests.browser.steps import join, play, settled, shows, start, stored


@pytest.fixture
def pair(new_phone):
    start(owner := new_phone())
    return owner, join(owner, new_phone())


def deafen(page):
    """This phone stops hearing of changes, as between two polls."""
    page.route("**/api/matches/*", lambda route: route.fulfill(status=304))


def answer(page, label):
    page.locator("#question").get_by_role("button", name=label).click()


def test_a_round_shows_on_the_other_phone_in_its_language(page, new_phone):
    start(page)
    guest = join(page, new_phone(locale="fr-FR"))
    play(page, "1")
    shows(guest, 0, 1)
    expect(guest.locator("h1")).to_contain_text("Qui a gagné la manche 2")


def test_both_tap_the_same_winner(pair):
    for page in pair:
        deafen(page)
    for page in pair:
        page.click("#seat0")
    for page in pair:
        settled(page, 1)
    assert stored(pair[0]) == [0]


def test_the_late_second_tap_is_asked_about(pair):
    owner, guest = pair
    play(owner, "0")
    shows(guest, 1, 0)
    guest.click("#seat0")
    expect(guest.locator("#question")).to_contain_text("Round 1 was just recorded on the other phone.")
    answer(guest, "It is the same round")
    guest.click("#seat0")
    answer(guest, "It is a new round")
    settled(guest, 2)
    assert stored(owner) == [0, 0]


@pytest.mark.parametrize(
    ("choice", "rounds"),
    [("Other phone: Léa won", [0]), ("This phone: Tom won", [1]), ("It is a new round", [0, 1])],
)
def test_a_late_tap_on_the_other_player_shows_both_results(pair, choice, rounds):
    owner, guest = pair
    play(owner, "0")
    shows(guest, 1, 0)
    guest.click("#seat1")
    answer(guest, choice)
    for page in pair:
        shows(page, rounds.count(0), rounds.count(1))
    assert stored(owner) == rounds


@pytest.mark.parametrize(
    ("choice", "rounds"),
    [("Other phone: Léa won", [0]), ("This phone: Tom won", [1]), ("two different", [0, 1])],
)
def test_the_players_settle_a_disagreement(pair, choice, rounds):
    owner, guest = pair
    deafen(guest)
    play(owner, "0")
    guest.click("#seat1")
    expect(guest.locator("#question")).to_contain_text("disagree about round 1")
    assert stored(owner) == [0]
    answer(guest, choice)
    for page in pair:
        shows(page, rounds.count(0), rounds.count(1))
        settled(page, len(rounds))
    assert stored(owner) == rounds


def test_a_stale_undo_removes_nothing(pair):
    owner, guest = pair
    play(owner, "0")
    shows(guest, 1, 0)
    deafen(guest)
    play(owner, "1", first=2)
    guest.click("#undo")
    expect(guest.locator("#notice")).to_contain_text("nothing was done")
    assert stored(owner) == [0, 1]


def test_both_end_in_the_same_rematch(pair):
    owner, guest = pair
    play(owner, "000")
    guest.get_by_role("button", name="Rematch").click()
    owner.get_by_role("link", name="Join the rematch").click()
    shows(guest, 0, 0)
    expect(owner).to_have_url(guest.url)


def test_renewing_the_link_shuts_the_other_phone_out(pair):
    owner, guest = pair
    owner.get_by_role("link", name="Second phone").click()
    owner.get_by_role("button", name="Renew").click()
    expect(guest.locator("#notice")).to_contain_text("ask for the new link")
    guest.click("#seat0", force=True)
    shows(guest, 0, 0)


def test_the_other_phone_follows_a_match_that_is_deleted_and_brought_back(pair):
    owner, guest = pair
    owner.get_by_role("link", name="Options").click()
    owner.get_by_role("button", name="Delete").click()
    expect(guest.locator("#notice")).to_contain_text("This match was deleted")
    owner.get_by_role("button", name="Undo").click()
    play(guest, "1")
    assert stored(guest) == [1]


def test_polling_is_conditional_and_pauses_while_hidden(page):
    start(page)
    with page.expect_response("**/api/matches/*") as poll:
        pass
    assert poll.value.status == 304
    hide = "h => { Object.defineProperty(document, 'hidden', {value: h, configurable: true});"
    hide += "document.dispatchEvent(new Event('visibilitychange')); }"
    page.evaluate(hide, True)
    page.wait_for_timeout(500)
    polls = []
    page.on("request", lambda request: polls.append(request.url))
    page.wait_for_timeout(3000)
    assert polls == []
    with page.expect_request("**/api/matches/*"):
        page.evaluate(hide, False)
