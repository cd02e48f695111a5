import bz2
import gzip
import io
import lzma
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.bridge.samples import CHAT, ENGLISH, FRENCH, GERMAN, RUSSIAN, SURVEY
from tests.browser.views.actions import (
    MARKUP,
    choose_file,
    download,
    drop_file,
    go_to,
    label_file,
    open_app,
    pick,
    press,
    warns_on_leaving,
)
from tests.files import samples


@pytest.fixture
def files(app):
    go_to(app, "Files")
    return app


@pytest.fixture
def chat(files):
    """A chat in word view. Afterwards its corrections are saved, and rows are labelled again."""
    label_file(files, "chat.txt", CHAT)
    files.locator("#file-mode").get_by_text("Word by word").click()
    expect(word(files, "Ich")).to_have_attribute("data-language", "de")
    yield files
    download(files, "Download")
    label_file(files, "note.txt", GERMAN)
    files.get_by_text("Row by row").click()


def word(page, text):
    return page.get_by_role("button", name=re.compile(f"^{text}:"))


def texts(page):
    return page.locator("#file-rows td:nth-child(2)")


def test_a_sample_can_be_tried(page, site):
    press(open_app(page, f"{site}#files"), "a Hinglish chat")
    expect(page.locator("#file-results")).to_be_visible()
    charted = page.locator("#file-chart bdi").all_text_contents()
    assert sorted(charted) == ["English", "Hindi (romanised)"]


def test_a_dropped_table_is_charted_filtered_and_downloaded(files):
    go_to(files, "Identify")  # a file dropped there is taken to Files
    drop_file(files, "#text", "survey.csv", SURVEY)
    expect(texts(files).first).to_have_text("die")  # the least sure
    expect(files.locator("#file-chart")).to_contain_text("French25%")
    files.get_by_label("Show").select_option("ru")
    expect(texts(files)).to_have_text([RUSSIAN])
    files.get_by_label("Show").select_option("")
    files.get_by_label("Containing").fill("fahrrad")
    expect(texts(files)).to_have_text([GERMAN])

    name, content = download(files, "Download only the 1 filtered")
    assert (name, content.count(b"\n")) == ("survey-filtered.csv", 2)
    name, content = download(files, "Download all 5")
    rows = content.decode("utf-8-sig").splitlines()
    assert (name, len(rows)) == ("survey-labelled.csv", 6)
    assert rows[2].startswith(f"2,{FRENCH},fr,")


