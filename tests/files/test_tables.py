import csv
import datetime
import io
import json
import random

import pytest

from pylid.files import FileError
from tests.files.samples import (
    ENGLISH,
    FRENCH,
    GERMAN,
    SURVEY,
    SURVEY_CSV,
    TEXTS,
    csv_rows,
    json_rows,
    opened,
    opened_fixture,
    texts,
    workbook,
    written,
)


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


SAME_SURVEY = {
    "semicolons": as_csv(SURVEY, delimiter=";"),
    "tabs": as_csv(SURVEY, delimiter="\t"),
    "pipes": as_csv(SURVEY, delimiter="|"),
    "all quoted": as_csv(SURVEY, quoting=csv.QUOTE_ALL),
    "separator hint": "sep=;\n" + as_csv(SURVEY, delimiter=";"),
    "spaces after commas": SURVEY_CSV.replace(",", ", ").replace(",  ", ", "),
    "title": "Guest survey, spring\n\n" + SURVEY_CSV,
    "padded title": "Survey,,\n,,\n" + SURVEY_CSV,
    "export details": "Name,Guest survey\nDate,2020-12-31\n" + SURVEY_CSV,
    "group names": "Guest,Answers,\n" + SURVEY_CSV,
    "blank rows": "\n" + SURVEY_CSV.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": SURVEY_CSV.replace("\n", ",\n"),
    "UTF-16": as_csv(SURVEY, delimiter="\t").encode("utf-16"),
    "code page": as_csv(SURVEY, delimiter=";").encode("cp1252"),
}


@pytest.mark.parametrize("way", SAME_SURVEY)
def test_a_table_however_saved_gives_the_same_rows(way):
    source = opened(SAME_SURVEY[way], "survey.CSV")
    records = list(source)
    assert [source.columns, *(r.cells for r in records)] == [[*map(str, row)] for row in SURVEY]
    assert [(r.text, r.problem) for r in records] == [(text, None) for text in TEXTS]


@pytest.mark.parametrize("seed", range(60))
def test_whatever_the_csv_module_writes_is_read_back(seed):
    rng = random.Random(seed)
    pieces = ["word", "é", " ", ",", ";", "\t", '"', "\n", "|", "'"]
    rows = [
        [str(number), "".join(rng.choices(pieces, k=rng.randint(0, 8))), "x"]
        for number in range(20)
    ]
    source = opened(as_csv([["id", "text", "z"], *rows], delimiter=rng.choice(",;\t")), "a.csv")
    assert [(record.cells, record.problem) for record in source] == [(row, None) for row in rows]


@pytest.mark.parametrize("column", ["comment", "COMMENT ", "2"])
def test_a_column_is_picked_by_name_or_number(column):
    assert texts(SURVEY_CSV, "a.csv", column=column) == TEXTS


def test_the_obvious_column_is_named():
    rows = [["Timestamp", "Link", "Dish", "What did you think of it?"]]
    rows += [["2020-12-31", f"https://example.org/{'x' * 90}", "Soup", text] for text in TEXTS]
    source = opened(as_csv(rows), "a.csv")
    assert source.column == 3
    assert "What did you think of it?" in source.notes[0].message


def test_choices_are_listed_when_no_column_is_obvious_or_the_name_is_wrong():
    table = as_csv([["first", "second"], [GERMAN, ENGLISH], [FRENCH, GERMAN]])
    with pytest.raises(FileError, match='among 1 "first", 2 "second"'):
        texts(table, "a.csv")
    with pytest.raises(FileError, match='no column "3"; choose from 1 "first"'):
        texts(table, "a.csv", column="3")


def test_a_table_without_a_header_keeps_its_first_row():
    assert texts(f"de\t{GERMAN}\nen\t{ENGLISH}\nfr\t{FRENCH}\n", "a.tsv") == TEXTS
    assert texts(f"Source: a survey\nde;{GERMAN}\nen;{ENGLISH}\nfr;{FRENCH}\n", "a.tsv") == TEXTS
    assert texts("hola,1\nciao,2\n", "a.csv") == ["hola", "ciao"]
    assert texts("hola\nciao\n", "a.csv", header=False) == ["hola", "ciao"]


