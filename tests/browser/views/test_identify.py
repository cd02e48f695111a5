import re

import pytest
from playwright.sync_api import expect

import pylid
from tests.bridge.samples import ARABIC, ENGLISH, FRENCH, GERMAN, MIXED, invented_language
from tests.browser.views.actions import MARKUP, go_to, open_app, pick, press


def type_text(page, text):
    page.get_by_label("Text to identify").fill(text)
    expect(page.locator("#words p")).to_have_text(text.splitlines())


def test_the_verdict_names_the_language_and_says_how_sure_it_is(app):
    type_text(app, GERMAN)
    expect(app.get_by_role("status")).to_have_text("German Deutsch Almost certain.")
    expect(app.locator("#ranking li").first).to_have_text("German>99%")
    lead = f"{pylid.explain(GERMAN).margin:.1f}"
    expect(app.locator("#why")).to_contain_text(f"by {lead} points")
    rows = app.locator("#why .amount").all_text_contents()
    assert f"{sum(float(row.replace('−', '-')) for row in rows):.1f}" == lead


def test_mixed_text_gets_a_mixed_headline_and_its_shares(app):
    type_text(app, "Next week o phaisidi do, ang school o thangnai")
    expect(app.get_by_role("status")).to_contain_text("Kokborok with English")
    bars = app.get_by_role("list", name="Share of the words")
    expect(bars.locator("bdi")).to_have_text(["Kokborok", "English"])
    expect(app.locator("#why")).to_contain_text("Kokborok has the most words")


def test_a_language_that_pylid_lacks_can_be_taught_from_the_answer(app):
    type_text(app, invented_language(3))
    press(app, "Teach it this language")
    expect(app.locator("#teach-text")).to_have_value(invented_language(3))
    app.fill("#teach-text", "")
    go_to(app, "Identify")


def test_a_close_relative_is_mentioned(app):
    press(app, "Close call")
    expect(app.get_by_role("status")).to_contain_text(re.compile("could also be .*(Cro|Bos)"))


@pytest.mark.parametrize(
    ("example", "languages"),
    [
        ("English + Kokborok", {"en", "trp"}),
        ("Hinglish", {"en", "hi-Latn"}),
        ("Turkish + German", {"tr", "de"}),
        ("Arabic", {"ar"}),
    ],
)
def test_examples_show_the_languages_that_they_promise(app, example, languages):
    press(app, example)
    expect(app.locator("#words")).to_have_text(app.input_value("#text"))
    assert set(app.locator("#legend code").all_text_contents()) == languages


def test_marks_stay_on_their_words_after_emoji(app):
    type_text(app, f"👩‍👩‍👧 🎉 {MIXED}")
    german, english = MIXED.split(", ")
    expect(app.locator("#words [lang=de][dir=ltr]")).to_have_text(german)
    expect(app.locator("#words [lang=en][dir=ltr]")).to_have_text(english)
    assert app.locator("#words .word").all_text_contents() == MIXED.replace(",", "").split()


def test_editing_leaves_the_same_result_as_starting_afresh(app):
    results = app.locator("#words, #legend, #ranking")
    drawn = "parts => parts.map(part => part.innerHTML)"
    type_text(app, "")
    type_text(app, MIXED)
    afresh = results.evaluate_all(drawn)
    for text in f"{MIXED} now\n{ARABIC}", "die", GERMAN, MIXED[:-2], MIXED:
        type_text(app, text)
    assert results.evaluate_all(drawn) == afresh


def test_colour_is_not_the_only_cue(app):
    type_text(app, MIXED)
    cues = app.locator("#words [data-tag]").evaluate_all(
        """words => words.map(word => [
          getComputedStyle(word).borderBottomStyle, getComputedStyle(word, "::before").content,
        ])"""
    )
    assert [underline for underline, _ in cues] == ["solid", "dashed"]
    assert "German" in cues[0][1]
    assert "English" in cues[1][1]


def test_each_line_runs_in_its_own_direction(app):
    app.fill("#text", f"{ENGLISH}\n{ARABIC}")
    expect(app.locator("#words p[dir=rtl] [lang=ar][dir=rtl]")).to_have_text(ARABIC)
    expect(app.locator("#words p[dir=ltr]")).to_have_text(ENGLISH)


def left_to_right(page, pieces):
    """Pieces of the marked text, in the order that they are drawn in."""
    return page.locator("#words").evaluate(
        """(words, pieces) => {
          const lefts = new Map();
          const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
          for (let node; (node = walker.nextNode()); ) {
            for (const piece of pieces.filter((each) => node.data.includes(each))) {
              const range = new Range();
              range.setStart(node, node.data.indexOf(piece));
              range.setEnd(node, node.data.indexOf(piece) + piece.length);
              lefts.set(piece, range.getBoundingClientRect().left);
            }
          }
          return pieces.toSorted((a, b) => lefts.get(a) - lefts.get(b));
        }""",
        sorted(pieces),
    )


def test_brackets_and_right_to_left_languages_keep_their_places(app):
    type_text(app, "Please translate: مرحبا يا صديقي (كيف حالك)")
    order = ["Please", ")", "حالك", "كيف", "(", "مرحبا"]
    assert left_to_right(app, order) == order
    type_text(app, "Please translate: שלום חבר שלי, مرحبا يا صديقي")
    order = ["Please", "صديقي", "مرحبا", "שלי", "שלום"]
    assert left_to_right(app, order) == order


