import gzip
import io
import random
import re
from pathlib import Path

import pytest

from pylid.files import (
    FileError,
    ReadOptions,
    archives,
    open_documents,
    open_files,
    open_source,
    streams,
)
from tests.files.samples import (
    CHAT,
    ENGLISH,
    FRENCH,
    GERMAN,
    SURVEY,
    SURVEY_CSV,
    TEXTS,
    Pipe,
    document,
    fixture,
    opened,
    paragraph,
    texts,
    workbook,
    zipped,
)

ARCHIVES = {
    "a.xlsx": workbook(Data=SURVEY),
    "a.docx": document(paragraph(GERMAN) * 9),
    "a.zip": zipped({"_chat.txt": CHAT}),
    "essays.zip": zipped({"essay.txt": GERMAN * 9}),
}


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (None, [(1, "one"), (2, " two"), (5, "three")]),
        ("paragraph", [(1, "one\n two"), (5, "three")]),
        ("whole", [(1, "one\n two\n\n \nthree")]),
    ],
)
def test_plain_text_by_line_by_paragraph_or_whole(unit, expected):
    source = opened("one\n two\n\n \nthree\n", "a.txt", unit=unit)
    assert [(record.line, record.text) for record in source] == expected


def test_a_document_gives_what_a_reader_sees():
    box = f"<w:txbxContent>{paragraph('box')}</w:txbxContent>"
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Gu</w:t></w:r>"
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>ten</w:t><w:tab/><w:t>Tag</w:t></w:r></w:ins></w:p><w:p/>"
        f"<w:tbl><w:tr><w:tc>{paragraph('cell')}</w:tc></w:tr></w:tbl>"
        f"<w:p><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:p>"
    )
    assert texts(document(body), "a.docx") == ["Guten\tTag", "cell", "box"]
    assert texts(document(body), "a.docx", unit="whole") == ["Guten\tTag\n\ncell\nbox"]


