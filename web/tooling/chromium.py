"""Find a Chromium for the browser tests, or get one."""

import os
import shutil
from pathlib import Path

from .workspace import BuildError, run, say

SETTING = "PYLID_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find_chromium() -> str | None:
    """The browser that the setting names, or one on PATH. None leaves it to Playwright."""
    return os.environ.get(SETTING) or next(filter(None, map(shutil.which, NAMES)), None)


def ensure_chromium(python: Path) -> None:
    """Take Chromium from PATH, else from Playwright's download, else from Debian as root."""
    if find_chromium():
        return
    as_root_on_debian = hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")
    say("Downloading Chromium with Playwright...")
    try:
        libraries = ["--with-deps"] if as_root_on_debian else []
        run([python, "-m", "playwright", "install", *libraries, "chromium"])
    except BuildError as error:
        if not as_root_on_debian:
            advice = f"Install Chromium, or set {SETTING} to the path of one."
            raise BuildError(f"{error}\n{advice}") from error
        say("That download failed. Installing Debian's Chromium...")
        run(["apt-get", "update"])
        run(["apt-get", "install", "-y", "chromium"], env={"DEBIAN_FRONTEND": "noninteractive"})
