import json
import unicodedata
from itertools import combinations, pairwise

import numpy as np
import pytest

import pylid
from pylid.tagging.excerpts import MOST_TOKENS
from pylid.tagging.rivals import stretch_gains
from tests.core.texts import CASES, FIXTURES, SENTENCES, hostile

PAIR = ["en", "trp"]


def labels(tagging):
    return " ".join(token.language for token in tagging.tokens if token.language != "zxx")


@pytest.mark.parametrize("languages", [PAIR, None])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Next week o phaisidi do", "en en trp trp trp"),
        ("I do not know, no ring came", "en en en en en en en"),
        ("ang tini belai tired tongo", "trp trp trp en trp"),
        ("chung tabuk office o thangnai", "trp trp en trp trp"),
    ],
)
def test_context_settles_homographs(text, expected, languages):
    assert labels(pylid.tag(text, languages=languages)) == expected


@pytest.mark.parametrize("case", [c for c in CASES if c["kind"] in ("code_mixed", "span_offsets")])
def test_finds_both_languages_itself(case):
    assert [span.language for span in pylid.tag(case["text"]).spans] == case["expect"]


ONE_LANGUAGE = ("false_switch", "stray_foreign_letter", "all_caps", "close_languages")


@pytest.mark.parametrize(
    "text",
    [
        *SENTENCES.values(),
        *(case["text"] for case in CASES if case["kind"] in ONE_LANGUAGE),
        "我昨天用 PowerPoint 做了一份报告",
        "新しいBluetoothイヤホンを買いました",
        "I drive a Volkswagen to work in München every day.",
        "今日は会議がたくさんあります。東京大学",
        "Mi hermana estudió en la London School of Economics con Peter Smith.",
    ],
)
def test_one_language_is_one_span_and_agrees_with_identify(text):
    (span,) = pylid.tag(text).spans
    assert (span.text, span.language) == (text, pylid.identify(text).language)


def test_a_quoted_phrase_does_not_pull_a_long_texts_names_into_its_language():
    names = "Mi hermana vio a Peter Smith en Black Mountain. "
    text = f"{SENTENCES['es']} {names}" * 30 + "Dijo que it would never work again."
    assert [span.language for span in pylid.tag(text).spans] == ["es", "en"]


def test_many_languages_with_shares_switches_and_mixing_index():
    texts = [SENTENCES[tag] for tag in ("de", "tr", "ru", "en")]
    tagging = pylid.tag(" ".join(texts))
    assert [span.text.strip() for span in tagging.spans] == texts
    assert tagging.languages == {"en": 11 / 36, "de": 9 / 36, "ru": 9 / 36, "tr": 7 / 36}
    assert tagging.switches == [tagging.text.index(text) for text in texts[1:]]
    assert tagging.mixing_index == pytest.approx(100 * 25 / 36)


def test_a_conversation_lends_its_languages_to_short_lines():
    lines = ["Nwng tamo khwlai tong?", "Ang nogo tongo, chwng khwna malainai", None, "bo tei ang"]
    assert [labels(t) for t in pylid.tag_many(lines)][2:] == ["", "trp trp trp"]


def test_unrelated_texts_each_keep_their_language():
    assert [list(t.languages) for t in pylid.tag_many(SENTENCES.values())] == [
        [t] for t in SENTENCES
    ]


def test_chat_tokens():
    tokens = [
        ("@ana_b", "zxx"), ("don't", "en"), ("well-known", "en"), ("#goodmorning", "en"),
        ("https://example.org/a?b=1", "zxx"), (",", "zxx"), ("3.50", "zxx"), ("👩‍👩‍👧", "zxx"),
        ("👍🏽", "zxx"), ("🇮🇳", "zxx"), ("1️⃣", "zxx"), (":)", "zxx"), ("&amp;", "zxx"),
        ("caf&eacute;", "en"), ("me@example.org", "zxx"), ("?!", "zxx"),
    ]  # fmt: skip
    tagging = pylid.tag(" ".join(text for text, _ in tokens), languages=["en", "de"])
    assert [token.text for token in tagging.tokens] == [text for text, _ in tokens]
    assert [t.language == "zxx" for t in tagging.tokens] == [tag == "zxx" for _, tag in tokens]


def test_scripts_without_spaces():
    tagging = pylid.tag("出口はこちらPlease follow the signs")
    assert [token.text for token in tagging.tokens][:7] == [*"出口はこちら", "Please"]


