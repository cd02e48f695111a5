from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.harness import BLANK_PAGE, Host, chromium
from tests.build.conftest import dist, site_files  # noqa: F401
from web.tooling import downloads
from web.tooling.workspace import ROOT

# Generous, because starting Python on a busy computer is slow, and only a failure waits this long.
TIMEOUT_MILLISECONDS = 60_000
expect.set_options(timeout=TIMEOUT_MILLISECONDS)
# A test's page closes before optimising pays. This saves about a second of each start.
OPTIMISE_ONLY_HOT_CODE = "--js-flags=--wasm-tiering-budget=2000000000"


@pytest.fixture(scope="session")
def site(site_files):  # noqa: F811
    """The URL of the served site, which also has an empty blank.html."""
    with Host({**site_files, "blank.html": BLANK_PAGE}) as host:
        yield host.url


@pytest.fixture(scope="session")
def browser():
    with chromium(OPTIMISE_ONLY_HOT_CODE) as browser:
        yield browser


@pytest.fixture
def new_context(browser):
    """Make browser contexts, with Playwright's options, that close when the test ends."""
    with ExitStack() as stack:

        def make(**options):
            context = stack.enter_context(browser.new_context(**options))
            context.set_default_timeout(TIMEOUT_MILLISECONDS)
            return context

        yield make


@pytest.fixture
def context(new_context):
    return new_context(service_workers="block")


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture(scope="session")
def axe_source():
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        downloads.node_tools()
    return script.read_text("utf-8")
