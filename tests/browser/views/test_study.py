"""The walk of docs/study.md, on the page."""

import re

from playwright.sync_api import expect

import pylid
from tests.browser.views.actions import (
    choose_file,
    download,
    go_to,
    label_file,
    pick,
    press,
    warns_on_leaving,
)

CHAT = """\
1/2/25, 9:01 AM - Anita Das: We should meet at the zorbul again, Ravi
1/2/25, 9:02 AM - Ravi: Ich habe heute leider keine Zeit, ask Sunita on 07700 900123
1/2/25, 9:03 AM - Anita Das: The zorbul is open until late
1/2/25, 9:04 AM - Ravi: Then I will come to the zorbul tomorrow
"""


def words(page, text):
    return page.locator("#file-rows").get_by_role("button", name=re.compile(f"^{text}:"))


def test_the_whole_loop(app):
    go_to(app, "Files")
    label_file(app, "WhatsApp Chat with Ravi.txt", CHAT)
    app.get_by_text("Word by word").last.click()
    pick(app, "de", "en")
    expect(words(app, "Ich")).to_have_attribute("data-language", "de")
    app.get_by_label("Order").select_option("file")

    # Correct one word, take the offer for the others, and think better of that.
    pick(app, "Kokborok", picker="Add a language to these")
    keys = app.locator("#file-keys").text_content()
    words(app, "zorbul").first.click()
    app.get_by_role("dialog").get_by_role("button", name="Kokborok").click()
    press(app, "Label them “Kokborok” too")
    expect(words(app, "zorbul").last).to_have_accessible_name("zorbul: Kokborok, corrected")
    press(app, "Undo")
    expect(words(app, "zorbul").last).to_have_attribute("data-language", re.compile("en|de"))
    words(app, "meet").press("c")
    expect(app.get_by_role("button", name="Row checked")).to_have_count(1)

    app.get_by_label("Senders").select_option("pseudonyms")
    expect(app.locator("#file-replaced")).to_contain_text("07700 900123 → @someone")
    press(app, "Replace Sunita")
    expect(app.locator("#file-rows")).to_contain_text("ask @someone on @someone")

    press(app, "Learn")
    expect(app.locator("#file-learn-message")).to_contain_text("Learnt from 7 words")
    expect(words(app, "zorbul").last).to_have_attribute("data-language", "trp")
    expect(words(app, "zorbul").first).to_have_accessible_name("zorbul: Kokborok, corrected")
    expect(app.get_by_role("button", name="Row checked")).to_have_count(1)
    expect(app.locator("#file-keys")).to_have_text(keys)
    lesson = download(app, "Save what it learnt")
    assert pylid.Corrections.from_bytes(lesson[1]).lexicon["trp"] == {"zorbul": 1}

    app.locator("#file-panels").get_by_text("Count").click()
    expect(app.locator(".measures tbody bdi")).to_have_text(["All", "Person 1", "Person 2"])
    expect(app.get_by_role("img", name="from start to end")).to_have_count(3)
    assert download(app, "Download the counts")[1].count(b"\n") == 4

    for format in ("conllu", "eaf", "words.xlsx"):
        app.get_by_label("Format").select_option(format)
        name, content = download(app, "Download")
        assert not re.search(b"Anita|Ravi|Sunita|900123", name.encode() + content)
        assert name.startswith("chat-words-labelled" if "." in format else "chat-labelled")
        assert not warns_on_leaving(app)
        label_file(app, name, content)
        expect(app.get_by_role("button", name="zorbul: Kokborok, checked")).to_have_count(1)

    label_file(app, "next.txt", "The zorbul is open until late")
    choose_file(app, "#file-input", *lesson)
    expect(words(app, "zorbul")).to_have_attribute("data-language", "trp")
