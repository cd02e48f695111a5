import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import pylid
from pylid.aitchison import Classifier, geometry, language_map, parts, references
from pylid.catalogue import shipped
from pylid.settings import Settings
from pylid.text import words
from tests.benchmarks import corpora, outcomes
from tests.benchmarks.aitchison import SIX, banded

# Model-written.
SENTENCES = {
    "en": "The children were playing in the garden while their mother watched through the window.",
    "de": "Die Kinder spielten im Garten, während ihre Mutter aus dem Fenster schaute.",
    "tr": "Çocuklar bahçede oynarken anneleri pencereden onları izliyordu.",
    "ro": "Copiii se jucau în grădină, în timp ce mama lor îi privea pe fereastră.",
    "hu": "A gyerekek a kertben játszottak, miközben az anyjuk az ablakból figyelte őket.",
    "nl": "De kinderen speelden in de tuin terwijl hun moeder door het raam naar hen keek.",
    "ru": "Дети играли в саду, пока их мать смотрела на них из окна и что-то говорила.",
    "uk": "Діти гралися в саду, поки їхня мати дивилася на них із вікна.",
    "el": "Τα παιδιά έπαιζαν στον κήπο ενώ η μητέρα τους κοιτούσε από το παράθυρο.",
    "fa": "بچه‌ها در باغ بازی می‌کردند و مادرشان از پنجره به آنها نگاه می‌کرد.",
    "hi": "बच्चे बगीचे में खेल रहे थे और उनकी माँ खिड़की से उन्हें देख रही थी।",
    "th": "เด็กๆ กำลังเล่นอยู่ในสวนขณะที่แม่มองจากหน้าต่าง",
    "zh": "孩子们在花园里玩，他们的妈妈从窗户看着他们。",
    "ja": "子供たちは庭で遊んでいて、母親はiPhoneで写真を撮っていました。",
    "ko": "아이들이 정원에서 노는 동안 어머니는 창문으로 지켜보았습니다.",
}
LANGUAGES = list(shipped().values())
TAGS = list(shipped())
ODD_SETTINGS = Settings(
    laplace=0.7, letter_weight=0.5, bigram_weight=2, bonus_strength=3, bonus_decay=0.2
)


@pytest.fixture(scope="module")
def classifier():
    return Classifier(LANGUAGES, (), Settings())


def random_counts(rng, alphabet):
    return Counter("".join(rng.sample(alphabet, rng.randint(2, 4))) for _ in range(30))


def classifier_of(counts_by_tag, settings):
    profiles = [pylid.train(tag, counts, keep_guests=True) for tag, counts in counts_by_tag.items()]
    return pylid.Identifier(profiles=profiles, settings=settings, shipped=False).aitchison


def plain_counts(word_counts):
    letters, bigrams = Counter(), Counter()
    for word, count in word_counts.items():
        for letter in word:
            letters[letter] += count
        for before, after in zip(f"_{word}", f"{word}_", strict=True):
            bigrams[before + after] += count
    return letters, bigrams


@pytest.mark.parametrize("seed", range(20))
def test_scores_match_the_dense_formula(seed):
    rng = random.Random(seed)
    alphabets = {"x-a": "abcdé", "x-b": "abceöü", "x-c": "bcdef", "x-d": "acdfé"}
    training = {tag: random_counts(rng, alphabet) for tag, alphabet in alphabets.items()}
    text = random_counts(rng, "abcdeéöz")
    settings = ODD_SETTINGS if seed % 2 else Settings()
    written = " ".join(text.elements())

    def distance(tag, kind):
        names = sorted(set().union(*(plain_counts(counts)[kind] for counts in training.values())))
        counts = np.array([plain_counts(text)[kind][name] for name in names], float)
        shares = geometry.closure([plain_counts(training[tag])[kind][name] for name in names])
        with np.errstate(divide="ignore"):
            stored = np.exp(np.round(np.log(shares) / 0.2) * 0.2)
        logs = np.log(counts + settings.laplace), np.log(stored * counts.sum() + settings.laplace)
        return np.linalg.norm((logs[0] - logs[0].mean()) - (logs[1] - logs[1].mean()))

    expected = []
    for tag, alphabet in alphabets.items():
        marked = sum(written.count(letter) for letter in alphabet if not letter.isascii())
        bonus = settings.bonus_strength * marked / (1 + settings.bonus_decay * len(written))
        distances = (
            settings.letter_weight * distance(tag, 0),
            settings.bigram_weight * distance(tag, 1),
        )
        expected.append(sum(distances) - bonus)
    comparison = classifier_of(training, settings).compare(written, np.ones(4, np.bool_))
    assert comparison.scores == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("tag", SENTENCES)
