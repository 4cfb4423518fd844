"""Render the app's PNG icons from its SVG one: `python -m tools.icons`."""

from playwright.sync_api import sync_playwright

from marquoir.common.paths import PACKAGE
from tools import harness

ICONS = PACKAGE / "static" / "icons"

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = harness.launch(playwright).new_page()
        for size in (192, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.goto((ICONS / "icon.svg").as_uri())
            page.screenshot(path=ICONS / f"icon-{size}.png")