def test_offsets_index_the_callers_string_whatever_normalising_did():
    text = unicodedata.normalize("NFD", "😀 ﬁnal İşte déjà 𝐯𝐮 Wa\u00adsser")
    assert [token.text for token in pylid.tag(text).tokens] == text.split()


@pytest.mark.parametrize(
    "languages", [None, PAIR, ["ru"], ["en", "de", "tr", "ru", "ja", "ar", "hi", "ko"]]
)
def test_any_string_is_covered_exactly(languages):
    texts = list(map(hostile, range(250)))
    singly = [pylid.tag(text, languages=languages) for text in texts]
    for text, tagging in zip(
        texts * 2, singly + pylid.tag_many(texts, languages=languages), strict=True
    ):
        assert "".join(span.text for span in tagging.spans) == text
        parts = [part for token in tagging.tokens for part in token.parts]
        for item in [*tagging.tokens, *tagging.spans, *parts]:
            assert item.text == text[item.start : item.end] != ""
            assert 0 <= item.confidence <= 1
        assert sum(tagging.languages.values()) == pytest.approx(1 if tagging.languages else 0)


@pytest.mark.parametrize(
    ("text", "languages", "parts"),
    [
        ("ang schoolni thani thango", PAIR, [("school", "en"), ("ni", "trp")]),
        ("ang schoolni thani thango", None, [("school", "en"), ("ni", "trp")]),
        ("schoolni", PAIR, [("school", "en"), ("ni", "trp")]),
        ("Yarın Bahnhof'a gidiyorum", ["tr", "de"], [("Bahnhof", "de"), ("'a", "tr")]),
        ("Yarın Bahnhof'a gidiyorum", None, [("Bahnhof", "de"), ("'a", "tr")]),
        ("jangan lupa dicancel ya", ["id", "en"], [("di", "id"), ("cancel", "en")]),
        ("nag-drive ako kahapon sa bahay", None, [("nag-", "tl"), ("drive", "en")]),
        ("i-cancel mo na lang", ["tl", "en"], [("i-", "tl"), ("cancel", "en")]),
        ("kasi yung teacher's desk, that's it", ["tl", "en"], []),
        ("On ne mesure pas l'importance de l'agent", None, []),
        ("ang pag-aaral ng mga bata", ["tl", "en"], []),
        ("오늘 meeting은 취소됐어요", None, [("meeting", "en"), ("은", "ko")]),
        ("Yarın Ankara'ya ve Berlin'e gidiyorum", ["tr", "de"], []),
    ],
)
def test_a_borrowed_stem_with_native_affixes_is_mixed(text, languages, parts):
    mixed = [token for token in pylid.tag(text, languages=languages).tokens if token.mixed]
    assert [(part.text, part.language) for token in mixed for part in token.parts] == parts
    assert all(token.language in ("en", "de") for token in mixed)


def test_kokborok_in_bengali_script():
    assert set(pylid.tag("আং তাবুক নগো থাংনাই, চৗং কাহাম তংগো").languages) == {"trp-Beng"}


def test_a_script_that_no_given_language_uses_is_undetermined():
    assert labels(pylid.tag("good morning доброе утро", languages=PAIR)) == "en en und und"


def test_confidence_is_lower_for_a_homograph():
    tokens = pylid.tag("Next week o phaisidi", languages=PAIR).tokens
    assert tokens[2].confidence < min(tokens[1].confidence, tokens[3].confidence)


def test_the_protocols_constants_reach_the_search():
    settings = pylid.Settings(stay=0.66, first_word_bias={"trp": 0.8})
    trellis = pylid.Identifier(PAIR, settings=settings).trellis("Next week o phaisidi do")
    assert trellis.languages == PAIR
    assert np.exp(trellis.start) == pytest.approx([0.2, 0.8], abs=1e-5)
    assert np.exp(trellis.transitions).ravel() == pytest.approx([0.66, 0.34, 0.34, 0.66], abs=1e-5)
    assert trellis.path == [0, 0, 1, 1, 1]


def test_stay_and_first_word_bias_change_the_labels():
    def tagged(text, **settings):
        return labels(pylid.Identifier(PAIR, settings=pylid.Settings(**settings)).tag(text))

    assert tagged("bo computer tongo", stay=0.5) == "trp en trp"
    assert tagged("bo computer tongo", stay=1.0) == "trp trp trp"
    assert [tagged("no", first_word_bias={tag: 0.999}) for tag in PAIR] == PAIR


