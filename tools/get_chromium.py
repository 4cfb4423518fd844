"""Fetch Playwright's Chromium if this machine has none. The tests say so if that fails too."""

import subprocess
import sys

from playwright.sync_api import sync_playwright

from tools.harness import find_chromium

if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    if not found:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
