"""What a person does on the page."""

from playwright.sync_api import expect

from tests.browser.runtime.texts import SENTENCES

GERMAN = SENTENCES["de"]
# Model-written, in no real language.
INVENTED = "zolvu quenzi vroshka ulzomi qozhu velqua zhomvi ruzquo xelvo mizqua. " * 40


def expect_verdict(page, name):
    expect(page.locator("#verdict")).to_contain_text(name)


def expect_to_identify_german(page):
    page.fill("#text", GERMAN)
    expect_verdict(page, "German")


def expect_readiness(page, state):
    expect(page.locator("#readiness")).to_have_attribute("data-state", state)


def open_view(page, view):
    page.click(f'#views a[href="#{view}"]')


def label_a_file(page):
    """Open a table in a legacy encoding, which needs the file readers."""
    table = "id;answer\n" + "".join(f"{row};{SENTENCES['ru']}\n" for row in range(20))
    open_view(page, "files")
    file = {"name": "survey.csv", "mimeType": "text/csv", "buffer": table.encode("cp1251")}
    page.set_input_files("#file-input", file)
    expect(page.locator("#file-rows tr").first).to_contain_text(SENTENCES["ru"])


def teach_a_language(page, name):
    open_view(page, "teach")
    page.fill("#teach-name", name)
    page.fill("#teach-text", INVENTED)
    page.click("#teach-train")
    expect(page.locator("#profile-list li")).to_contain_text(name)
