"""Take the README's pictures from a real server: `make screenshots`."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tools import harness

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
_CALL = "why=centre&where=crapette&move=other&caller=1"


def _shoot(page: Page, name: str) -> None:
    page.wait_for_timeout(1000)  # buttons are held for a moment after each tap
    Image.open(BytesIO(page.screenshot())).save(PICTURES / f"{name}.webp", quality=88, method=6)


def _play(page: Page, seats: str, first: int) -> None:
    for number, seat in enumerate(seats, first):
        page.click(f"#seat{seat}")
        page.wait_for_selector(f"#correct{number}")


def _evening(page: Page) -> None:
    page.goto("/en/")
    page.fill("#player1", "Léa")
    page.fill("#player2", "Tom")
    page.press("#player2", "Enter")
    page.wait_for_url("**/matches/*")
    match = page.url
    _play(page, "010", 1)
    _shoot(page, "score")
    page.goto(f"/en/check/call?{_CALL}&match={match.rpartition('/')[2]}")
    _shoot(page, "check")
    page.goto("/fr/learn?step=6")
    _shoot(page, "lesson")
    page.goto(match.replace("/en/", "/fr/"))
    _play(page, "10", 4)
    _shoot(page, "victory")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = harness.launch(playwright)
        _evening(browser.new_page(**harness.PHONE, base_url=server.url, reduced_motion="reduce"))
