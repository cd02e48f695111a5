"""The manual holds together: every link leads somewhere, and the README leads to every page."""

import re
from pathlib import Path

import pytest

import pylid

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").glob("*.md"))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """Those that GitHub gives to its headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def relative_links(page):
    return re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page))


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *DOCS], ids=lambda page: page.name)
def test_links_resolve(page):
    assert [link for link in relative_links(page) if not resolves(link, page)] == []


def test_the_readme_links_to_every_page():
    assert set(DOCS) <= {ROOT / link for link in relative_links(ROOT / "README.md")}


def test_the_changelog_starts_with_this_version():
    assert (
        re.search(r"^## (.*)", prose(ROOT / "CHANGELOG.md"), re.MULTILINE)[1] == pylid.__version__
    )
