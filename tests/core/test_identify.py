import base64
import hashlib
import math
import random
import string
import unicodedata

import numpy as np
import pytest

import pylid
from tests.core.texts import CASES, SENTENCES, hostile

METHODS = ("words", "aitchison")


def language(text, **options):
    return pylid.identify(text, **options).language


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_faults_that_users_report(case):
    assert language(case["text"]) in case["expect"]


@pytest.mark.parametrize(("tag", "text"), SENTENCES.items())
def test_a_sentence_keeps_its_language_however_it_is_dressed(tag, text):
    dressed = [
        text,
        text.upper(),
        unicodedata.normalize("NFD", text),
        "\u200b".join(text),
        f"@someone {text} https://example.org/all-the-best-things-in-the-world 😀",
        f'<div class="the main content"><p>{text}</p></div>',
        text.encode("ascii", "xmlcharrefreplace").decode(),
        f"{text} (Samsung Galaxy)",
    ]
    assert pylid.identify_many(dressed).languages == [tag] * len(dressed)


EVERYDAY = {
    "en": "thank you|hi|hello|good morning|how are you|yes|sorry|happy birthday|I love you|bye",
    "es": "hola|vamos|gracias|buenos días|hasta luego|te quiero|buenas noches",
    "fr": "merci beaucoup|bonjour|au revoir|merci|ça va|je t'aime",
    "de": "danke|guten Morgen|wie geht's|tschüss|ich liebe dich",
    "it": "ciao|grazie|buongiorno|arrivederci",
    "pt": "obrigado|bom dia|tudo bem",
    "ru": "привет|да|спасибо|доброе утро",
    "tr": "merhaba|günaydın",
    "ar": "شكرا|مرحبا|السلام عليكم",
    "hi": "नमस्ते|आप कैसे हैं",
    "zh": "你好|谢谢",
    "ja": "ありがとう|こんにちは",
}


def test_everyday_phrases_get_the_language_a_person_would_name():
    expected = {text: tag for tag, texts in EVERYDAY.items() for text in texts.split("|")}
    assert {text: language(text) for text in expected} == expected


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["", "  \n", "12:30", "🎉", "\ud800", "ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺ"])
def test_no_letters_or_no_profile_is_undetermined(text, method):
    result = pylid.identify(text, method=method)
    assert (result.language, result.confidence, result.ranking) == ("und", 0, [])


def test_mashing_hashes_and_base64_are_undetermined():
    rng = random.Random(0)

    def mash(keys):
        return " ".join("".join(rng.choices(keys, k=rng.randint(5, 9))) for _ in range(3))

    texts = ["asdfghjkl", "qwerty uiop asdf", "фывапролд йцукен"]
    for _ in range(100):
        data = rng.randbytes(rng.randint(12, 60))
        texts += [mash(string.ascii_lowercase), mash("asdfghjkl")]
        texts += [hashlib.sha256(data).hexdigest(), base64.b64encode(data).decode()]
    assert pylid.identify_many(texts).languages.count("und") >= 0.98 * len(texts)


def test_a_language_that_was_not_asked_about_is_undetermined():
    assert language(SENTENCES["tr"], languages=["en", "de"]) == "und"
    answers = pylid.identify_many(SENTENCES.values(), languages=["en"]).languages
    assert answers == [tag if tag == "en" else "und" for tag in SENTENCES]


def test_grammar_outweighs_a_rare_word_between_the_norwegians():
    assert language("Det er eit stoff som ikkje smeltar ved romtemperatur") == "nn"
    assert language("Det er et stoff som ikke smelter ved romtemperatur") == "nb"
    parts = pylid.explain("romtemperatur", languages=["nb", "nn"]).parts
    assert abs(sum(part.weight for part in parts)) < 2


def test_close_relatives_share_the_probability():
    ranking = dict(pylid.identify("Danas je lijep dan").ranking)
    assert min(ranking["hr"], ranking["bs"]) > 0.1


