from playwright.sync_api import expect

import pylid
from tests.bridge.samples import IN_STORED_LANGUAGES, STORAGE_V1, invented_language
from tests.browser.views.actions import (
    MARKUP,
    choose_file,
    download,
    drop_file,
    go_to,
    open_app,
    press,
    teach,
    warns_on_leaving,
)

TEXT, UNSEEN = invented_language(300), invented_language(1, seed=1)


def verdict_on(page, text):
    go_to(page, "Identify")
    page.fill("#text", text)
    expect(page.locator("#words")).to_have_text(text)
    return page.get_by_role("status")


def delete(page, name, outcome=None):
    go_to(page, "Teach a language")
    press(page, f"Delete {name}")
    press(page, "Delete")
    expect(page.locator("#profile-message")).to_have_text(outcome or f"{name} is deleted.")


def test_a_taught_language_works_at_once_and_stays_until_deleted(app):
    teach(app, MARKUP, TEXT)
    expect(app.locator("#teach-report")).to_contain_text("2,400 words")
    expect(verdict_on(app, UNSEEN)).to_contain_text(MARKUP)
    expect(app.locator("img")).to_have_count(0)

    app.reload()
    expect(verdict_on(app, UNSEEN)).to_contain_text(MARKUP)
    delete(app, MARKUP)
    expect(verdict_on(app, UNSEEN)).not_to_contain_text(MARKUP)
    assert "x-img" not in str(app.context.storage_state(indexed_db=True))


def test_more_text_is_added_and_profiles_pass_to_and_from_python(app):
    go_to(app, "Teach a language")
    drop_file(app, "#teach-drop", "stories.txt", TEXT)
    expect(app.locator("#teach-files li")).to_have_count(1)
    assert warns_on_leaving(app)
    teach(app, "Zvo", "")
    expect(app.locator("#teach-files li")).to_have_count(0)
    assert not warns_on_leaving(app)
    teach(app, "Zvo", UNSEEN)
    expect(app.locator("#teach-report")).to_contain_text("added 8 words")
    name, content = download(app, "Export Zvo")
    assert name == "x-zvo.pylid"
    assert pylid.Profile.from_bytes(content) == pylid.train("x-zvo", [TEXT, UNSEEN], name="Zvo")

    press(app, "Put my text back")
    assert warns_on_leaving(app)
    app.get_by_label("Learn words that look like English too").check()
    press(app, "Replace what it learnt")
    expect(app.get_by_role("dialog")).to_contain_text("forget the 2,408 words")
    press(app, "Replace")
    expect(app.locator("#profile-list")).to_contain_text("· 8 words")

    theirs = pylid.train("x-zvo", TEXT, name="Xlu").to_bytes()
    choose_file(app, "#profile-input", "theirs.pylid", theirs)
    expect(app.locator("#profile-list strong")).to_have_text(["Zvo", "Xlu"])
    delete(app, "Zvo")
    expect(verdict_on(app, UNSEEN)).to_contain_text("Xlu")
    delete(app, "Xlu")


def test_a_built_in_language_is_changed_only_when_that_is_meant(app):
    go_to(app, "Teach a language")
    app.fill("#teach-name", "Zvo")
    app.fill("#teach-tag", "trp")
    app.fill("#teach-text", TEXT)
    press(app, "Train")
    press(app, "Add to Kokborok")
    expect(app.locator("#teach-report-title")).to_have_text("Kokborok now has your spellings")
    expect(verdict_on(app, UNSEEN)).to_contain_text("Kokborok")
    delete(app, "Kokborok", "Your spellings are deleted. The built-in Kokborok stays.")


def test_two_tabs_keep_each_others_work(app, site):
    with app.context.new_page() as other:
        open_app(other, site)
        teach(app, "Zvo", TEXT)
        teach(other, "Zvo", UNSEEN)
        expect(app.locator("#profile-list")).to_contain_text("2,408 words")
        delete(other, "Zvo")
        expect(app.locator("#profile-list li")).to_have_count(0)


def test_bad_input_gets_a_message_and_keeps_the_text(app):
    go_to(app, "Teach a language")
    choose_file(app, "#profile-input", "broken.pylid", b"not a profile")
    expect(app.locator("#profile-message")).to_contain_text("broken.pylid")
    app.fill("#teach-name", "Zvo")
    app.fill("#teach-text", "123 456")
    press(app, "Train")
    expect(app.locator("#teach-message")).to_contain_text("no words")
    expect(app.locator("#teach-text")).to_have_value("123 456")


def test_with_storage_full_a_profile_still_works_and_can_be_exported(page, site):
    quota = {"origin": site.rstrip("/"), "quotaSize": 1}
    tools = page.context.new_cdp_session(page)
    page.goto(f"{site}blank.html")
    tools.send("Storage.overrideQuotaForOrigin", quota)
    teach(open_app(page, site), "Zvo", TEXT)
    expect(page.locator("#profile-message")).to_contain_text("storage is full")
    expect(page.locator("#teach-text")).to_have_value(TEXT)
    assert warns_on_leaving(page)
    download(page, "Export Zvo")
    page.fill("#teach-text", "")
    assert not warns_on_leaving(page)
    expect(verdict_on(page, UNSEEN)).to_contain_text("Zvo")


def test_what_version_1_stored_still_opens(page, site):
    page.goto(f"{site}blank.html")
    page.evaluate(
        """({localStorage: items, database, version, store, keyPath, records}) => {
          Object.assign(localStorage, items);
          const request = indexedDB.open(database, version);
          request.onupgradeneeded = () => {
            const profiles = request.result.createObjectStore(store, {keyPath});
            for (const {tag, bytes} of records) {
              profiles.put({tag, bytes: Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))});
            }
          };
          return new Promise((done) => { request.onsuccess = () => done(request.result.close()); });
        }""",
        STORAGE_V1,
    )
    open_app(page, site)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(verdict_on(page, UNSEEN)).to_contain_text("Zvo")
    expect(verdict_on(page, IN_STORED_LANGUAGES["tok"])).to_contain_text("Tokish")
    expect(verdict_on(page, IN_STORED_LANGUAGES["bn-Latn"])).to_contain_text("Bengali")
    # The fixture's second record is damaged. It is reported and kept, and stops nothing.
    go_to(page, "Teach a language")
    expect(page.locator("#profile-list li")).to_contain_text(
        ["Banglish", "Zvo", "qab.pylid", "Tokish"]
    )
