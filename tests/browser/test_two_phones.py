import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import all_sent, join, link_on, play, settled, shows, start, stored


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


def test_a_late_tap_on_the_other_player_shows_both_results(pair):
    choice, rounds = "This phone: Tom won", [1]
    owner, guest = pair
    play(owner, "0")
    shows(guest, 1, 0)
    guest.click("#seat1")
    answer(guest, choice)
    for page in pair:
        shows(page, rounds.count(0), rounds.count(1))
    all_sent(guest)
    assert stored(owner) == rounds


@pytest.mark.parametrize(
    ("choice", "rounds"),
    [("This phone: Tom won", [1]), ("two different", [0, 1])],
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
    expect(guest.locator("#question")).to_contain_text("round 1 was not undone")
    assert stored(owner) == [0, 1]


def test_both_players_tap_undo(pair):
    owner, guest = pair
    play(owner, "01")
    shows(guest, 1, 1)
    owner.click("#undo")
    shows(guest, 1, 0)
    guest.click("#undo")
    expect(guest.locator("#question")).to_contain_text(
        "Round 2 was just undone on the other phone (Tom won)."
    )
    answer(guest, "That is the one I meant")
    expect(guest.locator("#question")).to_be_hidden()
    all_sent(guest)
    assert stored(owner) == [0]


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
    owner.get_by_text("Shared with the wrong person?").click()
    owner.get_by_role("button", name="Renew").click()
    expect(guest.locator("#notice")).to_contain_text("ask for the new link")
    guest.click("#seat0", force=True)
    shows(guest, 0, 0)
    assert "Léa" not in guest.evaluate("JSON.stringify(localStorage)")


def test_the_victory_keeps_its_tally_and_date_after_a_disagreement(page, new_phone):
    url = start(page)
    play(page, "00")
    other = new_phone()
    other.goto(link_on(page, "/en/scorebook"))
    other.goto(url)
    other.context.set_offline(True)
    other.click("#seat1")
    answer(other, "It is a new round")
    play(page, "0", first=3)
    other.context.set_offline(False)
    expect(other.locator("#question")).to_contain_text("disagree")
    other.wait_for_event("response", lambda reply: reply.status == 409)  # the round is tried again meanwhile
    answer(other, "Other phone")
    expect(other.locator("#standing")).to_be_visible()
    expect(other.locator("#standing")).to_contain_text("Léa leads 1–0")
    expect(other.locator("#day")).not_to_be_empty()


def test_the_other_phone_follows_a_match_that_is_deleted_and_brought_back(pair):
    owner, guest = pair
    owner.get_by_role("link", name="Options").click()
    owner.click("#end summary")
    owner.get_by_role("button", name="Delete").click()
    expect(guest.locator("#notice")).to_contain_text("This match has been deleted")
    owner.get_by_role("button", name=re.compile("Undo|Restore")).first.click()
    expect(guest.locator("#notice")).to_be_empty(timeout=60_000)  # a phone that is shut out polls slowly
    play(guest, "1")
    assert stored(guest) == [1]


def test_polling_is_conditional_and_pauses_while_hidden(page):
    start(page)
    with page.expect_response("**/api/matches/*") as poll:
        pass
    assert poll.value.status == 304
    page.evaluate("""() => {
      const later = setTimeout;
      window.plannedPolls = 0;
      window.setTimeout = (act, delay) => later(act, delay, (window.plannedPolls += delay === 1200));
      window.hide = (value) => Object.defineProperty(document, "hidden", { value, configurable: true });
      hide(true);
    }""")
    play(page, "01")  # a tap is still sent, but no poll is planned after it
    assert page.evaluate("window.plannedPolls") == 0
    with page.expect_request("**/api/matches/*"):
        page.evaluate("hide(false); document.dispatchEvent(new Event('visibilitychange'))")
