import bz2
import gzip
import json
import lzma
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pylid
from pylid.cli.app import COMMANDS
from pylid.cli.parser import command_parser
from tests.files.samples import (
    CHAT,
    ENGLISH,
    FRENCH,
    GERMAN,
    SURVEY,
    SURVEY_CSV,
    TEXTS,
    document,
    paragraph,
    workbook,
    zipped,
)


def languages(result):
    return [record["language"] for record in result.records]


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_arguments_may_stand_on_both_sides_of_options(run, method):
    result = run("identify", GERMAN, "-l", "de,en", "-m", method, "--format", "jsonl", ENGLISH)
    expected = pylid.identify_many([GERMAN, ENGLISH], languages=["de", "en"], method=method)
    assert result.records == [
        {"text": text, "language": found.language, "confidence": found.confidence}
        for text, found in zip([GERMAN, ENGLISH], expected, strict=True)
    ]


def test_standard_input_is_read_by_line_and_summed_up(run):
    result = run("identify", stdin="\r\n".join([*TEXTS, GERMAN]).encode("utf-16"))
    assert [line.split("\t")[2] for line in result.out.splitlines()[1:]] == ["de", "en", "fr", "de"]
    assert re.search(r"de German +2 +50\.0%", result.err)
    assert run("identify", "-q", stdin="\n".join(TEXTS).encode()).err == ""


def test_empty_text_is_undetermined(run):
    assert languages(run("identify", "--format", "jsonl", "--", "", "-5")) == ["und", "und"]
    assert languages(run("identify", "--format", "jsonl", stdin=b"\n")) == ["und"]


def test_min_confidence_and_weights(run):
    assert languages(run("identify", "a", "--min-confidence", "0.99", "--format", "jsonl")) == [
        "und"
    ]
    for weights, winner in (("de=1e6,en=1", "de"), ("de=1,en=1e6", "en")):
        assert languages(run("identify", "in", "-l", weights, "--format", "jsonl")) == [winner]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
def test_the_suffix_picks_the_format(run, suffix):
    Path("in.xlsx").write_bytes(workbook(Data=SURVEY))
    result = run("identify", "--file", "in.xlsx", "--output", f"out.{suffix}")
    assert (result.status, result.out) == (0, "")
    assert '"comment"' in result.err
    again = run("identify", "--file", f"out.{suffix}", "--format", "jsonl")
    assert [record["original_language"] for record in again.records] == ["de", "en", "fr"]


@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_input_may_be_piped_and_the_suffix_compresses_output(run, suffix, library):
    packed = library.compress(SURVEY_CSV.encode())
    assert run("identify", "--output", f"out.jsonl.{suffix}", stdin=packed).status == 0
    lines = library.decompress(Path(f"out.jsonl.{suffix}").read_bytes()).splitlines()
    assert [json.loads(line)["language"] for line in lines] == ["de", "en", "fr"]


def test_a_folder_of_essays_gives_one_answer_each(run):
    Path("essays").mkdir()
    Path("essays/a.txt").write_text(f"{FRENCH}\n\n{FRENCH}", "cp1252")
    Path("essays/b.docx").write_bytes(document(paragraph(GERMAN) * 2))
    result = run("identify", "--file", "essays", "--format", "jsonl")
    assert [(Path(r["file"]).name, r["language"]) for r in result.records] == [
        ("a.txt", "fr"),
        ("b.docx", "de"),
    ]
    Path("essays/0.docx").write_bytes(b"PK\x03\x04")
    result = run("identify", "--file", "essays", "--format", "jsonl")
    assert (result.status, languages(result)) == (1, ["und", "fr", "de"])
    assert "0.docx: is damaged" in result.err


def test_a_chat_keeps_times_and_hides_names(run):
    Path("chat.zip").write_bytes(zipped({"_chat.txt": CHAT}))
    result = run("tag", "--file", "chat.zip", "--pseudonyms", "--format", "jsonl")
    assert [(r["time"], r["sender"], r["language"]) for r in result.records] == [
        ("31/12/2020, 22:02", "Person 1", "de"),
        ("31/12/2020, 22:04", "Person 2", "en"),
    ]
    assert "Alice" not in result.out + result.err


def test_tagged_words_are_conll_in_a_pipe_and_named_in_a_table(run):
    text = f"{GERMAN} {ENGLISH}"
    assert "\nAbend\tde\nThe\ten\n" in run("tag", text).out
    assert f"{GERMAN}[de] {ENGLISH}[en]" in run("tag", text, "--format", "table").out


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_explain_shows_the_parts_of_the_margin(run, method):
    [record] = run("explain", GERMAN, "-m", method, "--format", "jsonl").records
    assert sum(part["weight"] for part in record["parts"]) == pytest.approx(record["margin"])
    assert f"beats {record['runner_up']}" in run("explain", GERMAN, "-m", method).out
    assert "und" in run("explain", "12345").out


