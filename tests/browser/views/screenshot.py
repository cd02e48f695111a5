"""Retake the README's picture: `python -m tests.browser.views.screenshot [DIST]`."""

import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import Host, chromium
from tests.browser.views.actions import open_app, press
from web.tooling import output
from web.tooling.workspace import ROOT


def main(dist):
    expect.set_options(timeout=60_000)
    with Host(output.read(dist)) as host, chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 780}, device_scale_factor=1.5)
        press(open_app(page, host.url), "English + Kokborok")
        expect(page.locator("#why-card")).to_be_visible()
        expect(page.locator("#readiness")).to_have_attribute("data-state", "ready")
        page.locator("h1").first.click()
        page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist")