@pytest.mark.parametrize("method", METHODS)
def test_ranking_is_a_sorted_distribution_led_by_the_answer(method):
    result = pylid.identify("la casa", method=method)
    shares = [share for _, share in result.ranking]
    assert result.ranking[0] == (result.language, result.confidence)
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("languages", "text", "expected"),
    [
        (["en", "sr"], "Deca se igraju ispred kuće", "sr-Latn"),
        (["en", "sr-Cyrl"], "Deca se igraju ispred kuće", "und"),
        (["tr", "tt"], "Bügen hawa bik yaxşı, min urmanğa baram", "tt-Latn"),
    ],
)
def test_a_bare_tag_brings_its_other_scripts(languages, text, expected):
    assert pylid.identify(text, languages=languages).language == expected


def test_weights_move_the_answer():
    assert language("hotel", languages={"de": 1000, "fr": 1}) == "de"
    assert language("hotel", languages={"de": 1, "fr": 1000}) == "fr"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("languages", [None, ["en", "de", "ru", "zh"]])
def test_any_string_gets_the_same_answer_alone_and_in_a_batch(method, languages):
    texts = [*SENTENCES.values(), *(case["text"] for case in CASES), *map(hostile, range(300))]
    batch = pylid.identify_many(iter(texts), languages=languages, method=method)
    singles = [pylid.identify(text, languages=languages, method=method) for text in texts]
    assert list(batch) == singles
    assert [result.ranking for result in batch] == [result.ranking for result in singles]
    assert all(0 <= result.confidence <= 1 for result in singles)


def test_a_words_score_does_not_depend_on_its_neighbours_in_a_batch():
    rng = random.Random(0)
    words = " ".join(SENTENCES.values()).split()
    texts = [" ".join(rng.choices(words, k=12)) for _ in range(500)]
    # These are too long to be scored whole.
    texts += ["".join(rng.choices(SENTENCES["de"].split(), k=20)) for _ in range(50)]
    assert list(pylid.identify_many(texts)) == [pylid.identify(text) for text in texts]


def test_a_long_text_is_read_to_its_end():
    long = f"{SENTENCES['en']} " * 2500 + f"{SENTENCES['de']} " * 5000
    batch = pylid.identify_many(["bonjour", long, SENTENCES["ru"]])
    assert batch.languages == ["fr", "de", "ru"]
    assert batch[1].ranking == pylid.identify(long).ranking


def test_a_batch_is_a_sequence_and_takes_missing_values():
    batch = pylid.identify_many(
        [SENTENCES["de"], None, math.nan, np.float32("nan"), np.str_("hola")]
    )
    assert batch.languages == ["de", "und", "und", "und", "es"]
    assert (len(batch), batch[-1].language, batch[:2].languages) == (5, "es", ["de", "und"])
    assert batch.confidences.tolist() == [result.confidence for result in batch]
    assert len(pylid.identify_many([])) == 0


@pytest.mark.parametrize("method", METHODS)
def test_explanations_add_up_to_the_real_margin(method):
    texts = ["dank je wel", "la casa", "Győr", "да ли", "出口", "ok да", "Danas je lijep dan"]
    checked = 0
    for text in [*texts, *SENTENCES.values(), " ".join(case["text"] for case in CASES[:8])]:
        ranking = pylid.identify(text, method=method).ranking
        found = pylid.explain(text, method=method)
        assert found.language == ranking[0][0]
        assert sum(part.weight for part in found.parts) == pytest.approx(found.margin)
        if len(ranking) > 1 and ranking[1][1] > 1e-3:
            assert found.runner_up == ranking[1][0]
            assert found.margin == pytest.approx(math.log(ranking[0][1] / ranking[1][1]), abs=0.003)
            checked += 1
    assert checked >= 5


def test_explanation_names_the_telling_word():
    found = pylid.explain("hotel restaurant Frühstück", languages=["de", "fr"])
    assert (found.language, found.runner_up, found.parts[0].text) == ("de", "fr", "frühstück")


@pytest.mark.parametrize("method", METHODS)
def test_no_string_makes_explain_raise(method):
    for text in map(hostile, range(200)):
        assert pylid.explain(text, method=method).language == language(text, method=method)
