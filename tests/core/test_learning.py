import gzip
import pickle
from pathlib import Path

import pytest

import pylid
from pylid.profile import ProfileError
from tests.benchmarks import mixed

FIXTURE = Path(__file__).parent / "fixtures" / "corrections-1.pylid"
PAIR = ["en", "trp"]


def labelled(text):
    return [tuple(item.split("/")) for item in text.split()]


def labels(text, corrections=(), languages=PAIR):
    tagging = pylid.Identifier(languages, corrections).tag(text)
    return " ".join(token.language for token in tagging.tokens)


def test_one_correction_changes_the_words_other_occurrences_and_nothing_else():
    corrections = pylid.learn([labelled("ang/unknown Office/trp thango/unknown")])
    assert labels("bo office o computer tongo") == "trp en trp en trp"
    assert labels("bo office o computer tongo", corrections) == "trp trp trp en trp"
    assert (corrections.words, corrections.languages, corrections.gain) == (1, ["trp"], None)


def test_a_corrected_word_is_no_longer_taken_for_a_mixed_one():
    corrections = pylid.learn([labelled("i-cancel/tl")])
    assert labels("i-cancel mo na", languages=["en", "tl"]) == "en tl tl"
    assert labels("i-cancel mo na", corrections, ["en", "tl"]) == "tl tl tl"


def test_a_bare_label_takes_the_script_of_its_words():
    assert pylid.learn([labelled("kya/hi hai/hi this/ENG")]).languages == ["hi-Latn", "en"]


def test_labels_teach_a_language_that_pylid_lacks():
    def secret(word):
        return f"zq{word[::-1]}uu"

    english = "we are going to the market today and they will come home late in the evening"
    words = english.split()
    sentences = [
        [(word, "en") for word in words[start : start + 4]]
        + [(secret(word), "x-secret") for word in words[start + 2 :]]
        for start in [*range(10)] * 3
    ]
    corrections = pylid.learn(sentences)
    assert corrections.gain.before < 0.5 < 0.95 < corrections.gain.after
    text = f"see you {secret('home')} {secret('market')} {secret('tomorrow')}"
    assert labels(text, corrections, None) == "en en x-secret x-secret x-secret"
    assert pylid.Identifier(profiles=corrections).identify(secret("late")).language == "x-secret"


def test_the_file_round_trips_and_an_identifier_keeps_it_through_pickling(tmp_path):
    corrections = pylid.learn([labelled("office/trp o/trp zqa/x-mine ,/other fine/en")])
    corrections.save(tmp_path / "mine.pylid")
    assert pylid.Corrections.load(tmp_path / "mine.pylid") == corrections
    assert corrections.transitions == {"trp": {"trp": 1, "x-mine": 1}, "x-mine": {"en": 1}}
    identifier = pickle.loads(pickle.dumps(pylid.Identifier(PAIR, [tmp_path / "mine.pylid"])))
    assert list(identifier.tag("bo office o").languages) == ["trp"]


def test_format_1_still_opens():
    corrections = pylid.Corrections.load(FIXTURE)
    assert corrections.lexicon["trp"] == {"office": 1, "o": 1}
    assert [profile.tag for profile in corrections.profiles] == ["x-mine"]
    assert labels("bo office o", [FIXTURE]) == "trp trp trp"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version": 1', b'"version": 2', "format 2 needs a newer pylid"),
        (b'"office": 1', b'"office": -1', "-1 is not a count"),
        (b'"lexicon": {', b'"lexicon": 3, "": {', "damaged"),
        (b'"transitions"', b'"moves"', "it has no 'transitions'"),
        (b"}", b"", "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_name(tmp_path, old, new, message):
    path = tmp_path / "bad.pylid"
    path.write_bytes(gzip.compress(gzip.decompress(FIXTURE.read_bytes()).replace(old, new, 1)))
    with pytest.raises(ProfileError, match=f"bad.pylid: .*{message}"):
        pylid.Identifier(profiles=[path])


@pytest.mark.parametrize(
    ("gold", "message"),
    [([("A whole text.", "en")], "whole texts"), ([labelled("a/unknown 42/en")], "no word has")],
)
def test_gold_with_nothing_to_learn_is_refused(gold, message):
    with pytest.raises(pylid.PylidError, match=message):
        pylid.learn(gold)


@pytest.mark.usefixtures("shared_data")
def test_learning_one_half_of_a_set_improves_the_other():
    corrections = pylid.learn(mixed.load("id-jv-en", "tuning").sentences)
    assert corrections.gain.after > corrections.gain.before + 0.01
    answers = mixed.load("id-jv-en").answers(pylid.Identifier(profiles=corrections), True, True)
    assert mixed.accuracy(answers) >= 0.94
