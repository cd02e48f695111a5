import json
import math

import pytest

import pylid
from pylid.profile import MAX_WORD_LENGTH, Profile, ProfileError
from pylid.training import assess
from tests.benchmarks import own_language
from tests.core import invented

TEXT = invented.sentences(300)
UNSEEN = invented.sentences(30, seed=1)
GERMAN = [
    f"{who} {verb} {when} {where}."
    for who in ("Mein Bruder", "Die Lehrerin", "Unser Nachbar", "Das Mädchen")
    for verb in ("wartet", "arbeitet", "schläft")
    for when in ("heute nicht", "jeden Morgen")
    for where in ("in der Küche", "vor dem Bahnhof")
]


@pytest.fixture(scope="module")
def taught():
    return pylid.Identifier(profiles=[pylid.train("x-zva", TEXT, name="Zva")])


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_both_methods_use_a_new_profile_beside_the_shipped_ones(taught, method):
    assert set(taught.identify_many(UNSEEN, method=method).languages) == {"x-zva"}
    assert taught.identify(" ".join(GERMAN[:2]), method=method).language == "de"


def test_the_tagger_uses_a_new_profile(taught):
    tagging = taught.tag(f"{UNSEEN[0]} I will call you when the meeting is over.")
    assert [span.language for span in tagging.spans] == ["x-zva", "en"]


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_a_shipped_language_is_extended_and_keeps_what_it_knew(method):
    profile = pylid.train("DEU", TEXT)
    assert (profile.tag, profile.name) == ("de", "German")
    identifier = pylid.Identifier(["de", "en", "fr", "pl"], [profile])
    texts = [" ".join(UNSEEN[:3]), " ".join(GERMAN[::9])]
    assert identifier.identify_many(texts, method=method).languages == ["de", "de"]


def test_one_text_many_texts_and_counts_train_alike():
    counts = {"Zvaqu": 2, "gbaru": 1, "unused": 0}
    forms = ["zvaqu GBARU, 12 zvaqu!", iter(["zvaqu", None, math.nan, "gbaru zvaqu"]), counts]
    assert [pylid.train("qaa", form).counts for form in forms] == [{"zvaqu": 2, "gbaru": 1}] * 3


def test_the_order_and_smoothing_are_kept():
    settings = pylid.Settings(ngram_order=2, ngram_smoothing=0.001)
    profile = pylid.train("qaa", TEXT, settings=settings)
    assert (profile.ngram_order, profile.ngram_smoothing) == (2, 0.001)
    assert pylid.Identifier(profiles=[profile]).identify(UNSEEN[0]).language == "qaa"


def test_only_the_main_script_is_kept_and_the_report_says_so():
    report = assess("x-mine", "жвагу тхлёхе гбару жвагу ok")
    assert (report.profile.script, len(report.profile.counts)) == ("Cyrl", 3)
    assert "20% of the words are not in Cyrl" in str(report)


def test_a_shipped_language_in_another_script_gets_a_subtag():
    assert pylid.train("bn", "ami tomake bhalobashi").tag == "bn-Latn"
    assert pylid.train("hi", "mujhe nahi pata").tag == "hi-Latn"
    assert pylid.train("ja", "これは日本語です").script == "Jpan"
    with pytest.raises(ProfileError, match="Cyrl script, but the text is in Latn"):
        pylid.train("sr-Cyrl", "dobar dan")


@pytest.mark.parametrize("size", [MAX_WORD_LENGTH, MAX_WORD_LENGTH + 1, 2 * MAX_WORD_LENGTH, 5000])
def test_an_unbroken_run_is_cut_into_words_that_a_file_can_hold(size):
    profile = pylid.train("x-run", ("山川田中人口" * 1000)[:size])
    assert sum(len(word) * count for word, count in profile.counts.items()) == size
    assert Profile.from_bytes(profile.to_bytes()) == profile


def test_a_long_word_is_not_cut_before_a_mark_of_no_script():
    assert pylid.train("x-run", "q\u0301z" * 100).script == "Latn"