def test_a_folder_of_essays_gets_a_row_for_each(files, tmp_path):
    (tmp_path / "9b" / "late").mkdir(parents=True)
    essays = {
        "10.txt": GERMAN,
        "2.txt": f"Jo\n{FRENCH}\n{FRENCH}\n{ENGLISH}",
        "late/3.txt": RUSSIAN,
    }
    for name, text in essays.items():
        (tmp_path / "9b" / name).write_text(text, "utf-8")
    files.set_input_files("#file-folder", tmp_path / "9b")
    expect(files.locator("#file-rows td:first-child")).to_have_text(
        ["2.txt", "10.txt", "late/3.txt"]
    )
    expect(files.locator("#file-rows tr").first).to_contain_text(
        re.compile(r"French\s.*%, English")
    )
    expect(files.locator("#file-chart .amount")).to_have_text(["1", "1", "1"])
    name, content = download(files, "Download")
    assert (name, content.count(b"\n")) == ("9b-labelled.csv", 4)

    files.locator("#file-drop").scroll_into_view_if_needed()
    # Only the browser itself can make a drop that holds a folder.
    box, browser = files.locator("#file-drop").bounding_box(), files.context.new_cdp_session(files)
    dragged = {"items": [], "files": [str(tmp_path / "9b" / "late")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        browser.send("Input.dispatchDragEvent", {"type": step, "data": dragged, **place})
    expect(files.locator("#file-rows td:first-child")).to_have_text(["3.txt"])

    # A phone leaves out how each document starts, but not the words that are there to correct.
    wide = files.viewport_size
    files.set_viewport_size({"width": 360, "height": 800})
    files.locator("#file-mode").get_by_text("Word by word").click()
    expect(files.locator("#file-rows .word").first).to_be_visible()
    files.locator("#file-mode").get_by_text("Row by row").click()
    files.set_viewport_size(wide)


def test_a_workbook_goes_in_and_comes_out(files):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ["id", "comment"], [1, GERMAN], [2, ENGLISH]:
        book.active.append(row)
    book.save(saved)
    label_file(files, "survey.xlsx", saved.getvalue())
    result = openpyxl.load_workbook(io.BytesIO(download(files, "Download")[1]))
    assert [row[2] for row in result.active.values] == ["language", "de", "en"]


def test_it_asks_for_the_column_when_none_is_obvious(files):
    choose_file(files, "#file-input", "diary.csv", f"morning,evening\n{GERMAN},{FRENCH}\n")
    expect(files.locator("#file-message")).to_contain_text("Which column")
    files.locator("#file-column").select_option("evening")
    expect(texts(files)).to_have_text([FRENCH])


def test_the_encoding_is_named_and_can_be_overruled(files):
    label_file(files, "note.txt", RUSSIAN.encode("cp1251"))
    files.locator("#file-notes").get_by_role("button", name="Choose the encoding").click()
    expect(files.locator("#file-encoding")).to_be_focused()
    files.locator("#file-encoding").select_option("koi8-r")
    expect(texts(files)).to_have_text([RUSSIAN.encode("cp1251").decode("koi8-r")])


def test_a_large_file_can_be_cancelled_and_shows_a_page_at_a_time(files):
    choose_file(files, "#file-input", "large.txt", "Guten Morgen zusammen\n" * 100_000)
    expect(files.locator("#file-count")).to_contain_text("000 rows")
    press(files, "Cancel")
    expect(files.locator("#file-message")).to_contain_text("Cancelled")
    press(files, "Read it again")
    expect(files.locator("#file-range")).to_have_text("1 to 50 of 100,000")
    press(files, "Next")
    expect(files.locator("#file-range")).to_have_text("51 to 100 of 100,000")
    expect(texts(files)).to_have_count(50)


def test_cancelling_cuts_one_long_step_short(chat):
    with chat.expect_worker():  # a fresh Python
        choose_file(chat, "#file-input", "long.txt", CHAT * 50_000)
        expect(chat.locator("#file-senders")).to_be_visible()
        press(chat, "Cancel")
    label_file(chat, "short.txt", CHAT)
    expect(word(chat, "Ich")).to_be_visible()


def test_each_format_has_its_library_on_the_page(files):
    for name, content in {
        "a.pdf": samples.pdf(samples.GERMAN),
        "a.html.xz": lzma.compress(f"<p>{samples.GERMAN}<script>x".encode()),
        "a.srt.bz2": bz2.compress(f"1\n00:00:01,000 --> 00:00:02,000\n{samples.GERMAN}".encode()),
        "a.vtt.gz": gzip.compress(f"WEBVTT\n\n00:01.000 --> 00:02.000\n{samples.GERMAN}".encode()),
    }.items():
        label_file(files, name, content)
        expect(texts(files)).to_have_text([samples.GERMAN])
    label_file(files, "survey.xlsx", samples.fixture("survey.xlsx"))
    expect(files.locator("#file-total")).to_contain_text("are empty")
    book = openpyxl.load_workbook(io.BytesIO(download(files, "Download")[1]))
    assert (book.sheetnames, book.active["J4"].value) == (["Responses", "Codebook"], "de")


def test_an_unreadable_file_gets_a_plain_message(files):
    choose_file(files, "#file-input", "essay.pdf", b"%PDF-1.7")
    expect(files.locator("#file-message")).to_contain_text("essay.pdf is damaged")
    choose_file(files, "#file-input", "my photo.jpg", b"\xff\xd8\xff\xe0")
    expect(files.locator("#file-message-text")).to_have_text("my photo.jpg is an image, not text.")
    expect(files.locator("#file-results")).to_be_hidden()
    expect(files.locator("#file-encoding")).to_be_hidden()


def test_a_hint_reads_as_a_sentence_and_its_button_follows_it(files):
    label_file(files, "answers.csv", samples.fixture("lost_header.csv"))
    expect(files.locator("#file-notes")).to_contain_text("If it is data, take it as data")
    files.get_by_role("button", name="take it as data").click()
    expect(files.locator("#file-total")).to_have_text("4 rows.")


def test_markup_in_names_and_cells_shows_as_text(files):
    label_file(files, f"{MARKUP}.csv", f"id,text,{MARKUP}\n1,{MARKUP} {GERMAN},2\n")
    expect(texts(files)).to_have_text([f"{MARKUP} {GERMAN}"])
    expect(files.locator("img")).to_have_count(0)


def test_corrections_outlive_a_crash(chat):
    word(chat, "Ich").press("0")
    expect(chat.locator("#file-unsaved")).to_contain_text("1 unsaved correction")
    chat.workers[-1].evaluate("setTimeout(() => { throw new Error('crash'); })")
    expect(chat.get_by_role("alert")).to_contain_text("stopped unexpectedly")
    press(chat, "Read it again")
    expect(word(chat, "Ich")).to_have_accessible_name("Ich: No language, corrected")
    expect(chat.get_by_role("alert")).to_be_hidden()


def test_labels_are_corrected_by_click_or_key_and_reopened(chat):
    word(chat, "Ich").click()
    chat.get_by_role("dialog").get_by_role("button", name="English").click()
    expect(word(chat, "Ich")).to_have_accessible_name("Ich: English, corrected")
    pick(chat, "Kokborok", picker="Add a language to these")
    word(chat, "Ich").focus()
    chat.keyboard.press("ArrowRight")
    chat.keyboard.press("3")
    expect(word(chat, "habe")).to_have_accessible_name("habe: Kokborok, corrected")
    expect(word(chat, "habe")).to_be_focused()

    name, content = download(chat, "Download")
    assert "Ich\ten\nhabe\ttrp\n" in content.decode()
    assert not warns_on_leaving(chat)
    label_file(chat, name, content)
    expect(word(chat, "habe")).to_have_attribute("data-language", "trp")


def test_corrections_are_not_lost_without_a_warning(chat):
    word(chat, "Ich").press("0")
    expect(chat.locator("#file-unsaved")).to_contain_text("1 unsaved correction")
    assert warns_on_leaving(chat)

    choose_file(chat, "#file-input", "photo.png", b"\x89PNG")
    expect(chat.locator("#file-refusal")).to_contain_text("is an image, not text. Your corrections")
    choose_file(chat, "#file-input", "other.txt", GERMAN)
    expect(chat.get_by_role("dialog")).to_contain_text("will discard your 1 unsaved correction")
    chat.keyboard.press("Escape")
    pick(chat, "de", "en")  # labels the file again
    expect(word(chat, "Ich")).to_have_accessible_name("Ich: No language, corrected")
    expect(chat.locator("#file-name")).to_have_text("chat.txt")

    download(chat, "Download")
    label_file(chat, "next.txt", FRENCH)  # with every language again
    expect(word(chat, "Nous")).to_have_attribute("data-language", "fr")