def test_hidden_text_and_prompts_are_not_read():
    assert texts(fixture("hidden_ptab.docx"), "a.docx") == ["Guten\tMorgen", "Visible ", "kept"]
    body = (
        '<w:p><w:pPr><w:pStyle w:val="Key"/></w:pPr><w:r><w:t>key</w:t></w:r></w:p>'
        '<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr><w:r><w:rPr><w:vanish w:val="0"/></w:rPr>'
        '<w:t>seen</w:t></w:r><w:r><w:rPr><w:rStyle w:val="Key"/></w:rPr><w:t>key</w:t></w:r></w:p>'
    )
    style = '<w:style w:styleId="Key"><w:rPr><w:vanish/></w:rPr></w:style>'
    assert texts(document(body, style), "a.docx") == ["seen"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"%PDF-1.7\n1 0 obj", "damaged"),
        ("a.pdf", b"<html>Not found</html>", "not a real .pdf"),
        ("a.parquet", b"PAR1\x15\x04", "damaged"),
        ("a.srt", ENGLISH, "no subtitles"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "image"),
        ("a.xls", bytes.fromhex("d0cf11e0a1b11ae1"), "old or password-protected"),
        ("a.gz", gzip.compress(b"text")[:-5], "damaged"),
        ("a.zst", b"\x28\xb5\x2f\xfd", "not with gzip"),
        ("a.tar.gz", gzip.compress(b"text"), "tar archive"),
        ("a.bin", random.Random(0).randbytes(4000), "binary"),
        ("a.xlsx", b"", "empty"),
        ("a.csv", b"", "is empty"),
        ("a.txt", b"\xef\xbb\xbf", "is empty"),
        ("a.docx", b"only text", "not a real .docx"),
        ("a.zip", b"", "empty"),
        ("a.xlsx", ARCHIVES["a.xlsx"][:900], "damaged"),
        ("a.docx", document("<w:p>"), "damaged"),
        ("a.zip", zipped({"photo.jpg": ""}), "no file that pylid reads"),
        ("a.odt", zipped({"mimetype": ""}), "OpenDocument"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_the_cause(name, content, cause):
    with pytest.raises(FileError, match=f"^{re.escape(name)}: .*{cause}"):
        texts(content, name)


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_past_the_limit_is_refused(name, monkeypatch):
    monkeypatch.setattr(streams, "MAX_UNPACKED_BYTES", 200)
    with pytest.raises(FileError, match="unpacks to more than the limit"):
        opened(ARCHIVES[name], name)


@pytest.mark.parametrize("name", ARCHIVES)
def test_damage_to_an_archive_never_escapes_as_another_error(name):
    rng, refused = random.Random(0), 0
    for _ in range(60):
        data = bytearray(ARCHIVES[name])
        data[rng.randrange(4, len(data))] ^= rng.randrange(1, 256)
        try:
            texts(bytes(data), name)
        except FileError:
            refused += 1
    assert refused > 10


@pytest.mark.parametrize(
    ("name", "row"), [("a.txt", ENGLISH), ("a.csv", f"1,{ENGLISH}"), ("a.jsonl", '{"text": "hi"}')]
)
def test_the_first_record_comes_before_the_file_is_read(name, row):
    stream = Pipe(f"{row}\n".encode() * 300_000)
    next(iter(open_source(stream, name=name)))
    assert stream.tell() < 1 << 20


def test_a_folder_gives_whole_documents_and_passes_over_the_rest(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "a.txt").write_text(f"{GERMAN}\n\n{GERMAN}\n", "cp1252")
    (tmp_path / "class/b.docx").write_bytes(document(paragraph(ENGLISH) + paragraph(FRENCH)))
    for name in (".hidden.txt", "~$b.docx", "scan.png", "z.docx"):
        (tmp_path / name).write_bytes(b"\0")
    source = open_files([str(tmp_path)])
    first, second, damaged = source
    assert (first.text, second.text) == (f"{GERMAN}\n\n{GERMAN}", f"{ENGLISH}\n{FRENCH}")
    assert (damaged.file, bool(damaged.problem)) == (str(tmp_path / "z.docx"), True)
    assert "scan.png" in source.notes[0].message


def test_a_folder_a_zip_and_named_streams_are_read_alike(tmp_path):
    files = {
        "a.txt": GERMAN.encode(),
        "b/broken.pdf": b"%PDF-1.4",
        "b/é.html": f"<p>{FRENCH}".encode(),
        "c.txt.gz": gzip.compress(ENGLISH.encode()),
        "d.docx": document(paragraph(GERMAN)),
        "__MACOSX/a.txt": b"\0",
        "photo.jpg": b"",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for source in (
        open_files([str(tmp_path)]),
        open_source(Pipe(zipped(files))),
        open_documents([(name, io.BytesIO(content)) for name, content in files.items()]),
    ):
        records = list(source)
        assert (source.kind, source.columns) == ("documents", ["file", "opening"])
        assert [record.text for record in records] == [GERMAN, "", FRENCH, ENGLISH, GERMAN]
        assert all(Path(r.file).match(name) for r, name in zip(records, files, strict=False))
        assert "damaged" in records[1].problem
        assert "photo.jpg" in source.notes[0].message


def test_a_zip_is_opened_inside_a_folder_but_not_inside_a_zip():
    inner = zipped({"a.txt": GERMAN, "b.zip": zipped({"c.txt": FRENCH})})
    first, second = open_documents([("class.zip", io.BytesIO(inner))])
    assert (first.cells, first.text) == (["class.zip/a.txt", GERMAN], GERMAN)
    assert (second.file, "inside an archive" in second.problem) == ("class.zip/b.zip", True)


def test_an_export_with_documents_attached_stays_a_chat():
    source = opened(zipped({"_chat.txt": CHAT, "notes.txt": FRENCH, "a.pdf": "%PDF-"}), "a.zip")
    assert (source.kind, source.columns) == ("whatsapp", ["time", "sender", "text"])


def test_an_encrypted_member_is_named_and_the_rest_are_read():
    data = bytearray(zipped({"a.txt": GERMAN, "b.txt": FRENCH}))
    data[data.index(b"PK\x01\x02") + 8] |= 1  # the first member's flag in the index
    locked, other = opened(bytes(data), "a.zip")
    assert (locked.file, "password" in locked.problem, other.text) == ("a.txt", True, FRENCH)


def test_a_zip_of_too_many_files_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_DOCUMENTS", 1)
    with pytest.raises(FileError, match="limit of 1 files"):
        opened(zipped({"a.txt": GERMAN, "b.txt": FRENCH}), "a.zip")


def test_tables_with_different_columns_are_joined_by_name(tmp_path):
    a, b = tmp_path / "a.csv", tmp_path / "b.csv"
    a.write_text(SURVEY_CSV, "utf-8")
    b.write_text(f"comment,file,id\n{ENGLISH},x,9\n", "utf-8")
    source = open_files([str(a), str(b)])
    records = list(source)
    assert source.columns == ["source_file", "id", "comment", "score", "file"]
    assert [record.text for record in records] == [*TEXTS, ENGLISH]
    assert records[-1].cells == [str(b), "9", ENGLISH, None, "x"]


def test_pseudonyms_hide_the_names_of_chat_files(tmp_path):
    (tmp_path / "WhatsApp Chat with Alice.txt").write_text(CHAT, "utf-8")
    assert "Alice" not in repr(list(open_files([str(tmp_path)], ReadOptions(pseudonyms=True))))