@pytest.mark.parametrize(
    ("tag", "texts", "error", "message"),
    [
        ("x-a", "123 :-)", ProfileError, "no words"),
        ("x-a", [], ProfileError, "no words"),
        ("und", "some words", ProfileError, "reserved"),
        ("my language", "some words", pylid.PylidError, "my language"),
        ("x-a", {"word": -1}, ProfileError, "count of 'word'"),
        ("x-a", {"word": "3"}, ProfileError, "count of 'word'"),
        ("x-a", b"bytes", TypeError, "bytes"),
        ("x-a", ["text", 3], TypeError, "int"),
    ],
)
def test_bad_training_input_is_named(tag, texts, error, message):
    with pytest.raises(error, match=message):
        pylid.train(tag, texts)


def test_assess_reads_once_and_trains_on_all_of_the_text():
    report = assess("x-zva", iter(TEXT), name="Zva\x1b[2J")
    assert report.profile == pylid.train("x-zva", TEXT, name="Zva\x1b[2J")
    assert (report.words, report.held_back) == (2400, 60)
    assert report.accuracy >= 0.95 and report.nearest
    assert not report.too_little_text and not report.extends
    assert json.loads(json.dumps(report.to_dict()))["tag"] == "x-zva"
    assert "\x1b" not in str(report)


def test_one_long_text_is_held_back_by_sentence():
    assert assess("x-zva", " ".join(TEXT)).held_back == 60


def test_a_shipped_language_under_a_new_tag_is_noticed():
    assert assess("x-mine", GERMAN).nearest[0][0] == "de"
    assert assess("de", GERMAN).extends


def test_repeated_passages_cannot_flatter_the_accuracy():
    words = "house water mother garden window evening letter morning school friend".split()  # noqa: SIM905
    report = assess("x-mine", words * 500)
    assert (report.held_back, report.accuracy) == (2, 0)
    assert report.too_little_text


def test_very_little_text_is_not_scored():
    report = assess("x-zva", TEXT[:2])
    assert report.accuracy is None and report.too_little_text
    assert "too little text" in str(report)


@pytest.mark.usefixtures("shared_data")
def test_two_thousand_words_teach_kokborok_and_cost_the_others_little():
    before = own_language.taught()
    after = own_language.taught(pylid.train("trp", next(own_language.training_texts(2000))))
    assert own_language.accuracy(before, "kokborok") == 0
    assert own_language.accuracy(after, "kokborok") >= 0.95
    others = [own_language.accuracy(each, "lingua-word-pairs") for each in (before, after)]
    assert others[0] - others[1] < 0.002


CHAT = [
    "Ang tini belai busy tongo, sorry",
    "meeting khwna tomorrow ongnai",
    "Nwng phaidi please",
    "Next week o phaisidi do",
    "ang office o thangnai, meeting tongo",
    "please khlaidi tomorrow morning",
]  # model-written


def test_a_little_chat_does_not_turn_its_english_words_into_kokborok():
    profile = pylid.train("trp", CHAT)
    assert not {"meeting", "tomorrow", "please"} & set(profile.counts)
    assert {"phaisidi", "khwna", "o", "do"} <= set(profile.counts)
    extended = pylid.Identifier(profiles=[profile])
    assert extended.identify("meeting tomorrow please").language == "en"
    assert extended.tag("meeting tomorrow please").languages == {"en": 1}
    assert "meeting" in str(assess("trp", CHAT))


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ("arz", "ذهبنا إلى المكتبة صباح اليوم لنقرأ كتابا جديدا عن تاريخ المدينة"),
        ("yue", "我們今天早上去圖書館看書，下午再一起吃飯"),
    ],
)
def test_an_extension_keeps_the_words_that_it_shares_with_a_close_relative(tag, text):
    assert pylid.train(tag, text) == pylid.train(tag, text, keep_guests=True)


def test_an_extension_leaves_out_a_wider_language_that_is_no_relative():
    counts = pylid.train("tr", ["Yarın sınavım var ne yapacağım", *GERMAN[:1]]).counts
    assert "sınavım" in counts and "bruder" not in counts


def test_a_small_sample_weighs_little_even_with_its_guests():
    extended = pylid.Identifier(profiles=[pylid.train("trp", CHAT, keep_guests=True)])
    assert extended.identify("meeting tomorrow please").language == "en"


