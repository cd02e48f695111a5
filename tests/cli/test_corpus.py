"""Filtering, splitting and several processes."""

import gzip
import json
import os
import re
import signal
from pathlib import Path
from unittest.mock import ANY

import pytest

from pylid.cli import display
from pylid.cli.workers import in_processes
from pylid.errors import PylidError
from pylid.files import batching
from tests.files.samples import ENGLISH, FRENCH, GERMAN, SURVEY_CSV

LINES = [f"{text} {n}" for n in range(7) for text in (GERMAN, FRENCH, ENGLISH)] + ["12345"]


@pytest.fixture(autouse=True)
def corpus(workplace, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_RECORDS", 4)
    Path("lines.txt").write_text("\n".join(LINES), "utf-8")


def lines_of(*texts):
    return "".join(f"{line}\n" for line in LINES if line.startswith(texts))


def test_kept_lines_come_out_plain_and_in_order(run):
    kept = run("identify", "-f", "lines.txt", "--keep", "FR,deu")
    assert kept.out == lines_of(GERMAN, FRENCH)
    assert "Kept 14 of 22" in kept.err
    assert run("identify", "-f", "lines.txt", "--drop", "en,und").out == kept.out
    assert run("tag", "-f", "lines.txt", "--drop", "en,und").out == kept.out
    unsure = run(
        "identify", "--keep", "und", "--min-confidence", "0.9", stdin=f"{GERMAN}\nso".encode()
    )
    assert unsure.out == "so\n"


def test_a_filtered_table_keeps_its_header_and_cells(run):
    Path("survey.csv").write_text(SURVEY_CSV, "utf-8")
    header, *rows = run("identify", "-f", "survey.csv").out.splitlines()
    assert run("identify", "-f", "survey.csv", "--keep", "fr").out.splitlines() == [header, rows[2]]
    assert run("identify", "-f", "survey.csv", "--keep", "nl").out.splitlines() == [header]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--keep fr --languages en,de", "no text can be fr"),
        ("--drop qqq", "qqq"),
        ("--split out.txt", "takes a folder"),
        ("--split out --output out.txt", "not both"),
        ("--jobs 0", "from 1"),
    ],
)
def test_slips_are_refused(run, words, message):
    done = run("identify", "-f", "lines.txt", *words.split())
    assert done.status and message in done.err
    assert os.listdir() == ["lines.txt"]


def test_each_language_gets_a_file_and_none_is_replaced_unasked(run):
    assert run("identify", "-f", "lines.txt", "--split", "out", "--drop", "und").status == 0
    assert sorted(os.listdir("out")) == ["de.txt", "en.txt", "fr.txt"]
    assert Path("out/fr.txt").read_text("utf-8") == lines_of(FRENCH)
    assert "holds .txt files already" in run("identify", "-f", "lines.txt", "--split", "out").err
    assert "is an input" in run("identify", "-f", "out/fr.txt", "--split", "out/{language}.txt").err
    run("identify", "-f", "lines.txt", "--split", "by/{language}/all.xlsx")
    assert run("identify", "-f", "by/de/all.xlsx", "--format", "lines").out == lines_of(GERMAN)


def test_jobs_change_nothing_in_the_results(run):
    rows = [json.dumps({"id": n, "text": line}) for n, line in enumerate(LINES)]
    Path("a.jsonl").write_text("\n".join([*rows[:9], "{broken", "", *rows[9:]]))
    words = ("identify", "-f", "a.jsonl", "--drop", "de", "--format", "table")
    one = run(*words)
    assert run(*words, "--jobs", "2") == one
    assert "line 10 is not valid JSON" in one.err


def die_once_on_three(number):
    if number == 3 and not os.path.exists("died"):
        Path("died").touch()
        os._exit(1)
    return os._exit(1) if number == 9 else -number


def test_a_dead_workers_item_is_done_again_but_not_for_ever():
    warnings, drawn, results = [], [], []
    items = (drawn.append(number) or number for number in range(100))
    with pytest.raises(PylidError, match="two workers died"):
        for result in in_processes(die_once_on_three, items, 2, warnings.append):
            results.append(result)
            assert len(drawn) <= len(results) + 2
    assert (results, len(warnings)) == ([-number for number in range(9)], 2)


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ValueError, match="'x'"):
        list(in_processes(int, ["x"], 1, print))


@pytest.mark.parametrize("repeats", [3, 3000])
def test_a_bilingual_document_does_not_look_pure(run, repeats):
    Path("both.txt").write_text(f"{GERMAN}\n" * repeats + f"{FRENCH}\n" * repeats, "utf-8")
    words = ("identify", "-f", "both.txt", "--by", "whole", "--format")
    german = len(GERMAN.split()) / len(f"{GERMAN} {FRENCH}".split())
    assert run(*words, "jsonl").records[0]["languages"]["de"] == pytest.approx(german, abs=0.1)
    if repeats == 3:
        assert run(*words, "tsv").out.startswith("opening\tlanguage\tconfidence\tlanguages\n")
        assert re.search(r"de \d\d%", run(*words, "table").out)


def test_a_compressed_crawl_is_filtered_in_one_command(run):
    rows = [{"id": n, "doc": {"title": ENGLISH, "body": line}} for n, line in enumerate(LINES)]
    Path("crawl.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    line = "identify --file crawl.jsonl.gz --column doc.body --keep fr --min-confidence 0.9"
    assert run(*line.split(), "--jobs", "2", "--output", "fr.jsonl.gz").status == 0
    kept = map(json.loads, gzip.decompress(Path("fr.jsonl.gz").read_bytes()).splitlines())
    assert list(kept) == [row | {"language": "fr", "confidence": ANY} for row in rows[1:-1:3]]


def test_parquet_is_split_with_its_schema(run):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = pyarrow.table({"id": pyarrow.array(range(len(LINES)), "int16"), "text": LINES})
    parquet.write_table(table, "a.parquet")
    assert run("identify", "-f", "a.parquet", "--split", "out").status == 0
    french = parquet.read_table("out/fr.parquet").select(["id", "text"])
    assert french == table.take(list(range(1, 21, 3)))


def test_a_long_summary_adds_up_its_tail(run, monkeypatch):
    monkeypatch.setattr(display, "SUMMARY_ROWS", 2)
    assert re.search(r"\n  2 more +8 +36\.4%", run("identify", "-f", "lines.txt").err)


def test_ctrl_c_is_heard_while_a_worker_is_given_its_work():
    class Interrupted:
        def __reduce__(self):
            signal.raise_signal(signal.SIGINT)
            return abs.__reduce__()

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            list(in_processes(Interrupted(), [1], 1, print))
    finally:
        signal.signal(signal.SIGINT, previous)
