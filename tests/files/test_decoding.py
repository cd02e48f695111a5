import io
import random

import pytest

from pylid.files import FileError, decoding, open_source, read_lines
from tests.files.samples import ENGLISH, GERMAN, Pipe, fixture, opened, texts

RUSSIAN = "Спасибо за прекрасный вечер, всё было очень вкусно"
JAPANESE = "今日はとても良い天気ですね。公園へ散歩に行きましょう。"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends_give_the_same_text(encoding, end):
    lines = [GERMAN, ENGLISH, GERMAN]
    assert texts(end.join(lines).encode(encoding), "a.txt") == lines


@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GERMAN, "utf-8"),
        (GERMAN, "cp1252"),
        (RUSSIAN, "cp1251"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "iso2022_jp"),
    ],
)
def test_a_long_file_that_is_ascii_at_first(stream, text, encoding):
    lines = [ENGLISH] * 20_000 + [text, ENGLISH] * 1_000
    source = open_source(stream("\n".join(lines).encode(encoding)))
    assert [record.text for record in source] == lines
    assert bool(source.notes) == (encoding != "utf-8")


@pytest.mark.parametrize(
    "name", ["euro_cp1252.csv", "late_euro_cp1252.csv", "cafe_cp1252.csv", "strasse_cp1252.txt"]
)
def test_windows_1252_is_read_as_such(name):
    assert (
        list(read_lines(io.BytesIO(fixture(name)))) == fixture(name).decode("cp1252").splitlines()
    )


def test_signs_that_come_late_in_a_legacy_file_are_not_control_characters():
    lines = [GERMAN] * 6_000 + ["„5 €“ – it’s"]
    assert texts("\n".join(lines).encode("cp1252"), "a.txt") == lines


def test_utf16_without_a_mark_may_hold_only_ascii():
    assert texts(f"{ENGLISH}\n{ENGLISH}".encode("utf-16-le"), "a.txt") == [ENGLISH] * 2


def test_a_nul_does_not_settle_the_encoding():
    lines = [ENGLISH + "\0"] + [ENGLISH] * 20_000 + [GERMAN]
    assert texts("\n".join(lines), "a.txt") == lines


def test_the_encoding_can_be_overruled():
    assert texts("é".encode("cp1252"), "a.txt", encoding="cp1251") == ["й"]
    assert texts("é".encode("utf-8-sig"), "a.txt", encoding="utf-8") == ["é"]


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_named(encoding):
    with pytest.raises(FileError, match=f'a.txt: unknown encoding "{encoding}"'):
        opened("text", "a.txt", encoding=encoding)


def test_bad_bytes_deep_in_a_file_spoil_one_line():
    data = f"{GERMAN}\n".encode() * 5000 + b"bad \xff\n" + "a true \ufffd\n".encode()
    *_, bad, last = opened(data, "a.txt")
    assert (bad.line, bad.text) == (5001, "bad \ufffd")
    assert "not utf-8" in bad.problem
    assert last.problem is None
    with pytest.raises(FileError, match=r"a\.txt: line 5001"):
        list(read_lines(io.BytesIO(data), name="a.txt"))


@pytest.mark.parametrize("seed", range(20))
def test_lines_do_not_depend_on_where_blocks_end(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(decoding, "BLOCK_SIZE", rng.randint(1, 9))
    text = "".join(
        rng.choices(["a", "é", "😀", "\u2028", "\n", "\r", "\r\n"], k=rng.randint(1, 99))
    )
    encoding = rng.choice(["utf-8", "utf-16"])
    expected = [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]
    assert list(read_lines(io.BytesIO(text.encode(encoding)), encoding)) == expected


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_TEXT_LENGTH", 100)
    with pytest.raises(FileError, match="limit of 100 characters"):
        texts("a" * 101, "a.txt")