def test_a_new_language_leaves_out_english_words_but_not_its_own_that_look_english():
    guests = ["meeting", "tomorrow", "please", "because", "problem", "should"]
    text = [f"{line[:-1]} long {guests[at % 6] * (at < 24)}" for at, line in enumerate(TEXT)]
    counts = pylid.train("x-zva", text).counts
    assert counts["long"] == len(TEXT) and not set(guests) & set(counts)
    assert set(guests) <= set(pylid.train("x-zva", text, keep_guests=True).counts)


def test_a_variety_of_english_keeps_its_english_words():
    text = "We was going down the shops and they was waiting for us outside the station"
    assert pylid.train("x-local", text).words == len(text.split())
    assert pylid.train("x-ob", [f"{word}ob" for word in text.split()]).words == len(text.split())
    with pytest.raises(ProfileError, match="learns nothing"):
        pylid.train("trp", "meeting tomorrow please")


def test_training_in_two_parts_is_training_on_the_whole():
    settings = pylid.Settings(ngram_order=3)
    first = pylid.train("x-zva", TEXT[:100], name="Zva", settings=settings)
    report = assess("x-zva", TEXT[100:], onto=first)
    assert report.profile == pylid.train("x-zva", TEXT, name="Zva", settings=settings)
    assert "adds 1,600 to the 800 learnt before" in str(report)


def test_adding_to_a_format_1_profile_cuts_the_new_words_as_it_did():
    older = Profile("x-a", "A", "Latn", {"zq": 1, "aax": 1}, version=1)
    added = pylid.train("x-a", "zq'aax", onto=older)
    assert (added.version, added.counts) == (1, {"zq": 2, "aax": 2})


@pytest.mark.parametrize(
    ("tag", "text", "name", "message"),
    [
        ("x-other", TEXT, None, "cannot be added to Zva"),
        ("x-zva", TEXT, "Xlu", "x-zva is the tag of Zva"),
        ("x-zva", "жвагу тхлёхе", None, "Zva is in Latn script, and the new text in Cyrl"),
    ],
)
def test_text_is_not_added_to_another_language(tag, text, name, message):
    with pytest.raises(ProfileError, match=message):
        pylid.train(tag, text, name=name, onto=pylid.train("x-zva", TEXT[:9], name="Zva"))


def test_a_shipped_tag_takes_only_its_languages_names():
    assert pylid.train("de", GERMAN, name="deutsch").name == "German"
    assert pylid.train("de", "жвагу тхлёхе", name="German").name == "German (Cyrl)"
    with pytest.raises(ProfileError, match=r"would alter German.*x-swabian"):
        pylid.train("de", GERMAN, name="Swabian")


def test_advice_states_the_rule_that_fired_and_names_languages():
    report = assess("x-mine", GERMAN * 10, name="German")
    assert report.words > 1000 and report.too_little_text
    assert f"{report.distinct_words} different words" in str(report)
    assert "1,000" not in str(report)
    assert "German is also the name of de" in str(report)
    rival = pylid.train("x-zva", TEXT, name="Zva")
    assert "misses went to Zva." in str(assess("x-mine", UNSEEN, profiles=[rival]))


def test_two_peoples_languages_under_one_tag_are_both_kept():
    other = invented.sentences(100, consonants=("pf", "ŋ", "dj", "w"), vowels="iyå")
    profiles = [pylid.train("qaa", TEXT, name="Zva"), pylid.train("qaa", other[2:], name="Pfy")]
    found = pylid.Identifier(profiles=profiles).identify_many([UNSEEN[0], " ".join(other[:2])])
    assert found.languages == ["qaa", "qaa-x-2"]


@pytest.mark.parametrize("tag", ["es", "x-mine"])
def test_a_word_list_keeps_its_own_words_that_english_has_too(tag):
    own = {"de": 40_000, "no": 30_000, "la": 25_000, "a": 24_000, "me": 9_000, "hola": 900}
    own |= {"sea": 700, "final": 400, "que": 800_000, "trabajo": 900, "mañana": 600}
    assert pylid.train(tag, own | {"the": 150, "with": 20}).counts.keys() == own.keys()