@pytest.mark.parametrize(
    "table",
    [
        f"{ENGLISH}\nok\n{FRENCH}",
        f"Anna,{ENGLISH}\n\nTom,ok\nZoe,{FRENCH}",
        f"Anna,,{ENGLISH}\nTom,x,ok\nZoe,y,{FRENCH}",
        f"Guest survey\ntext\n{ENGLISH}\nok\n{FRENCH}",
        f"Survey, March\nid,text\n1,{ENGLISH}\n2,ok\n3,{FRENCH}",
        f"Umfrage;\nNummer;Bemerkung\n1;{ENGLISH}\n2;ok\n3;{FRENCH}",
        f"remark,2023,2024\n{ENGLISH},1,2\nok,3,4\n{FRENCH},5,6",
    ],
)
def test_titles_and_headers_are_told_from_data(table):
    assert texts(table, "a.csv") == [ENGLISH, "ok", FRENCH]


@pytest.mark.parametrize(
    ("name", "column", "first_line", "count"),
    [
        ("lost_header.csv", "Freitext", 2, 3),
        ("forms.xlsx", "Please tell us about your stay.", 3, 12),
        ("qualtrics.xlsx", "Q2", 3, 12),
        ("nested.jsonl", "data.text", 1, 2),
    ],
)
def test_the_header_and_the_text_of_real_layouts_are_found(name, column, first_line, count):
    source = opened_fixture(name)
    lines = [record.line for record in source]
    assert (source.columns[source.column], lines[0], len(lines)) == (column, first_line, count)


def test_further_header_rows_are_kept_unlabelled_and_name_their_columns():
    head = [["StartDate", "Q1"], ["Start Date", "Any remarks?"], ['{"ImportId":"a"}'] * 2]
    table = as_csv([*head, *(["2020-12-31", text] for text in TEXTS)])
    rows = csv_rows(written(opened(table, "a.csv", column="Any remarks?"), "csv"))
    assert [row[:2] for row in rows[:3]] == head
    assert [row[2] for row in rows] == ["language", "", "", "de", "en", "fr"]


def test_words_in_a_column_of_numbers_do_not_make_a_header():
    rows = [["age", "score", "comment"], ["n/a", "none", ENGLISH], *([30, 1, t] for t in TEXTS)]
    assert texts(as_csv(rows), "a.csv") == [ENGLISH, *TEXTS]


@pytest.mark.parametrize(
    "table",
    [
        "id,user,comment\n1,anna example,\n2,ben sample,",
        "id,who,text\n1,Anna Example,\n2,Ben Sample,",
        "Nr,Teilnehmer,Bemerkung\n1,Anna Example,\n2,Ben van Sample,",
        '{"author": "anna example", "messages": ["Wo ist der Bahnhof"]}',
    ],
)
def test_names_are_never_labelled_for_want_of_text(table):
    with pytest.raises(FileError, match='obvious text among 1 "'):
        texts(table, "a.csv" if "{" not in table else "a.jsonl")


def test_a_nested_field_is_picked_by_its_path_and_stays_nested():
    lines = [{"doc": {"title": FRENCH, "body": text}, "text": 1} for text in TEXTS] + [{"doc": 5}]
    source = opened("\n".join(map(json.dumps, lines)), "a.jsonl", column="doc.body")
    rows = json_rows(written(source, "jsonl"))
    assert [row.pop("language") for row in rows] == ["de", "en", "fr", "und"]
    assert 'has no "doc.body"' in rows[3].pop("error")
    assert [{k: v for k, v in row.items() if k != "confidence"} for row in rows] == lines


def test_objects_whose_keys_are_data_do_not_each_add_columns():
    lines = [
        {"counts": {f"{n}-{k}": 1 for k in range(9)}, "doc": {"body": "hi"}} for n in range(99)
    ]
    source = opened("\n".join(map(json.dumps, lines)), "a.jsonl", column="doc.body")
    assert len(source.columns) == 500
    assert list(source)[-1].cells[-1] == {f"counts.98-{k}": 1 for k in range(9)}


def test_an_unnamed_index_column_stays_in_the_header():
    source = opened(f",remark\n0,{ENGLISH}\n1,{FRENCH}\n", "a.csv")
    assert (source.columns, source.column) == (["", "remark"], 1)


