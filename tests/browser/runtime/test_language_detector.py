"""The rules are those of the specification, and of its web platform tests."""

import re

import pytest

import pylid
from tests.browser.runtime.steps import GERMAN
from tests.browser.runtime.texts import SENTENCES, varied_texts
from web.tooling.workspace import ROOT

IMPORT = """async () => {
  window.Detector = (await import("./language-detector.js")).LanguageDetector;
  window.failure = (promise) => promise.then(() => "none", (error) => error.name ?? error);
}"""


def open_blank(page, site):
    page.goto(f"{site}blank.html")
    page.evaluate(IMPORT)
    return page


@pytest.fixture(scope="module")
def started(browser, site):
    """A page with a `detector`, which was made after one attempt had been aborted."""
    with browser.new_context(service_workers="block") as context:
        page = open_blank(context.new_page(), site)
        page.evaluate(
            """async () => {
              window.seen = { states: [await Detector.availability()], events: [], aborted: [] };
              const abort = new AbortController();
              seen.failure = await failure(Detector.create({
                signal: abort.signal,
                monitor: (m) => (m.ondownloadprogress = ({ loaded }) => {
                  seen.aborted.push(loaded);
                  abort.abort("enough");
                }),
              }));
              seen.states.push(await Detector.availability());
              const note = (e) => seen.events.push([e.loaded, e.total, e.lengthComputable]);
              const monitor = (m) => m.addEventListener("downloadprogress", note);
              window.detector = await Detector.create({ monitor });
              seen.states.push(await Detector.availability());
            }"""
        )
        yield page


def test_availability_is_known_without_a_download(page, site):
    open_blank(page, site)
    ask = "expectedInputLanguages => Detector.availability({ expectedInputLanguages })"
    assert page.evaluate(ask, ["EN-gb", "zh-TW", "trp", "iw", "tl"]) == "downloadable"
    assert page.evaluate(ask, ["en", "qaa"]) == "unavailable"
    for call, name in {
        "availability({ expectedInputLanguages: ['en_US'] })": "RangeError",
        "create({ expectedInputLanguages: ['e'] })": "RangeError",
        "create({ expectedInputLanguages: 'en' })": "TypeError",
        "create({ expectedInputLanguages: ['qaa'] })": "NotSupportedError",
        "create({ signal: AbortSignal.abort() })": "AbortError",
        "create({ monitor() { throw new URIError(); } })": "URIError",
    }.items():
        assert page.evaluate(f"failure(Detector.{call})") == name, call
    assert page.evaluate("failure((async () => new Detector())())") == "TypeError"
    assert not any("/assets/" in request.url for request in page.requests())

    page.context.route("**/assets/**", lambda route: route.abort())
    assert page.evaluate("failure(Detector.create())") == "NetworkError"
    assert page.evaluate("Detector.availability()") == "downloadable"


def test_progress_rises_from_0_to_1_and_ends_at_an_abort(started):
    seen = started.evaluate("seen")
    assert seen["states"] == ["downloadable", "downloading", "available"]
    assert (seen["failure"], seen["aborted"]) == ("enough", [0])
    assert (seen["events"][0], seen["events"][-1]) == ([0, 1, True], [1, 1, True])
    loaded = [fraction for fraction, *_ in seen["events"]]
    assert loaded == sorted(set(loaded))
    assert len(loaded) > 2


def test_results_are_canonical_and_ranked_and_end_with_und(started):
    texts = [GERMAN, "", *(text for text in varied_texts()[::5] if text.isprintable())]
    answers = started.evaluate("texts => Promise.all(texts.map((t) => detector.detect(t)))", texts)
    assert answers[0][0]["detectedLanguage"] == "de"
    assert answers[1] == [{"detectedLanguage": "und", "confidence": 1}]
    for results in answers:
        confidences = [result["confidence"] for result in results]
        assert results[-1]["detectedLanguage"] == "und"
        assert confidences == sorted(confidences, reverse=True)
        assert confidences[-1] > 0
        assert sum(confidences) <= 1
        assert sum(confidences[:-2]) < 0.99
    tags = sorted({result["detectedLanguage"] for results in answers for result in results})
    assert started.evaluate("tags => Intl.getCanonicalLocales(tags)", tags) == tags


def test_expected_languages_settle_a_close_call_and_no_clear_one(started):
    runner_up = pylid.identify("no").ranking[1][0]
    script = """async ([expectedInputLanguages, texts]) => {
      const own = await Detector.create({ expectedInputLanguages });
      const best = await Promise.all(texts.map(async (text) => (await own.detect(text))[0]));
      own.destroy();
      return [own.expectedInputLanguages, best.map((result) => result.detectedLanguage)];
    }"""
    assert started.evaluate(script, [[runner_up], ["no", SENTENCES["ru"], GERMAN]]) == [
        [runner_up],
        [runner_up, "ru", "de"],
    ]
    assert started.evaluate(script, [["en-GB", "EN", "zh-TW"], []])[0] == ["en", "zh-Hant"]
    assert started.evaluate(script, [[], []])[0] is None


def test_the_quota_is_the_longest_text(started):
    assert started.evaluate("detector.inputQuota") == pylid.MAX_TEXT_LENGTH
    assert started.evaluate("detector.measureInputUsage('Hallo')") == 5
    too_long = "detector.detect('a'.repeat(detector.inputQuota + 1))"
    refusal = started.evaluate(f"{too_long}.catch((e) => [e.name, e.requested - e.quota])")
    assert refusal == ["QuotaExceededError", 1]


def test_aborting_and_destroying_end_their_own_calls_only(started):
    outcomes = started.evaluate(
        """async () => {
          const [ofCall, ofDetector] = [new AbortController(), new AbortController()];
          const destroyed = await Detector.create();
          const aborted = await Detector.create({ signal: ofDetector.signal });
          const calls = [
            detector.detect("Hallo", { signal: ofCall.signal }),
            detector.measureInputUsage("Hallo", { signal: ofCall.signal }),
            destroyed.detect("Hallo"),
            aborted.detect("Hallo"),
          ];
          ofCall.abort("call");
          destroyed.destroy();
          ofDetector.abort("detector");
          calls.push(destroyed.measureInputUsage("Hallo"), detector.detect("Hallo"));
          return Promise.all(calls.map(failure));
        }"""
    )
    assert outcomes == ["call", "call", "AbortError", "detector", "AbortError", "none"]
    assert len(started.workers) == 1


def test_the_example_in_the_docs_works_and_the_last_detector_ends_the_worker(started):
    docs = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    (example,) = (js for js in re.findall(r"```js\n(.*?)```", docs, re.S) if "Detector" in js)
    example = example.replace("./pylid/", "./")
    started.evaluate("delete window.LanguageDetector")
    with started.workers[0].expect_event("close"):
        language = started.evaluate(
            f"async () => {{ {example}; window.detector.destroy(); return best.detectedLanguage }}"
        )
    assert language == "de"
