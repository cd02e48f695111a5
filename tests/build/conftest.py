import os
from pathlib import Path

import pytest

from web.tooling import output, site
from web.tooling.workspace import CACHE


@pytest.fixture(scope="session")
def dist():
    """The folder of the built site. Set PYLID_DIST to test one that is already built."""
    if built := os.environ.get("PYLID_DIST"):
        return Path(built).resolve()
    site.build(CACHE / "dist")
    return CACHE / "dist"


@pytest.fixture(scope="session")
def site_files(dist):
    """The built site's bytes, by path."""
    return output.read(dist)