def test_one_column_of_sentences_is_not_cut_at_its_commas():
    lines = [GERMAN, "Well, that was good", ENGLISH, "Yes, yes, we will come again"]
    assert texts("\n".join(["remark", *lines]), "a.csv") == lines
    assert texts("\n".join(["remark", *lines[:2]]), "a.csv") == lines[:2]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("text\nyes,please\nno,thanks", ["yes,please", "no,thanks"]),
        ("text\n'|", ["'|"]),
        ("text\nword\nhello", ["word", "hello"]),
        ("text\ntext", ["text"]),
        ('"text"\t"id"\n"\ta\n"\t"0"\n""\t"1"', ["\ta\n", ""]),
    ],
)
def test_tables_that_fuzzing_found(table, expected):
    assert texts(table, "a.csv", column="text") == expected


@pytest.mark.parametrize("clean_rows", [1, 300])
def test_stray_quotes_in_tsv_are_text(clean_rows):
    odd = ['"Come here', 'and sit down"', '"No" she said', '"Open']
    lines = [ENGLISH] * clean_rows + odd + [FRENCH]
    records = list(opened("".join(f"{line}\t{GERMAN}\n" for line in lines), "a.tsv", column="1"))
    assert [(record.text, record.problem) for record in records] == [(t, None) for t in lines]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b'9,"never closed,1', "quotation mark"),
        (b"9,one,too,many", "cells: 4, not 3"),
        (b"9", "cells: 1, not 3"),
        (b"9,fine,\xff", "not utf-8"),
    ],
)
def test_a_broken_row_is_marked_and_the_rest_are_read(row, cause):
    good = f'1,"{GERMAN}\nzwei Zeilen",5\n'.encode() * 4000
    records = list(opened(b"id,comment,score\n" + good + row + b"\n" + good, "a.csv"))
    [broken] = [record for record in records if record.problem]
    assert (len(records), broken.line) == (8001, 8002)
    assert cause in broken.problem
    assert records[-1].text == f"{GERMAN}\nzwei Zeilen"


def test_a_table_or_json_lines_without_a_name_is_recognised():
    assert texts(SURVEY_CSV, "standard input") == TEXTS
    assert texts("\n".join(json.dumps({"body": text}) for text in TEXTS), "standard input") == TEXTS
    assert texts("Date, please\nYes, tomorrow", "a.txt") == ["Date, please", "Yes, tomorrow"]


def test_a_workbook_keeps_its_types_and_passes_over_cover_and_title():
    day = datetime.date(2020, 12, 31)
    rows = [["Guest survey"], [], ["when", "comment"], *([day, text] for text in TEXTS)]
    source = opened(workbook(Cover=[["Read me first"]], Data=rows), "a.xlsx")
    assert (source.sheet, source.columns) == ("Data", ["when", "comment"])
    assert [(r.line, r.cells[0].value, r.text) for r in source] == [
        (n, day, t) for n, t in enumerate(TEXTS, 4)
    ]


def test_a_sheet_can_be_chosen():
    book = workbook(One=SURVEY, Two=[["remark"], [FRENCH]])
    assert texts(book, "a.xlsx", sheet="two") == texts(book, "a.xlsx", column="remark") == [FRENCH]
    with pytest.raises(FileError, match='1 "One", 2 "Two"'):
        texts(book, "a.xlsx", sheet="3")


def test_a_formula_without_a_saved_result_is_not_lost():
    assert texts(workbook(A=[["text"], [ENGLISH], ["=1+1"]]), "a.xlsx") == [ENGLISH, "=1+1"]


def test_json_lines_mark_broken_lines():
    lines = ['{"text": "one"}', "", '{"text": ', '{"id": 4}', "[5]", '{"text": null}', '"seven"']
    records = list(opened("\n".join(lines), "a.jsonl"))
    assert [record.line for record in records if record.problem] == [3, 4, 5]
    assert [record.text for record in records if not record.problem] == ["one", "", "seven"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_refused_with_the_cause(indent):
    with pytest.raises(FileError, match="not JSON Lines"):
        opened(json.dumps([{"text": ENGLISH}], indent=indent), "a.json")