def test_a_broken_row_is_reported_by_line_and_the_job_goes_on(run):
    Path("a.jsonl").write_text('{"text": "hello there"}\n{"text"\n{"text": "thank you"}\n')
    result = run("identify", "--file", "a.jsonl", "--format", "jsonl")
    assert (result.status, languages(result)) == (0, ["en", "und", "en"])
    assert "a.jsonl: line 2 is not valid JSON" in result.err


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links")
def test_an_input_is_never_the_output_by_any_path_or_link(run):
    Path("in").mkdir()
    Path("in/a.csv").write_text(SURVEY_CSV, "utf-8")
    Path("soft.csv").symlink_to("in/a.csv")
    Path("hard.csv").hardlink_to("in/a.csv")
    for source in ("in/a.csv", "in", "soft.csv"):
        for output in ("in/../in/a.csv", "soft.csv", "hard.csv"):
            result = run("identify", "--file", source, "--output", output)
            assert (result.status, "is an input" in result.err) == (1, True)
    with open("in/a.csv", "rb") as stdin:
        command = [sys.executable, "-m", "pylid", "identify", "--output", "hard.csv"]
        assert b"is an input" in subprocess.run(command, stdin=stdin, capture_output=True).stderr
    assert Path("hard.csv").read_text("utf-8") == SURVEY_CSV


def test_the_summary_counts_empty_answers_apart(run):
    result = run("identify", stdin=f"id;text\n1;{GERMAN}\n2;\n".encode())
    assert re.search(r"2 texts, 1 empty\n +de German +1 +100\.0%", result.err)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("identify --file missing.txt", "missing.txt: no such file"),
        ("identify --file a.txt scan.pdf", "scan.pdf: is damaged"),
        ("identify hello --profile a.txt", "a.txt"),
        ("tag hello --settings a.txt", "a.txt"),
        ("identify hello --languages germn", "'de'"),
        ("identify -l en de hello", "en,de"),
        ("identify a.txt", "--file a.txt"),
        ("identify hello --output no/out.csv", "no/out.csv: cannot be written"),
        ("identify hello --output out.pdf", "out.pdf"),
        ("identify hello --output out.conll", "pylid tag"),
        ("identify hello --min-confidence 90", "0 to 1"),
        ("identfy hello", "pylid identify"),
        ("evaluate missing.tsv", "missing.tsv"),
        ("train x-mine scan.pdf", "scan.pdf"),
        ("train a.txt a.txt", "tag comes first"),
        ("train x-mine a.txt --output a.txt", "would be lost"),
        ("languages zzzz", "zzzz"),
    ],
)
def test_bad_input_gets_one_line(run, words, cause):
    Path("a.txt").write_text(ENGLISH)
    Path("scan.pdf").write_bytes(b"%PDF-1.7\n")
    result = run(*words.split())
    assert (result.status > 0, result.out, result.err.count("\n")) == (True, "", 1)
    assert cause in result.err


def test_version_and_help(run):
    assert run("--version").out == f"pylid {pylid.__version__}\n"
    for command in COMMANDS:
        assert command in run().out
        assert f"examples:\n  pylid {command}" in run(command, "--help").out


def test_every_option_is_documented():
    manual = (Path(__file__).parents[2] / "docs/cli.md").read_text("utf-8")
    helps = "".join(command_parser(command).format_help() for command in COMMANDS)
    assert {option for option in re.findall(r"--[a-z-]+", helps) if option not in manual} == set()


def test_pseudonyms_are_reported_and_take_more_names(run, monkeypatch):
    Path("chat.txt").write_text("1/2/25, 9:01 AM - Anna: ask Sunita and Raju, says anna\n")
    result = run("identify", "--file", "chat.txt", "--names", "raju")
    assert "ask Sunita and @someone, says @Person1" in result.out
    assert "replaced: senders 1, names 2" in result.err
    assert "remain: Sunita (1); to replace any, give --names" in result.err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "anna = @Person1 (1)" in run("identify", "--file", "chat.txt", "--pseudonyms").err


def test_an_undetermined_answer_says_why(run):
    turkish = ("Yarın sabah erkenden okula gitmek zorundayım çünkü sınavım var", "-l", "en,es")
    for command in ("identify", "explain"):
        assert "none of the languages given" in run(command, *turkish, "--format", "table").out
        assert run(command, *turkish, "--format", "jsonl").records[0]["reason"] == "not-a-candidate"
    assert "no words to go by" in run("tag", "12345", "--format", "table").out
    assert "und: no words" in run("identify", "12345").err
    assert "und: no words to go by (2 texts)" in run("identify", "12345", "?!").err
    [unsure] = run(
        "identify",
        "--min-confidence",
        "1",
        "--format",
        "jsonl",
        stdin=b'{"text": "so", "reason": 7}',
    ).records
    assert (unsure["reason"], unsure["detected_reason"]) == (7, "unsure")
    assert unsure["nearest"] == pylid.identify("so").language