def test_a_language_that_enters_late_in_a_long_text_is_found():
    english = f"{SENTENCES['en']}\n" * (MOST_TOKENS // 8)
    tagging = pylid.tag(english + SENTENCES["de"])
    assert [(span.language, span.start) for span in tagging.spans] == [
        ("en", 0),
        ("de", len(english)),
    ]


def test_a_tagging_made_from_its_tokens_is_the_same():
    tagging = pylid.tag("Good morning everyone (доброе утро) see you", languages=["en", "de"])
    rebuilt = pylid.Tagging.from_tokens(tagging.text, tagging.tokens)
    assert json.loads(json.dumps(rebuilt.to_dict())) == tagging.to_dict()
    assert rebuilt.word_counts == {"en": 5, "und": 2}
    assert pylid.Tagging.from_tokens("", []).to_dict() == pylid.tag("").to_dict()


@pytest.mark.parametrize(
    ("text", "largest"),
    [
        ("วันนี้อากาศดีมากฉันอยากไปเที่ยวทะเลกับเพื่อนๆในวันหยุดสุดสัปดาห์ see you there", "th"),
        ("Was bedeutet よろしくお願いします?", "de"),
        ("I said ありがとう and then ごめんなさい to her", "en"),
    ],
)
def test_shares_are_fair_across_scripts(text, largest):
    assert next(iter(pylid.tag(text).languages)) == largest


MESSY = map(json.loads, (FIXTURES / "cases-messy.jsonl").read_bytes().splitlines())


@pytest.mark.parametrize(
    "case", [c for c in MESSY if c.get("call") == "tag"], ids=lambda c: c["kind"]
)
def test_messy_text_has_exactly_its_languages(case):
    assert set(pylid.tag(case["text"]).languages) == set(case["expect"])


@pytest.mark.parametrize(
    ("text", "languages", "expected"),
    [
        ("Я купил iPhone и Samsung вчера", None, "ru ru zxx ru zxx ru"),
        ("Я купил iPhone и Samsung вчера", ["ru", "en"], "ru ru en ru en ru"),
        ("Happy Birthday दोस्त बहुत बधाई हो", None, "en en hi hi hi hi"),
        ("We met Владимир at the station", ["en", "de"], "en en zxx en en en"),
        ("Москва", ["en", "de"], "und"),
    ],
)
def test_a_capitalised_word_never_takes_a_language_of_another_script(text, languages, expected):
    tokens = pylid.tag(text, languages=languages).tokens
    assert " ".join(token.language for token in tokens) == expected


TURKISH = "bugün hava çok güzel ama işe gitmem gerekiyor"


@pytest.mark.parametrize("languages", [["en", "es"], "en,es,de,fr,it,pt,nl,sv"])
def test_a_language_that_the_caller_left_out_is_undetermined(languages):
    assert pylid.tag(TURKISH, languages=languages).languages == {"und": 1.0}
    text = f"Good morning to you all, {TURKISH}, hasta luego a todos mis amigos"
    spans = pylid.tag(text, languages=languages).spans
    assert [span.language for span in spans] == ["en", "und", "es"]
    assert (spans[1].text, spans[1].confidence) == (f"{TURKISH}, ", 0)


@pytest.mark.parametrize("seed", range(20))
def test_stretch_gains_match_trying_every_run(seed):
    rng = np.random.default_rng(seed)
    leads, tolls, bounds = rng.normal(size=(12, 2)) * 3, rng.uniform(0, 2, 12), [0, 1, 5, 12]
    gains = stretch_gains(leads, tolls, np.array(bounds[:-1]))
    for sentence, (first, end) in enumerate(pairwise(bounds)):
        cuts = np.append(tolls[first:end], tolls[first])
        for rival, own in enumerate(leads[first:end].T):
            singles = np.maximum(own - cuts[:-1] - cuts[1:], 0)
            runs = combinations(range(len(cuts)), 2)
            best = max((own - singles)[a:b].sum() - cuts[a] - cuts[b] for a, b in runs)
            assert gains[sentence, rival] == pytest.approx(singles.sum() + max(best, 0), abs=1e-3)


@pytest.mark.parametrize("text", ["asdfghjkl", "qwrtp zxcvb sdfgh"])
def test_text_in_no_language_is_undetermined_as_for_identify(text):
    assert list(pylid.tag(text).languages) == [pylid.identify(text).language] == ["und"]


def test_a_very_long_text_finds_a_rare_language_in_one_stretch():
    mizo = "Ka in ah ka haw duh a, mahse motor ka nei lo va, kawng pawh ka hre lo. "
    assert list(pylid.tag(f"{SENTENCES['en']} " * 1000 + mizo * 60).languages) == ["en", "lus"]