def test_shipped_distances_match_the_dense_formula(classifier, tag):
    comparison = classifier.compare(SENTENCES[tag], np.isin(TAGS, [tag, *TAGS[::20]]))
    for kind in (comparison.letters, comparison.bigrams):
        smoothed = (geometry.smooth(x, Settings().laplace) for x in (kind.text, kind.references))
        assert kind.distances == pytest.approx(geometry.aitchison_distance(*smoothed), abs=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_the_distance_ignores_scale_order_and_perturbation(seed):
    rng = np.random.default_rng(seed)
    a, b, shift = rng.uniform(0.01, 5, (3, 8))
    order = rng.permutation(8)
    expected = pytest.approx(geometry.aitchison_distance(a, b))
    assert geometry.aitchison_distance(a * 1000, geometry.closure(b)) == expected
    assert geometry.aitchison_distance(a[order], b[order]) == expected
    assert geometry.aitchison_distance(a * shift, b * shift) == expected
    assert geometry.clr(a).sum() == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_scores_ignore_the_scale_of_counts_and_the_order_of_words_and_languages(seed):
    rng = random.Random(seed)
    training = {tag: random_counts(rng, "abcdeé") for tag in ("x-a", "x-b", "x-c")}
    scaled = {tag: {w: n * 1e4 for w, n in training[tag].items()} for tag in reversed(training)}
    text = list(random_counts(rng, "abcdeé").elements())
    every = np.ones(3, np.bool_)
    scores = classifier_of(training, None).compare(" ".join(text), every).scores
    rng.shuffle(text)
    again = classifier_of(scaled, None).compare(" ".join(text), every).scores
    assert again[::-1] == pytest.approx(scores)


@pytest.mark.parametrize("function", [geometry.clr, geometry.closure])
@pytest.mark.parametrize("bad", [[0, 0], [1, -1], [1, np.nan], [1, np.inf]])
def test_what_is_no_composition_is_refused(function, bad):
    with pytest.raises(ValueError, match="parts must be"):
        function(bad)


@pytest.mark.parametrize("tag", SENTENCES)
def test_every_kind_of_script_is_identified(tag):
    assert pylid.identify(SENTENCES[tag], method="aitchison").language == tag


@pytest.mark.parametrize(
    ("text", "languages", "reason", "nearest"),
    [
        ("12 :-) https://example.org \ud800", None, "no-text", None),
        ("𐀀𐀁𐀂", None, "unknown-language", None),
        ("sdfkjh wqpzx mnbvc lkjhg", None, "not-language", None),
        ("фывапролдж йцукен ъщшгж", None, "not-language", None),
        ("asdfghjkl zxcvb", "en,es", "not-language", None),
        (SENTENCES["de"], "en,es", "not-a-candidate", "de"),
        (SENTENCES["ru"] + " ok", "en,es", "not-a-candidate", "ru"),
    ],
)
def test_und_says_why(text, languages, reason, nearest):
    found = pylid.identify(text, languages=languages, method="aitchison")
    assert (found.language, found.reason, found.nearest) == ("und", reason, nearest)


def test_a_batch_equals_single_calls():
    texts = [*SENTENCES.values(), "", "a", "龘", "?"]
    singles = [pylid.identify(text, method="aitchison") for text in texts]
    assert pylid.identify_many(texts * 60, method="aitchison") == singles * 60


def test_a_text_in_many_slices_counts_as_one(classifier, monkeypatch):
    text = f"{SENTENCES['ru']} " * 3 + f"{SENTENCES['de']} " * 9
    whole = classifier.compare(text, np.isin(TAGS, SIX)).scores
    monkeypatch.setattr(words, "BATCH_SIZE", 50)
    assert np.array_equal(classifier.compare(text, np.isin(TAGS, SIX)).scores, whole)


@pytest.mark.parametrize("settings", [Settings(), ODD_SETTINGS])
def test_an_explanation_adds_up_to_the_odds(settings):
    identifier = pylid.Identifier(settings=settings)
    cases = [("in den", None), ("hand", {"de": 1, "nl": 3}), ("діти", "uk,ru"), ("学校", "zh,ja")]
    for text, languages in cases:
        read = identifier.read(text, languages=languages, method="aitchison")
        (_, first), (_, second), *_ = read.identification.ranking
        total = sum(part.weight for part in read.explanation.parts)
        assert total == pytest.approx(read.explanation.margin)
        assert total == pytest.approx(np.log(first / second), abs=0.01)


def test_an_explanation_names_the_telling_letters():
    explained = pylid.explain("Größe", languages="de,en", method="aitchison").parts
    favourable = {(part.kind, part.text) for part in explained if part.weight > 0}
    assert {("letter", "ß"), ("bigram", "ße"), ("bonus", "diacritics")} <= favourable


def test_a_profile_in_another_script_than_its_shipped_tag_knows_its_text():
    text = "ток пона ли токи суви ми вилэ мокун"
    profile = pylid.Profile("de", "Mine", "Cyrl", dict.fromkeys(text.split(), 1))
    identifier = pylid.Identifier(profiles=[profile])
    found = identifier.identify_many([text, SENTENCES["de"]], method="aitchison")
    assert found.languages == ["de", "de"]


def test_the_bonus_goes_to_the_languages_that_own_the_diacritics():
    def bonuses(settings):
        mask = np.array([tag in ("en", "tr") for tag in TAGS])
        comparison = Classifier(LANGUAGES, (), settings).compare("dağ başı", mask)
        return {x.tag: b for x, b in zip(comparison.languages, comparison.bonus, strict=True)}

    assert bonuses(Settings()) == {"en": 0, "tr": pytest.approx(2 * 3 / (1 + 0.05 * 8))}
    assert bonuses(replace(Settings(), bonus_strength=0)) == {"en": 0, "tr": 0}


def test_a_language_that_was_left_out_lends_nothing_to_a_profile_with_its_tag():
    identifier = pylid.Identifier(
        profiles=[pylid.train("de", "abc", keep_guests=True)], shipped=False
    )
    assert identifier.aitchison.compare("abc", np.ones(1, np.bool_)).letters.names == [*"abc"]


def test_built_arrays_hold_each_languages_shares():
    built = references.build({"x-a": {"ab": 3, "b": 2}, "x-b": {"c": 1}})
    names = [parts.name(key) for key in built["gaps"].cumsum(dtype=np.int64).tolist()]
    shares = dict(zip(names, references.SHARE_OF_LEVEL[built["levels"][0]], strict=True))
    expected = {"a": 3 / 8, "b": 5 / 8, "_a": 3 / 13, "ab": 3 / 13, "_b": 2 / 13, "b_": 5 / 13}
    assert shares == pytest.approx(expected | {"c": 0, "_c": 0, "c_": 0}, rel=0.11)


def test_the_map_keeps_distances_among_three_points():
    points = np.random.default_rng(0).normal(size=(3, 20))
    flat = geometry.principal_plane(points)
    distances = [geometry.euclidean_distance(x, np.roll(x, 1, axis=0)) for x in (flat, points)]
    assert distances[0] == pytest.approx(distances[1])


def test_the_map_puts_the_text_nearest_its_language(classifier):
    comparison = classifier.compare(SENTENCES["tr"], np.isin(TAGS, ["en", "tr"]))
    *languages, text = language_map(comparison)
    assert comparison.languages[geometry.euclidean_distance(languages, text).argmin()].tag == "tr"


@pytest.mark.usefixtures("shared_data")
def test_the_papers_accuracy_is_reached_in_each_length_band():
    for rows, target in zip(banded("reporting").values(), (0.84, 0.956, 1), strict=True):
        tags, texts = zip(*rows, strict=True)
        answers = pylid.identify_many(texts, languages=SIX, method="aitchison").languages
        assert np.mean(np.array(answers) == tags) >= target


@pytest.mark.usefixtures("shared_data")
def test_confidence_is_calibrated_on_flores():
    whole = corpora.load("flores")
    sample = corpora.Corpus("flores", whole.tags[::5], whole.texts[::5])
    outcome = outcomes.of_identifier(pylid.Identifier(), sample, "aitchison")
    assert outcome.calibration_error() <= 0.05
    assert outcome.undetermined() <= 0.005
