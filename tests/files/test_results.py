import csv
import io
import json
import os

import openpyxl
import pytest

import pylid
from pylid.files import (
    FileError,
    Summary,
    atomic_write,
    from_texts,
    identify_records,
    labelling,
    tag_records,
    write_results,
    xlsx,
)
from tests.files.samples import (
    CHAT,
    ENGLISH,
    FRENCH,
    GERMAN,
    SURVEY,
    SURVEY_CSV,
    TEXTS,
    opened,
    texts,
    workbook,
)

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1+1", "\t=1+1"]
AWKWARD = 'a "b"\tc,\nd \x1b[31m \x9b \u2028 \u202e _x0041_ 😀 '


def labelled(source, tagged=False):
    label = tag_records if tagged else identify_records
    return [item for batch in label(source, pylid.Identifier()) for item in batch]


def written(source, format, tagged=False, results=None):
    stream = io.BytesIO()
    write_results(stream, format, source, results or labelled(source, tagged), tagged)
    return stream.getvalue()


def csv_rows(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def sheet_of(data):
    return openpyxl.load_workbook(io.BytesIO(data)).active


def json_rows(data):
    return [json.loads(line) for line in data.decode().splitlines()]


def test_a_table_comes_back_whole_with_two_more_columns():
    rows = csv_rows(written(opened(SURVEY_CSV + "4,,1\n", "a.csv"), "csv"))
    assert [row[:3] for row in rows] == [*([*map(str, row)] for row in SURVEY), ["4", "", "1"]]
    assert [row[3] for row in rows] == ["language", "de", "en", "fr", "und"]
    assert float(rows[1][4]) == pytest.approx(pylid.identify(GERMAN).confidence, abs=1e-4)


def test_csv_keeps_its_separator_and_tells_excel_that_it_is_utf8():
    data = written(opened(f"id;text\n1;{GERMAN}", "a.csv"), "csv")
    assert data.startswith("\ufeffid;text;language;confidence\n".encode())


def test_columns_named_like_the_results_are_not_overwritten():
    table = f"text,Language,confidence,body\nmine,xx,high,{ENGLISH}"
    header, row = csv_rows(written(opened(table, "a.csv", column="body"), "tsv"), "\t")
    assert header[4:] == ["detected_language", "detected_confidence"]
    assert row[:5] == ["mine", "xx", "high", ENGLISH, "en"]
    [record] = json_rows(written(opened(table, "a.csv", column="body"), "jsonl"))
    assert (record["text"], record["language"], record["Language"]) == (ENGLISH, "en", "xx")
    assert (record["original_text"], record["original_confidence"]) == ("mine", "high")


def test_formulas_stay_text_and_numbers_stay_numbers():
    table = "=head,text\n" + "".join(f"{cell},hi\n" for cell in [*FORMULAS, "-5", "007", "2.5"])
    column = [row[0] for row in csv_rows(written(opened(table, "a.csv"), "csv"))]
    assert column == [*(f"'{cell}" for cell in ["=head", *FORMULAS]), "-5", "007", "2.5"]
    cells = sheet_of(written(opened(table, "a.csv"), "xlsx"))["A"]
    assert [cell.value for cell in cells] == ["=head", *FORMULAS, -5, "007", 2.5]
    assert "f" not in {cell.data_type for cell in cells}


def test_a_workbook_comes_back_with_its_types():
    rows = [*SURVEY, ["12", ENGLISH, True]]
    sheet = sheet_of(written(opened(workbook(A=rows), "a.xlsx"), "xlsx"))
    assert [list(row[:3]) for row in sheet.values] == rows


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "jsonl"])
def test_awkward_text_survives_each_format(format):
    data = written(from_texts([AWKWARD, ENGLISH]), format)
    assert texts(data, f"a.{format}") == [AWKWARD, ENGLISH]


def test_json_lines_keep_every_field_and_hold_no_raw_controls():
    lines = [{"text": AWKWARD + "\ud800", "tags": ["a"]}, {"text": ENGLISH, "n": None}]
    data = written(opened("\n".join(map(json.dumps, lines)), "a.jsonl"), "jsonl")
    assert all(
        line.items() <= row.items() for line, row in zip(lines, json_rows(data), strict=True)
    )
    assert data.decode().replace("\n", "").isprintable()


def test_broken_rows_keep_their_cells_and_are_marked():
    table = SURVEY_CSV + "4,too,many,cells\n"
    assert csv_rows(written(opened(table, "a.csv"), "csv"))[-1] == [
        *("4", "too", "many", "error", "", "cells")
    ]
    last = json_rows(written(opened(table, "a.csv"), "jsonl"))[-1]
    assert (last["language"], last["column_4"], last["error"][:6]) == ("und", "cells", "line 5")
    summary = Summary()
    summary.add(labelled(opened(table, "a.csv")))
    assert (summary.total, summary.broken, summary.shares()[0]) == (4, 1, ("de", 1, 1 / 3))


def test_what_a_sheet_cannot_hold_is_refused_not_cut(monkeypatch):
    with pytest.raises(FileError, match="32,767 characters"):
        written(from_texts(["word " * 7000]), "xlsx")
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    with pytest.raises(FileError, match="3 rows at most"):
        written(from_texts(TEXTS), "xlsx")


def test_a_chat_is_one_conversation_and_other_files_are_batched(monkeypatch):
    monkeypatch.setattr(labelling, "BATCH_CHARACTERS", 1)
    assert len(list(tag_records(opened(CHAT, "a.txt"), pylid.Identifier()))) == 1
    assert len(list(tag_records(from_texts(TEXTS), pylid.Identifier()))) == 3


def test_rows_of_a_table_are_tagged_alone_unless_they_are_a_conversation():
    rows = [FRENCH, FRENCH, "table", "pain"]

    def tokens(**how):
        source = opened("\n".join(["text", *rows]), "a.csv")
        return [list(item.tokens) for item in next(tag_records(source, pylid.Identifier(), **how))]

    assert tokens() == [pylid.tag(row).tokens for row in rows]
    assert tokens(conversation=True) == [tagging.tokens for tagging in pylid.tag_many(rows)]


@pytest.mark.parametrize(
    "text", [f"{GERMAN} 😀 {ENGLISH}", "Good morning everyone (доброе утро) see you", "", "12 !"]
)
def test_tagged_results_agree_with_the_tagger(text):
    identifier = pylid.Identifier(["en", "de"])
    [results] = tag_records(from_texts([text]), identifier)
    [record] = json_rows(written(from_texts([]), "jsonl", True, results))
    tagging = identifier.tag(text)
    assert tagging.to_dict().items() <= record.items()
    *_, shares, mixing_index, _ = csv_rows(written(from_texts([]), "csv", True, results))[1]
    assert shares == ", ".join(f"{tag} {share:.2f}" for tag, share in tagging.languages.items())
    assert float(mixing_index) == round(tagging.mixing_index, 1)


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ValueError])
def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    path = tmp_path / "out.csv"
    path.write_bytes(b"old")
    with pytest.raises(failure), atomic_write(path) as stream:
        stream.write(b"new")
        raise failure
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and links")
def test_replacing_a_file_keeps_its_privacy_and_its_links(tmp_path):
    path, link = tmp_path / "out.csv", tmp_path / "link.csv"
    path.touch(0o600)
    link.symlink_to(path)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)
