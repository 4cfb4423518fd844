"""What a player does and sees."""

import time

from playwright.sync_api import expect

from marquoir.crapette import Card


def start(page, language="en", names=("Léa", "Tom"), root=""):
    page.goto(f"{root}/{language}/")
    if page.locator("#new-match").count():
        page.click("#new-match summary")
    page.fill("#player1", names[0])
    page.fill("#player2", names[1])
    page.press("#player2", "Enter")
    page.wait_for_url("**/matches/*")
    return page.url


def join(owner, guest):
    guest.goto(link_on(owner, f"{owner.url}/share"))
    return guest


def link_on(page, url):
    other = page.context.new_page()
    other.goto(url)
    link = other.input_value("input.link")
    other.close()
    return link


def shows(page, *score):
    for seat, rounds in enumerate(score):
        expect(page.locator(f"#seat{seat} .score")).to_have_text(str(rounds))


def settled(page, rounds):
    """The page shows that many rounds, all of them stored."""
    expect(page.locator("[id^=correct]")).to_have_count(rounds)
    expect(page.locator(".waiting")).to_have_count(0)


def play(page, seats, first=1):
    for number, seat in enumerate(seats, first):
        page.click("#blocked" if seat == "-" else f"#seat{seat}")
        settled(page, number)


def stored(page, url=None):
    match = page.request.get((url or page.url).replace("/en/", "/api/").replace("/fr/", "/api/")).json()
    return [each["winner"] for each in match["rounds"]]


def pick(page, name):
    card = Card.read(name)
    page.tap(f"label[for=suit-{card.suit}]")
    page.locator(".ranks a:visible").nth(card.rank - 1).tap()


def until(page, promise):
    """Wait for a condition that the page can only tell by a promise."""
    deadline = time.monotonic() + 60
    while not page.evaluate(promise):
        assert time.monotonic() < deadline, promise
        page.wait_for_timeout(50)


def all_sent(page):
    until(page, "JSON.parse(localStorage.getItem('marquoir.evening:/')).steps.length === 0")


def scorebook(page):
    """Each match's players and rounds, in order of play, as the server has them."""
    export = page.request.get("/en/scorebook/export.json").json()
    return [(match["players"], match["rounds"]) for match in export["matches"]]