def test_tags_above_short_words_do_not_overlap(app):
    pick(app, "hi-Latn", "ru")
    type_text(app, "ki да ka но ko да")
    edges = app.locator("#words [data-tag]").evaluate_all(
        """words => words.flatMap(word => {
          const {left} = word.getBoundingClientRect();
          return [left, left + parseFloat(getComputedStyle(word, "::before").width)];
        })"""
    )
    assert len(edges) == 12 and edges == sorted(edges)


def test_an_example_can_be_undone(app):
    box = app.locator("#text")
    box.fill("my own words")
    press(app, "German")
    app.keyboard.press("Control+z")
    expect(box).to_have_value("my own words")
    for button in "German", "Arabic", "Back to my text":
        press(app, button)
    expect(app.locator("#words")).to_have_text("my own words")


def test_a_long_paste_shows_work_and_not_the_old_answer(app):
    type_text(app, FRENCH)
    assert app.evaluate(
        """text => {
          const box = document.getElementById("text");
          box.value = text.repeat(200);
          box.dispatchEvent(new Event("input"));
          return document.querySelector(".at-work").checkVisibility();
        }""",
        f"{ENGLISH}\n",
    )
    expect(app.get_by_role("status")).to_contain_text("English")
    expect(app.get_by_text("Working…")).to_be_hidden()
    app.fill("#text", "")


def test_the_picker_finds_other_names_and_leaves_nothing_that_looks_chosen(app):
    search, chips = app.get_by_role("combobox", name="Languages to consider"), app.locator(".chip")
    search.click()
    assert 10 < app.get_by_role("listbox").get_by_role("option").count() < 100
    search.fill("farsi")
    search.press("Tab")
    expect(chips).to_have_text(["Persian"])
    search.fill("Persian")
    expect(app.locator("#identify-picker")).to_contain_text("Persian is already chosen")
    search.fill("ger")
    expect(app.get_by_role("listbox").get_by_role("option").first).to_contain_text("German")
    search.press("Tab")
    expect(search).to_have_value("")
    expect(chips).to_have_count(1)


def test_the_list_of_languages_says_what_each_was_learnt_from(app):
    go_to(app, "Languages")
    expect(app.locator("#catalogue-count")).to_contain_text(f"{len(pylid.languages()):,} languages")
    app.fill("#catalogue-search", "tripuri")
    kokborok = next(language for language in pylid.languages() if language.tag == "trp")
    expect(app.locator("#catalogue-rows tr").first).to_contain_text(kokborok.source)
    go_to(app, "Identify")


def test_the_picker_narrows_the_languages(app):
    type_text(app, "Yarın sabah erkenden arkadaşlarımla birlikte denize gideceğiz")
    pick(app, "deutsch", "engl")
    expect(app.get_by_role("status")).to_contain_text("None of these")
    press(app, "Consider Turkish too")
    expect(app.locator("#ranking li")).to_have_count(3)
    press(app, "Remove Turkish")
    pick(app, "turkce")
    press(app, "Remove German")
    expect(app.locator("#ranking li bdi")).to_have_text(["Turkish", "English"])


def test_the_method_can_be_changed(app):
    type_text(app, GERMAN)
    app.get_by_label("Method").select_option("aitchison")
    expect(app.locator("#why tbody th").first).to_have_text("German")
    expect(app.locator("#why a")).to_have_attribute("href", "#learn/letters")
    app.get_by_label("Method").select_option("words")


@pytest.mark.parametrize(("text", "verdict"), [("12 + 7", "No language"), ("", "Waiting for text")])
def test_text_without_words_gets_no_language(app, text, verdict):
    type_text(app, GERMAN)
    app.fill("#text", text)
    expect(app.get_by_role("status")).to_contain_text(verdict)
    expect(app.locator("#ranking li, #words .word")).to_have_count(0)


def test_markup_shows_as_text(app):
    type_text(app, f"{GERMAN} {MARKUP}")
    expect(app.locator("img")).to_have_count(0)


def test_typed_text_is_not_stored_or_sent_for_checking(app, site):
    type_text(app, GERMAN)
    go_to(app, "Learn")
    go_to(app, "Identify")
    assert app.url == f"{site}#identify"
    stored = app.context.storage_state(indexed_db=True)
    assert "Fahrrad" not in str([stored, app.evaluate("[{...sessionStorage}, history.state]")])
    boxes = app.locator("textarea, input[type=text], input[type=search]")
    assert boxes.evaluate_all(
        "boxes => boxes.every(b => !b.spellcheck && !b.translate && b.autocomplete === 'off')"
    )


def test_text_typed_while_loading_is_answered(page, site):
    held = []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site)
    page.fill("#text", GERMAN)
    expect(page.get_by_role("status")).to_contain_text("Getting ready")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.context.unroute("**/*.wasm")  # lets what was held go on
    expect(page.get_by_role("status")).to_contain_text("German")
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_link_opens_its_view(page, site):
    open_app(page, f"{site}#learn/path")
    expect(page.locator("#figure-trellis svg")).to_be_visible()
    expect(page.locator("#text")).to_be_hidden()
