"""Find a Chromium for the browser tests, or get one."""

import os
import platform
import shutil
from collections.abc import Callable
from pathlib import Path

from .workspace import BuildError, run, say

SETTING = "PYLID_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find_chromium() -> str | None:
    """The browser that the setting names, or one on PATH. None leaves it to Playwright."""
    return os.environ.get(SETTING) or next(filter(None, map(shutil.which, NAMES)), None)


def ensure_chromium(python: Callable[[], Path]) -> None:
    """Take Chromium from PATH, else from Debian as root, else from Playwright's download.

    `python` waits for an interpreter that has Playwright, which only the last of these needs.
    """
    if find_chromium():
        return
    has_apt = hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")
    if has_apt and _is_debian():
        say("Installing Debian's Chromium...")
        run(["apt-get", "update"])
        packages = ["--no-install-recommends", "chromium", "fonts-liberation"]
        run(["apt-get", "install", "-y", *packages], env={"DEBIAN_FRONTEND": "noninteractive"})
        return
    say("Downloading Chromium with Playwright...")
    libraries = ["--with-deps"] if has_apt else []
    try:
        run([python(), "-m", "playwright", "install", *libraries, "chromium"])
    except BuildError as error:
        advice = f"Install Chromium, or set {SETTING} to the path of one."
        raise BuildError(f"{error}\n{advice}") from error


def _is_debian() -> bool:
    """Ubuntu does not count: its package only points to a snap."""
    return platform.freedesktop_os_release()["ID"] == "debian"
