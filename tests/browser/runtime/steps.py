"""What a person does on the page."""

from playwright.sync_api import expect

from tests.browser.runtime.texts import SENTENCES

GERMAN = SENTENCES["de"]
# Model-written, in no real language.
SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
INVENTED = "zolvu quenzi vroshka ulzomi qozhu velqua zhomvi ruzquo xelvo mizqua. " * 40
_ROWS = "".join(f"{row};{SENTENCES['ru']}\n" for row in range(20))
LEGACY_TABLE = f"id;answer\n{_ROWS}".encode("cp1251")


def expect_verdict(page, name):
    expect(page.locator("#verdict")).to_contain_text(name)


def expect_to_identify_german(page):
    page.fill("#text", GERMAN)
    expect_verdict(page, "German")


def expect_readiness(page, state):
    expect(page.locator("#readiness")).to_have_attribute("data-state", state)


def open_view(page, view):
    page.click(f'#views a[href="#{view}"]')


def choose_a_file(page):
    """Open a table in a legacy encoding, which needs the file readers."""
    open_view(page, "files")
    file = {"name": "survey.csv", "mimeType": "text/csv", "buffer": LEGACY_TABLE}
    page.set_input_files("#file-input", file)


def expect_file_rows(page):
    expect(page.locator("#file-rows tr").first).to_contain_text(SENTENCES["ru"])


def label_a_file(page):
    choose_a_file(page)
    expect_file_rows(page)


def teach_a_language(page, name):
    open_view(page, "teach")
    page.fill("#teach-name", name)
    page.fill("#teach-text", INVENTED)
    page.click("#teach-train")
    expect(page.locator("#profile-list li")).to_contain_text(name)
