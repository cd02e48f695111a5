import gzip
import json
import os
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest

import pylid
from pylid.profile import (
    MAX_COUNT,
    MAX_PROFILE_BYTES,
    MAX_WORD_LENGTH,
    MAX_WORDS,
    Profile,
    ProfileError,
)

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.pylid"
DEMO = Profile("x-demo", "Demö", "Latn", {"zvaqu": 3, "thlöxe": 2, "gbaru": 0.5}, 4, 0.001)


def packed(rows=b"zvaqu\t3\n", **changes):
    header = json.loads(gzip.decompress(DEMO.to_bytes()).splitlines()[0]) | changes
    return gzip.compress(json.dumps(header).encode() + b"\n" + rows, 1)


def test_format_2_holds_apostrophes_and_digits():
    profile = Profile.load(FORMAT_1.with_name("format-2.pylid"))
    assert profile.has_whole_words
    assert profile.counts == {"k'aax": 2, "3andi": 1}


def test_format_1_still_opens_whole():
    assert Profile.load(FORMAT_1) == replace(DEMO, version=1)
    assert not Profile.from_bytes(Profile.load(FORMAT_1).to_bytes()).has_whole_words
    assert pylid.Identifier(profiles=[FORMAT_1]).identify("zvaqu thlöxe").language == "x-demo"


def test_a_profile_survives_saving_and_pickling(tmp_path):
    DEMO.save(tmp_path / "demo.pylid")
    assert Profile.load(tmp_path / "demo.pylid") == DEMO == pickle.loads(pickle.dumps(DEMO))


def test_equal_profiles_give_equal_bytes():
    one = pylid.train("x-demo", ["zvaqu gbaru", "thlöxe zvaqu"])
    other = pylid.train("x-demo", {"thlöxe": 1, "GBARU": 1, "zvaqu": 2})
    assert one.to_bytes() == other.to_bytes()
    assert one.to_bytes()[4:8] == bytes(4)  # gzip's time stamp


def test_a_failed_save_keeps_the_older_file(tmp_path, monkeypatch):
    path = tmp_path / "demo.pylid"
    path.write_bytes(b"older")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(pylid.PylidError, match=r"demo\.pylid.*space"):
        DEMO.save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"older"]


def test_the_largest_valid_profile_fits_the_size_limit():
    longest_row = 4 * MAX_WORD_LENGTH + len(f"\t{1.2345678901234567e-100}\n")
    assert len(str(MAX_COUNT)) < 23 and MAX_WORDS * longest_row + 10_000 < MAX_PROFILE_BYTES


REFUSED = {
    "empty": (lambda: b"", "empty"),
    "a PDF": (lambda: b"%PDF-1.7", "not a pylid profile"),
    "a pickle": (lambda: pickle.dumps(DEMO), "not a pylid profile"),
    "other gzip": (lambda: gzip.compress(b"[" * 5000), "not a pylid profile"),
    "corrections": (lambda: pylid.Corrections({}, {}).to_bytes(), "from labelled words"),
    "cut short": (lambda: DEMO.to_bytes()[:-9], "damaged"),
    "newer": (lambda: packed(b"\xff anything", version=3), "format 3 needs a newer pylid"),
    "endless version": (lambda: packed(version=10**4000), "format 1000"),
    "oversized": (lambda: bytes(MAX_PROFILE_BYTES + 1), "larger than the limit of 20 MB"),
    "a bomb": (lambda: packed(bytes(MAX_PROFILE_BYTES)), "unpacks past the limit of 20 MB"),
    "too many words": (lambda: packed(b"a\t1\n" * (MAX_WORDS + 1)), "limit of 100,000 words"),
    "no words": (lambda: packed(b""), "damaged"),
    "no count": (lambda: packed(b"zvaqu\t1\ngbaru\n"), "line 3"),
    "not a number": (lambda: packed(b"zvaqu\tnan\n"), "damaged"),
    "negative": (lambda: packed(b"zvaqu\t-1\n"), "damaged"),
    "two words": (lambda: packed(b"zva qu\t1\n"), "damaged"),
    "no tag": (lambda: packed(tag=None), "damaged"),
    "bad tag": (lambda: packed(tag="<img src=x>\n"), "damaged"),
    "bad name": (lambda: packed(name=["a"]), "damaged"),
    "bad script": (lambda: packed(script={}), "damaged"),
    "endless order": (lambda: packed(ngram_order=10**4000), "ngram_order"),
    "bad order": (lambda: packed(ngram_order=10**9), "ngram_order"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(kind, tmp_path):
    make, cause = REFUSED[kind]
    path = tmp_path / "mine.pylid"
    path.write_bytes(make())
    with pytest.raises(ProfileError, match=rf"mine\.pylid: .*{cause}") as refusal:
        Profile.load(path)
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < len(str(path)) + 300


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ProfileError, match=r"absent\.pylid: cannot be read"):
        Profile.load(tmp_path / "absent.pylid")


def test_a_changed_byte_never_gives_a_different_profile():
    data = DEMO.to_bytes()
    for place in range(len(data)):
        changed = bytearray(data)
        changed[place] ^= random.Random(place).randint(1, 255)
        try:
            assert Profile.from_bytes(bytes(changed)) == DEMO
        except ProfileError as error:
            assert str(error).startswith("profile: ")


@pytest.mark.parametrize("word", ["ПРИВЕТ", "ZVAQU", "😀", "\u200b", "\u0301", "aб"])
def test_a_profile_edited_to_hold_odd_words_still_works(word):
    profile = Profile.from_bytes(packed(f"zvaqu\t3\n{word}\t1\n".encode()))
    identifier = pylid.Identifier(profiles=[profile], shipped=False)
    for method in ("words", "aitchison"):
        assert identifier.identify("zvaqu", method=method).language == "x-demo"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("counts", [("1e15", "1e-300"), ("1", "5e-324"), ("5e-324", "5e-324")])
def test_counts_of_any_size_make_a_sound_model(counts):
    profile = Profile.from_bytes(packed("zvaqu\t{}\ngbaru\t{}\n".format(*counts).encode()))
    identifier = pylid.Identifier(["x-demo", "en"], [profile])
    for method in ("words", "aitchison"):
        assert identifier.identify("zvaqu zvaqu", method=method).language == "x-demo"


def test_half_an_emoji_in_a_name_can_be_printed():
    assert Profile.from_bytes(packed(name="Zva\ud83d")).name == "Zva\ufffd"
