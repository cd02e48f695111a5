import pytest

from tests.browser.conftest import TIMEOUT_MILLISECONDS
from tests.browser.views.actions import open_app


@pytest.fixture(scope="module")
def started_page(browser, site):
    """One page for a whole module, because starting Python takes seconds."""
    with browser.new_context(service_workers="block") as context:
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        yield open_app(context.new_page(), site)


@pytest.fixture
def app(started_page):
    """The module's page, with no language chosen. A script or policy error fails the test."""
    errors = []

    def on_console(message):
        if message.type == "error":
            errors.append(message.text)

    def on_error(error):
        errors.append(str(error))

    started_page.on("console", on_console)
    started_page.on("pageerror", on_error)
    yield started_page
    started_page.evaluate("for (let chip; (chip = document.querySelector('.chip')); ) chip.click()")
    started_page.remove_listener("console", on_console)
    started_page.remove_listener("pageerror", on_error)
    assert errors == []
