import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import BLANK_PAGE, Host, RecordingHandler, open_identifier
from tests.browser.runtime.steps import GERMAN, expect_readiness, expect_to_identify_german
from tests.browser.runtime.texts import SENTENCES
from web.tooling.workspace import ROOT


def under(prefix, files):
    return {prefix + name: data for name, data in files.items()}


def failure_of(page, call):
    return page.evaluate(f"{call}.then(() => null, (error) => [error.name, error.message])")


def test_the_example_in_the_docs_works(page, site_files):
    docs = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    example = re.search(r"```html\n(.*?)```", docs, re.DOTALL)[1]
    assert len(example.splitlines()) <= 10
    with Host({**under("pylid/", site_files), "index.html": example.encode()}) as host:
        page.goto(host.url)
        page.fill("textarea", GERMAN)
        expect(page.locator("output")).to_contain_text(re.compile(r"^de \d+%$"))


def test_the_page_works_under_a_sub_path(new_context, site_files):
    with Host(under("my class/año-2/", site_files)) as host:
        page = new_context().new_page()
        page.goto(f"{host.url}my class/año-2/")
        expect_to_identify_german(page)
        expect_readiness(page, "ready")
        assert [request for request in host.requests if not host.find(request.path)] == []


def test_another_origin_can_embed_it_where_the_host_allows(page, site_files):
    class AllowingAnyOrigin(RecordingHandler):
        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

    with Host(site_files, AllowingAnyOrigin) as library, Host({"index.html": BLANK_PAGE}) as other:
        page.goto(other.url)
        script = """async ([url, text]) => {
          const pylid = await (await import(url)).createIdentifier();
          return (await pylid.identify(text)).language;
        }"""
        assert page.evaluate(script, [f"{library.url}pylid.js", GERMAN]) == "de"


def test_progress_rises_to_the_whole_download(embedded):
    progress = embedded.evaluate("progress")
    loaded = [report["loaded"] for report in progress]
    assert loaded == sorted(loaded)
    assert progress[0]["stage"] == "download"
    assert progress[-1] == {"stage": "start", "loaded": loaded[-1], "total": loaded[-1]}


def test_identify_gives_a_ranking_among_the_chosen_languages(embedded):
    found = embedded.evaluate("text => pylid.identify(text, { languages: ['de', 'nl'] })", GERMAN)
    assert found["language"] == "de"
    assert [tag for tag, _ in found["ranking"]] == ["de", "nl"]


def test_identify_many_takes_any_iterable_and_missing_values(embedded):
    texts = [GERMAN, None, SENTENCES["ja"]]
    found = embedded.evaluate("texts => pylid.identifyMany(texts.values())", texts)
    assert [verdict["language"] for verdict in found] == ["de", "und", "ja"]
    assert found[0]["confidence"] > 0.9


def test_offsets_count_utf16_units(embedded):
    text = f"👩‍👩‍👧 {GERMAN} 😀 {SENTENCES['ru']}"
    script = """async (text) => {
      const { tokens, spans } = await pylid.tag(text);
      return [...tokens, ...spans].map((p) => [p.text, text.slice(p.start, p.end), p.language]);
    }"""
    pieces = embedded.evaluate(script, text)
    assert all(own == sliced for own, sliced, _ in pieces)
    assert {"de", "ru"} <= {language for *_, language in pieces}


def test_explain_adds_up(embedded):
    why = embedded.evaluate("text => pylid.explain(text)", GERMAN)
    assert why["language"] == "de"
    assert sum(part["weight"] for part in why["parts"]) == pytest.approx(why["margin"], abs=1e-3)


def test_languages_have_names(embedded):
    german = {"tag": "de", "name": "German", "autonym": "Deutsch", "script": "Latn"}
    assert any(german.items() <= each.items() for each in embedded.evaluate("pylid.languages()"))


@pytest.mark.parametrize(
    ("call", "name"),
    [
        ("pylid.identify(5)", "TypeError"),
        ("pylid.identify()", "TypeError"),
        ("pylid.identify(5n)", "TypeError"),
        ("pylid.identify(() => {})", "DataCloneError"),
        ("pylid.identifyMany('one text')", "TypeError"),
        ("pylid.identify('hallo', { languages: ['germn'] })", "UnknownLanguageError"),
    ],
)
def test_a_bad_call_is_refused_and_the_next_is_answered(embedded, call, name):
    assert failure_of(embedded, call)[0] == name
    assert embedded.evaluate("text => pylid.identify(text)", GERMAN)["language"] == "de"
    assert embedded.evaluate("crashes") == []


def test_closing_ends_the_worker_and_its_calls(page, site):
    open_identifier(page, site)
    with page.workers[0].expect_event("close"):
        pending = "[pylid.identify('hallo'), pylid.close()][0]"
        assert failure_of(page, pending)[0] == "AbortError"
    assert failure_of(page, "pylid.identify('hallo')")[0] == "AbortError"
