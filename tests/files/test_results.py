import csv
import io
import json
import os
import random

import pytest

import pylid
from pylid.files import (
    FileError,
    Summary,
    atomic_write,
    batching,
    from_texts,
    tag_records,
)
from pylid.files.xlsx import writing
from tests.files.samples import (
    CHAT,
    ENGLISH,
    FRENCH,
    GERMAN,
    SURVEY,
    SURVEY_CSV,
    TEXTS,
    csv_rows,
    fixture,
    json_rows,
    labelled,
    opened,
    opened_fixture,
    sheet_of,
    texts,
    workbook,
    written,
)

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1+1", "\t=1+1"]
AWKWARD = 'a "b"\tc,\nd \x1b[31m \x9b \u2028 \u202e _x0041_ 😀 '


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


def test_what_cannot_run_gets_no_apostrophe():
    inert = ["-1,50 €", "+49 171 2345670", "+1 (555) 123-4567", "-$5", "-3 kg", "-", "--", "+5%"]
    live = ["-1 +cmd|' /C calc'!A0", "+1 SUM(A1)", "-1+1", "- 1 *A1", "+49-171-2345670", "@a"]
    rows = csv_rows(written(from_texts(inert + live), "csv"))[1:]
    assert [row[0] for row in rows] == inert + [f"'{cell}" for cell in live]


def test_a_german_table_comes_back_as_it_was_with_decimal_commas():
    rows = csv_rows(written(opened_fixture("euro_cp1252.csv"), "csv"), ";")
    before = fixture("euro_cp1252.csv").decode("cp1252").encode()
    assert [row[:5] for row in rows] == [row[:5] for row in csv_rows(before, ";")]
    assert all(row[-1][1] == "," for row in rows[1:])
    for cell in ("1.50", "1,234", "01.03.2025"):
        table = opened(f"n;text\n{cell};{ENGLISH}", "a.csv")
        assert csv_rows(written(table, "csv"), ";")[1][-1][1] == "."


def test_json_numbers_keep_their_digits():
    first, second = written(opened_fixture("numbers.jsonl"), "jsonl").decode().splitlines()
    assert '"amount": 12345678901234567.89, "big": 1e400, "language"' in first
    assert second.startswith('{"text": 2024, "language": "und"')
    assert csv_rows(written(opened_fixture("numbers.jsonl"), "csv"))[1][1:3] == [
        *("12345678901234567.89", "1e400")
    ]


def test_empty_answers_keep_their_rows_and_are_counted_apart():
    table = fixture("onecol.csv")
    for content in (table, table.replace(b'\n""', b"\n") + b"\n\n"):
        rows = csv_rows(written(opened(content, "a.csv"), "csv"))
        assert [row[:1] for row in rows] == csv_rows(table)
    summary = Summary()
    summary.add(labelled(from_texts([ENGLISH, "", " ", "12345"])))
    assert (summary.total, summary.empty, summary.counts) == (4, 2, {"en": 1, "und": 1})


@pytest.mark.parametrize("seed", range(30))
def test_every_generated_row_and_cell_of_a_table_comes_back(seed):
    rng = random.Random(seed)
    pieces = ["word", "é€", " ", ",", ";", "\t", '"', "\n", "|", "'", "1,50", "007", "\\"]
    separator, width = rng.choice(",;\t|"), rng.randint(1, 4)
    rows = [["text", "id", "b ", "c"][:width]]
    for number in range(rng.randint(1, 250)):
        cells = ["".join(rng.choices(pieces, k=rng.randint(0, 6))) for _ in range(3)]
        rows.append([cells[0], str(number), *cells[1:]][:width])
    stream = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]) if width > 1 else csv.QUOTE_ALL
    csv.writer(stream, delimiter=separator, quoting=quoting).writerows(rows)
    data = stream.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    result = csv_rows(written(opened(data, "a.csv", column="text"), "tsv"), "\t")
    assert [row[:-2] for row in result] == rows


@pytest.mark.parametrize("seed", range(20))
def test_every_generated_json_field_comes_back(seed):
    rng = random.Random(seed)

    def value(depth):
        if depth and rng.random() < 0.4:
            keys = rng.sample(["a", "b", "a.b", "text", ""], rng.randint(0, 3))
            return "{" + ", ".join(f'"{key}": {value(depth - 1)}' for key in keys) + "}"
        digits = f"{rng.getrandbits(rng.randint(1, 99))}.{rng.randrange(99):03}"
        return rng.choice([digits, f"-{digits}E+99", f"[{digits}]", "null", "true", '"é\\n"', "7"])

    lines = [f'{{"x": {value(3)}, "text": "hi", "y": {value(3)}' for _ in range(20)]
    result = written(opened("}\n".join([*lines, ""]), "a.jsonl"), "jsonl").decode()
    assert [line.rpartition(', "language"')[0] for line in result.splitlines()] == lines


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
    monkeypatch.setattr(writing, "MAX_ROWS", 3)
    with pytest.raises(FileError, match="3 rows at most"):
        written(from_texts(TEXTS), "xlsx")


def test_a_chat_is_one_conversation_and_other_files_are_batched(monkeypatch):
    monkeypatch.setattr(batching, "BATCH_CHARACTERS", 1)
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
