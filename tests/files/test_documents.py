import bz2
import gzip
import lzma

import pytest

from pylid.files import FileError, open_source, streams
from tests.files.samples import (
    ENGLISH,
    FRENCH,
    GERMAN,
    SURVEY,
    SURVEY_CSV,
    TEXTS,
    Pipe,
    json_rows,
    opened,
    pdf,
    texts,
    workbook,
    written,
)

SUBTITLES = {
    "a.srt": (
        f"1\n00:00:01,000 --> 00:00:02,500\n<i>{GERMAN}</i>\n\n"
        "2\n01:00:03,000 --> 01:00:04,000\n{\\an8}fish & chips\nplease\n"
    ),
    "a.vtt": (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\n"
        f"intro\n00:01.000 --> 00:02.500 align:start\n<v Anna>{GERMAN}\n\nNOTE a remark\n\n"
        "second\n01:00:03.000 --> 01:00:04.000\nfish &amp; <01:00:03.500><c.x>chips</c>\nplease\n"
    ),
    "a.ass": (
        "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
        f"Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{{\\i1}}{GERMAN}\n"
        "Comment: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,a remark\n"
        "Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\p1}m 0 0 l 100 0\n"
        "Dialogue: 0,1:00:03.00,1:00:04.00,Default,,0,0,0,,fish & chips\\Nplease\n"
    ),
}


def test_a_pdf_is_read_whole_or_by_page():
    data = pdf(GERMAN, "", FRENCH)
    assert texts(data, "a.pdf") == [f"{GERMAN}\n\n\n{FRENCH}"]
    source = opened(data, "a.pdf", unit="page")
    rows = json_rows(written(source, "jsonl"))
    assert [(row["page"], row["language"]) for row in rows] == [(1, "de"), (2, "und"), (3, "fr")]
    assert "text is missing from 1 of its 3 pages" in source.notes[0].message


def test_a_scan_and_a_locked_pdf_say_what_they_are():
    with pytest.raises(FileError, match=r"a\.pdf: has no text, as with a scan"):
        opened(pdf("", ""), "a.pdf")
    for font in ("/Type0/DescendantFonts[<</Subtype/CIDFontType0>>]", "/Type1"):
        with pytest.raises(FileError, match="fonts that do not say"):
            opened(pdf("glyphs", font=f"/Subtype{font}/Encoding/Identity-H"), "a.pdf")
    with pytest.raises(FileError, match=r"a\.pdf: is encrypted"):
        opened(pdf(GERMAN, password="secret"), "a.pdf")
    assert texts(pdf(GERMAN, password=""), "a.pdf") == [GERMAN]


@pytest.mark.parametrize("name", ["a.html", "standard input"])
def test_a_web_page_gives_its_visible_text(name):
    page = (
        "<!DOCTYPE html><title>tab</title><style>p {}</style><script>let a = '<p>'</script>"
        "<h1>Gr&uuml;&szlig;e\n aus <b>K</b>öln</h1><!-- remark --><p hidden>secret<p>one<br>two"
        '<div style="color: red; DISPLAY: none"><p>secret</div><noscript>turn it on</noscript>'
        "<table><td>left<td>right</table><template><p>later</template><img alt=picture>end"
    )
    seen = ["Grüße aus Köln", "one two", "left", "right", "end"]
    assert texts(page, name, unit="paragraph") == seen
    assert texts(page, name) == ["\n".join(seen)]


def test_a_web_page_is_read_in_the_encoding_that_it_declares():
    assert texts('<meta charset="windows-1251"><p>да'.encode("cp1251"), "a.htm") == ["да"]


@pytest.mark.parametrize("name", SUBTITLES)
def test_subtitles_give_what_is_said_and_when(name):
    for called in (name, "standard input"):
        assert [record.cells for record in opened(SUBTITLES[name], called)] == [
            ("00:00:01.000", "00:00:02.500", GERMAN),
            ("01:00:03.000", "01:00:04.000", "fish & chips\nplease"),
        ]
    assert texts(SUBTITLES[name], name, unit="whole") == [f"{GERMAN}\nfish & chips\nplease"]


@pytest.mark.parametrize("library", [gzip, bz2, lzma])
def test_any_format_may_be_compressed_and_piped(library):
    for data in (SURVEY_CSV.encode("utf-16"), workbook(Data=SURVEY)):
        joined = library.compress(data[:99]) + library.compress(data[99:])
        assert [record.text for record in open_source(Pipe(joined))] == TEXTS
    with pytest.raises(FileError, match="damaged or incomplete"):
        texts(library.compress(f"{ENGLISH}\n".encode() * 9_000)[:-9], "a.txt")


def test_a_compressed_file_streams_without_limit_unless_it_is_all_kept(monkeypatch):
    monkeypatch.setattr(streams, "MAX_UNPACKED_BYTES", 100)
    data = gzip.compress("\n".join(TEXTS).encode())
    assert texts(data, "a.gz") == TEXTS
    with pytest.raises(FileError, match="more than the limit"):
        texts(data, "a.gz", limited=True)
