"""Arguments, errors, settings, threads and processes."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import pylid
from pylid.catalogue import canonical_tag
from tests.core.texts import FIXTURES, SENTENCES


def tags(languages):
    return [language.tag for language in pylid.Identifier(languages).languages()]


def test_the_catalogue_is_complete():
    known = {language.tag: language for language in pylid.languages()}
    assert len(known) >= 250
    assert all(x.name and x.autonym and len(x.script) == 4 for x in known.values())
    assert all(canonical_tag(tag) == tag for tag in known)
    promised = "trp trp-Beng brx lus mni kha as bn hi-Latn sr-Latn zh zh-Hant"
    assert known.keys() >= set(promised.split())


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        *(
            (spelling, ["de"])
            for spelling in ("de", "DE", "deu", "ger", "de-AT", "de_CH", "de-Latn")
        ),
        ("no", ["nb"]),
        ("fil", ["tl"]),
        ("zh", ["zh", "zh-Hant", "zh-Latn"]),
        ("zh-Hans", ["zh"]),
        ("zh-TW", ["zh-Hant"]),
        ("zh-Hant-HK", ["zh-Hant"]),
        ("trp", ["trp", "trp-Beng"]),
        ("sr", ["sr", "sr-Latn"]),
        ("sr-Cyrl", ["sr"]),
        ("SR-latn", ["sr-Latn"]),
        ("hi-Deva", ["hi"]),
        ("fa", ["fa", "fa-Latn"]),
    ],
)
def test_spellings_of_a_tag(spelling, expected):
    assert tags([spelling]) == expected


@pytest.mark.parametrize(
    ("spelling", "nearest"),
    [("German", "de"), ("kokborok", "trp"), ("hi-Latm", "hi-Latn")],
)
def test_an_unknown_tag_is_named_with_the_nearest(spelling, nearest):
    with pytest.raises(pylid.UnknownLanguageError, match=f"'{spelling}'.*did you mean '{nearest}"):
        pylid.identify("text", languages=["en", spelling])


@pytest.mark.parametrize("call", [pylid.identify, pylid.tag, pylid.explain])
@pytest.mark.parametrize("value", [None, 42, b"bytes", ["a"]])
def test_a_non_string_is_named(call, value):
    with pytest.raises(TypeError, match=f"not {type(value).__name__}"):
        call(value)


@pytest.mark.parametrize("call", [pylid.identify_many, pylid.tag_many])
def test_a_batch_names_its_bad_item_and_refuses_one_string(call):
    with pytest.raises(TypeError, match=r"texts\[1\] must be a str, not int"):
        call(["fine", 3])
    with pytest.raises(TypeError, match="iterable of str, not str"):
        call("one text")


@pytest.mark.parametrize(
    "options",
    [{"method": "magic"}, {"languages": []}, {"languages": {"en": -1}}, {"languages": {"en": 0}}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(pylid.PylidError):
        pylid.identify("text", **options)


@pytest.mark.parametrize(
    "call", [pylid.identify, pylid.tag, lambda text: pylid.identify_many([text])]
)
def test_text_past_the_limit_is_refused(call):
    with pytest.raises(pylid.TextTooLongError, match="limit is 20,000,000"):
        call("a" * (pylid.MAX_TEXT_LENGTH + 1))


def test_settings_survive_saving(tmp_path):
    settings = pylid.Settings(lexicon_weight=0.5, stay=0.66, first_word_bias={"TRP": 0.8})
    settings.save(tmp_path / "settings.json")
    assert pylid.Settings.load(tmp_path / "settings.json") == settings


def test_settings_of_format_1_open():
    settings = pylid.Settings.load(FIXTURES / "settings-1.json")
    assert (settings.lexicon_weight, settings.stay, settings.laplace) == (0.5, 0.74, 0.5)
    assert (settings.first_word_bias, settings.ngram_smoothing) == ({"trp": 0.8}, 0.001)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not a settings file"),
        ("[]", "not a settings file"),
        ('{"version": 2}', "newer pylid"),
        ('{"stya": 1}', "unknown setting 'stya'"),
        ('{"stay": 2}', "stay must be"),
        ('{"stay": NaN}', "stay must be"),
        ('{"first_word_bias": {"en": 0.7, "de": 0.7}}', "more than 1"),
    ],
)
def test_bad_settings_name_the_file_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(content)
    with pytest.raises(pylid.PylidError, match=f"bad.json: .*{cause}"):
        pylid.Settings.load(tmp_path / "bad.json")


@pytest.mark.parametrize("weight", [0, 1])
def test_extreme_lexicon_weights_still_judge_unknown_words(weight):
    identifier = pylid.Identifier(
        ["de", "en"], settings=replace(pylid.Settings(), lexicon_weight=weight)
    )
    assert identifier.identify("Zwetschgenknödelschüsselchen").language == "de"


def test_threads_share_one_identifier():
    texts = list(SENTENCES.values()) * 8
    identifier = pylid.Identifier()
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(identifier.identify, texts))
        tagged = list(pool.map(identifier.tag, texts))
    assert found == list(identifier.identify_many(texts))
    assert tagged == list(map(identifier.tag, texts))


def test_an_identifier_pickles_small_and_works_in_a_spawned_process():
    profile = pylid.train("x-toy", "zuzu wawa zuwa wazu zuzuwa wawazu")
    identifier = pylid.Identifier(["de", "x-toy"], [profile], pylid.Settings(stay=0.7))
    texts = [SENTENCES["de"], "wawa zuzu", SENTENCES["tr"]]
    assert identifier.identify_many(texts).languages == ["de", "x-toy", "und"]
    assert len(pickle.dumps(identifier)) < 2000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(identifier.identify_many, [texts]) == identifier.identify_many(texts)


def test_answers_do_not_depend_on_the_hash_seed():
    program = "import pylid; t = 'la casa o phaisidi do, next week'; "
    program += "print(pylid.identify(t).ranking, pylid.tag(t).tokens)"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            env={"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_arrow_arrays_are_taken_as_they_are():
    pa = pytest.importorskip("pyarrow")
    texts = ["Wo ist der Bahnhof?", None, "Where is the station?"] * 1500
    expected = pylid.identify_many(texts).languages
    chunked = pa.chunked_array([texts[:7], texts[7:]], pa.large_string())
    for column in (pa.array(texts), pa.array(texts).dictionary_encode(), chunked):
        assert pylid.identify_many(column).languages == expected
    with pytest.raises(TypeError, match=r"texts\[0\] must be a str, not int"):
        pylid.identify_many(pa.array([1]))
