"""Every view, filled with results, on a phone and on a projector."""

import pytest
from playwright.sync_api import expect

from tests.bridge.samples import ARABIC, CHAT, GERMAN, MIXED, invented_language
from tests.browser.views.actions import go_to, label_file, open_app, pick, teach

# Each view's link, and something that is there once it has drawn its results.
VIEWS = {
    "identify": "#why li",
    "files": "#file-rows button",
    "learn/letters": "#figure-triangle svg",
    "learn/map": "#figure-map svg",
    "learn/path": "#figure-trellis svg",
    "languages": "#catalogue-rows tr",
    "teach": "#profile-list li",
}
SCREENS = {"light phone": ("light", 360, 740), "dark projector": ("dark", 1920, 1080)}


@pytest.fixture(scope="module")
def filled(started_page, axe_source):
    page = started_page
    page.evaluate(axe_source)
    page.fill("#text", f"{MIXED}\n{ARABIC} {'Donaudampfschiff' * 5}")
    pick(page, "de", "en", "ar")
    go_to(page, "Files")
    label_file(page, "chat.txt", CHAT)
    page.locator("#file-mode").get_by_text("Word by word").click()
    teach(page, "Zvo", invented_language(20))
    return page


def violations(page):
    found = page.evaluate("axe.run().then((results) => results.violations)")
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]


def show(page, view):
    page.evaluate("view => { location.hash = view; }", view)
    expect(page.locator(VIEWS[view]).first).to_be_visible()
    # Calls run in order, so this outlasts any that would dim a figure left from an earlier visit.
    page.evaluate("import('./app/engine.js').then(({call}) => call('tag', {text: ''}))")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("screen", SCREENS)
def test_a_view_fits_the_screen_and_passes_axe(filled, screen, view):
    scheme, width, height = SCREENS[screen]
    filled.emulate_media(color_scheme=scheme)
    filled.set_viewport_size({"width": width, "height": height})
    show(filled, view)
    assert filled.evaluate("document.documentElement.scrollWidth") <= width
    assert violations(filled) == []


def test_open_menus_pass_axe(filled):
    show(filled, "identify")
    filled.get_by_role("combobox", name="Languages to consider").fill("an")
    expect(filled.get_by_role("listbox")).to_be_visible()
    assert violations(filled) == []
    show(filled, "files")
    filled.locator("#file-rows button").first.click()
    expect(filled.get_by_role("dialog")).to_be_visible()
    assert violations(filled) == []
    filled.keyboard.press("Escape")


def test_empty_views_pass_axe_and_the_keyboard_reaches_everything(page, site, axe_source):
    # Playwright catches file choosers only some time after the first listener is added.
    page.on("filechooser", lambda chooser: None)
    open_app(page, site).evaluate(axe_source)
    assert violations(page) == []
    keys = page.keyboard
    for key in "Tab", "Enter", "Tab":  # the skip link, then the text box
        keys.press(key)
    keys.type(GERMAN)
    expect(page.get_by_role("status")).to_contain_text("German")

    page.get_by_role("link", name="Files").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    assert violations(page) == []
    keys.press("Tab")
    with page.expect_file_chooser():
        keys.press("Space")

    page.get_by_role("button", name="Dark colours").press("Enter")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    go_to(page, "Teach a language")
    assert violations(page) == []
