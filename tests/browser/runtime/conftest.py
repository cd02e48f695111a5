import pytest

from tests.browser.harness import open_identifier


@pytest.fixture(scope="package")
def embedded(browser, site):
    """A blank page where `pylid` is a running identifier, shared by tests that leave it so."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        open_identifier(page, site)
        yield page
