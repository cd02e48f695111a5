import json
import random
from pathlib import Path

import pytest

import pylid
from tests.files.samples import ENGLISH, GERMAN


def invented_sentences(count):
    rng = random.Random(0)
    syllables = [consonant + vowel for consonant in ("zq", "vr", "xl", "qw") for vowel in "aou"]
    words = ["".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(150)]
    return [" ".join(rng.choices(words, k=8)) for _ in range(count)]


@pytest.fixture
def gold():
    pairs = [(w, "de") for w in GERMAN.replace(",", "").split()] + [
        (w, "en") for w in ENGLISH.split()
    ]
    sentences = ("".join(f"{w}\t{tag}\n" for w, tag in pairs[n : n + 9]) for n in range(10))
    Path("gold.tsv").write_text("\n".join(sentences), "utf-8")
    return "gold.tsv"


def test_a_trained_profile_serves_every_command(run):
    *known, unseen = invented_sentences(60)
    Path("pairs.tsv").write_text("".join(f'"{sentence}\t{ENGLISH}\n' for sentence in known))
    result = run("train", "x-mine", "pairs.tsv", "--column", "1", "--name", "Mine")
    assert result.status == 0
    assert "held-back" in result.out
    assert pylid.profile.PRIVACY_NOTICE in result.out
    assert sum(pylid.Profile.load("x-mine.pylid").counts.values()) == 59 * 8
    for command in (["identify"], ["identify", "-m", "aitchison"], ["tag"], ["explain"]):
        [record] = run(*command, unseen, "-p", "x-mine.pylid", "--format", "jsonl").records
        assert record["language"] == "x-mine"
    assert "Mine" in run("languages", "x-mine", "-p", "x-mine.pylid").out


def test_training_again_adds_and_replacing_says_what_is_forgotten(run):
    text = "\n".join(invented_sentences(10)).encode()
    run("train", "x-mine", "-", "--name", "Mine", "--ngram-order", "3", stdin=text)
    assert "adds 80 to the 80" in run("train", "x-mine", "-", stdin=text).out
    profile = pylid.Profile.load("x-mine.pylid")
    assert (profile.name, profile.words, profile.ngram_order) == ("Mine", 160, 3)

    assert "cannot be added" in run("train", "x-other", "-", "-o", "x-mine.pylid", stdin=text).err
    assert "tag of Mine" in run("train", "x-mine", "-", "--name", "Yours", stdin=text).err
    assert pylid.Profile.load("x-mine.pylid") == profile

    assert "forget the 160 words" in run("train", "x-mine", "-", "--replace", stdin=text).err
    assert pylid.Profile.load("x-mine.pylid").words == 80


def test_training_does_not_write_over_what_is_not_a_profile(run):
    Path("notes.pylid").write_text("my notes")
    assert "--replace" in run("train", "x-mine", "-", "-o", "notes.pylid", stdin=b"zqa").err
    assert Path("notes.pylid").read_text() == "my notes"


def test_training_on_labelled_words_learns_those_of_the_tag_and_no_label(run):
    Path("chat.conll").write_text("# text = zqavro xlu vrvr\nzqavro\tqaa\nxlu\tqaa\nvrvr\tde\n\n")
    run("train", "qaa", "chat.conll", "--keep-guests")
    assert pylid.Profile.load("qaa.pylid").counts == {"zqavro": 1, "xlu": 1}
    run("train", "qab", "chat.conll", "--keep-guests")
    assert not {"qaa", "de", "text"} & set(pylid.Profile.load("qab.pylid").counts)


def test_a_name_in_place_of_the_tag_gets_the_command_to_type(run):
    assert "pylid train x-zolvish --name Zolvish FILE" in run("train", "Zolvish", "-").err
    assert "did you mean 'de'" in run("train", "German", "-").err


def test_training_from_word_counts(run):
    Path("words.tsv").write_text("zqavro\t1,200\nxluqwa\t3.0\n")
    assert run("train", "x-mine", "words.tsv", "--counts", "2").status == 0
    assert pylid.Profile.load("x-mine.pylid").counts == {"zqavro": 1200, "xluqwa": 3}


@pytest.mark.parametrize(("size", "place", "more"), [(3, 3, 0), (60, 0, 0), (60, 60, 500)])
def test_a_total_under_any_name_is_no_word(run, size, place, more):
    words = dict.fromkeys(" ".join(invented_sentences(40)).lower().replace(".", "").split())
    counts = dict(zip(words, range(size, 0, -1), strict=False))
    rows = [f"{word},{count}" for word, count in counts.items()]
    rows.insert(place, f"Jumlah,{sum(counts.values()) + more}")
    Path("words.csv").write_text("\n".join(["word,count", *rows]))
    result = run("train", "x-mine", "words.csv", "--counts", "count", "--keep-guests")
    assert '"Jumlah" is taken for a total' in result.err
    assert pylid.Profile.load("x-mine.pylid").counts == counts


def test_evaluate_prints_what_the_python_call_finds(run, gold):
    scores = pylid.evaluate(gold)
    assert run("evaluate", gold).out == f"{scores}\n"
    assert json.loads(run("evaluate", gold, "--format", "json").out)["mcc"] == scores.mcc


def test_evaluate_reads_what_tag_wrote(run):
    run("tag", f"{GERMAN} {ENGLISH}", "-l", "de,en", "-o", "out.conll")
    assert json.loads(run("evaluate", "out.conll", "--format", "json").out)["accuracy"] == 1


def test_tag_loads_what_tune_saved(run, gold):
    assert run("tune", gold, "--output", "tuned.json").status == 0
    tagging = pylid.Identifier(["de", "en"], settings=pylid.Settings.load("tuned.json")).tag(
        "in so"
    )
    result = run("tag", "in so", "-l", "de,en", "--settings", "tuned.json", "--format", "jsonl")
    assert [token["confidence"] for token in result.records[0]["tokens"]] == [
        token.confidence for token in tagging.tokens
    ]


def test_languages_are_listed_and_searched(run):
    assert len(run("languages", "--format", "jsonl").records) == len(pylid.languages())
    assert [r["tag"] for r in run("languages", "KOKBOROK", "--format", "jsonl").records] == [
        "trp",
        "trp-Beng",
    ]


def test_languages_are_found_by_other_names_and_say_what_they_rest_on(run):
    [kokborok] = (language for language in pylid.languages() if language.tag == "trp")
    heading, row, *_ = run("languages", kokborok.other_names[0].upper()).out.splitlines()
    assert "tested" in heading and kokborok.source in row and kokborok.other_names[0] in row
    assert run("languages", "deu", "--format", "jsonl").records[0]["tag"] == "de"
    assert "\nfr\t" in run("languages", "francais", "--format", "tsv").out
