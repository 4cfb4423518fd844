"""Every screen and state of the app, one after the other."""

from playwright.sync_api import expect

from tests.browser.headings import HEADINGS
from tests.browser.steps import join, link_on, play, settled, shows, start
from tests.clients import DATA

TABLE = "p=6D.-.9C.b.8D.JS.7C-KD5S4DJH9SQC.AH3SAS"
PUBLIC = {
    "welcome": "",
    "rules": "rules",
    "memo": "rules/memo",
    "lesson-dealing": "learn?step=1",
    "lesson-wrong-move": "learn?step=6&held=crapette&key=row1",
    "round": "learn/play?seed=3",
    "house-rules": "house-rules",
    "check": "check",
    "blank-table": "check/table",
    "keypad": f"check/table?{TABLE}&pile=crapette&suit=H&doubtful=row2&loose=7H.TS",
    "accusations": "check/call",
    "call-question": "check/call?why=centre",
    "call": "check/call?why=centre&where=crapette&move=other",
    "wrong-call": "check/call?why=centre&where=discard",
    "rule-adopted": "check/call?why=centre&where=discard&adopted=own_discard_playable",
    "card-picker": "check/fit?card=6H&place=opponent",
    "fit": "check/fit?card=AH&place=row&onto=2S",
    "run": "check/run?card=9H&length=4&onto=TS&spaces=2",
    "table": f"check/table?{TABLE}",
    "move": f"check/move?{TABLE}",
    "card-under": f"check/move?{TABLE}~crapette-row1&made=1",
    "centre-question": "check/move?p=5H.-.x.b.x.x.9S.x~crapette-centre",
    "digging": "check/verdict?p=9H.-.x.b.x.x.9S.x~turn&rules=01011",
    "verdict": f"check/verdict?{TABLE}~crapette-row1",
    "bad-link": "check/verdict?p=7C.7C.7C.b.x.x.x.x~turn",
    "offline-check": "check/offline",
    "offline": "offline",
    "practice": "practice?series=1&rules=standard&answers=ffffffff",
    "practice-answer": "practice?series=1&rules=standard&answers=ffc&why=1",
    "practice-result": "practice?series=1&rules=standard&answers=ffffffffcc",
    "privacy": "privacy",
    "paste-link": "link",
    "not-found": "nowhere",
}


NEED_A_HOST = {"offline-check", "offline", "paste-link"}

REFUSED = {"bad-link": 400, "not-found": 404}  # any other screen must answer 200


def tour(page, other, language, names=("Christophe", "Marguerite")):
    """Yields a name each time `page` shows something new. `other` is the second phone, if there is a host."""
    statuses = []
    page.on("response", lambda reply: reply.request.is_navigation_request() and statuses.append(reply.status))
    for name in _screens(page, other, language, names):
        [heading] = [" ".join(text.split()) for text in page.locator("h1:visible").all_text_contents()]
        expected = HEADINGS[name][("en", "fr").index(language)]
        assert statuses[-1] == REFUSED.get(name, 200), name
        assert heading == expected.format(first=names[0], second=names[1], round=6 if other else 4), name
        yield name


def _screens(page, other, language, names):
    for name, address in PUBLIC.items():
        if other or name not in NEED_A_HOST:
            page.goto(f"/{language}/{address}")
            yield name
    url = start(page, language, names)
    yield "new-match"
    call = f"/{language}/check/call?match={url.rpartition('/')[2]}"
    for name, answers in {
        "who-called": "why=optional",
        "question-with-names": "why=centre&by=1",
        "call-with-names": "why=face_down&move=other&caller=1",
    }.items():
        page.goto(f"{call}&{answers}")
        yield name
    table = f"/{language}/check/table?match={url.rpartition('/')[2]}&{TABLE}"
    page.goto(table)
    yield "whose-side"
    page.goto(f"{table}&mover=1&pile=opponent_crapette")
    yield "table-with-names"
    page.goto(url)
    play(page, "0-0")
    page.fill("#score0", "2")
    page.click("#write")
    expect(page.locator("#line-error")).to_be_visible()
    yield "wrong-line"
    if other:
        join(page, other).click("#seat1")
        other.locator("#question button").last.click()
        shows(page, 2, 1)
        page.click("#seat1")
        yield "question"
        page.click("#answer-record")
        settled(page, 5)
        page.goto(f"{url}/share")
        yield "share"
    for name, address in {
        "face": "?face=0",
        "options": "/options",
        "correct": "/rounds/2",
    }.items():
        page.goto(url + address)
        yield name
    page.goto(f"{url}/again")
    yield "unfinished"
    page.goto(f"/{language}/")
    yield "home"
    page.goto(url)
    if other:
        page.context.set_offline(True)
        page.click("#blocked")
        expect(page.locator("#notice")).not_to_be_empty()
        yield "waiting"
        page.click(".brand")
        yield "home-offline"
        page.click("#kept a")
        page.context.set_offline(False)
    play(page, "0", first=7 if other else 4)
    expect(page.locator(".victory")).to_be_visible()
    yield "victory"
    page.goto(f"/{language}/scorebook/import")
    yield "import"
    page.set_input_files("#file", {"name": "bare.csv", "mimeType": "text/csv", "buffer": b"2026-05-01,3,1"})
    page.click(".primary")
    page.wait_for_selector("[name=columns]")
    yield "columns"
    page.goto(f"/{language}/scorebook/import")
    page.set_input_files("#file", DATA / "scores.csv")
    page.click(".primary")
    page.wait_for_selector("[name=confirm]")
    yield "preview"
    page.click("[name=confirm]")
    page.wait_for_url("**/history")
    yield "history"
    for name, address, link in [
        ("players", "?period=all", None),
        ("player", "?period=all", ".standings a"),
        ("pairs", "/pairs", None),
        ("rivalry", "/pairs", "a.choice"),
        ("opening-tally", "/opening-tally", None),
    ]:
        page.goto(f"/{language}/players{address}")
        if link:
            page.goto(page.locator(link).first.get_attribute("href"))
        yield name
    for wins in ("412", "5"):
        page.goto(f"/{language}/players/opening-tally")
        for field, text in {"player1": names[0], "player2": names[1], "wins1": wins}.items():
            page.fill(f"#{field}", text)
        page.click(".primary")
        page.wait_for_selector("h1 .tally-card, .paper .tally")
        yield "tally-saved" if wins == "412" else "replace-tally"
    page.goto(f"{url}/next")
    yield "winner-stays"
    page.goto(f"/{language}/scorebook")
    yield "scorebook"
    if other:
        start(other, language, ("Ana", "Bob"))
        page.goto(link_on(other, f"/{language}/scorebook"))
        yield "second-scorebook"
        page.click(".primary")
        page.wait_for_url(f"**/{language}/")
        page.goto(f"/{language}/scorebook")
        page.evaluate("for (const folded of document.querySelectorAll('details')) folded.open = true")
        yield "two-scorebooks"
    page.goto(f"/{language}/scorebook/new")
    yield "new-scorebook"
    page.goto(f"{url}/options")
    page.click("#end summary")
    page.click("#end .danger")
    page.wait_for_selector(".undoable")
    yield "deleted-match"
    page.goto(f"/{language}/history/deleted")
    yield "deleted-matches"
