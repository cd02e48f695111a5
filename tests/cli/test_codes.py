import gzip
import json
from pathlib import Path

import pytest

from tests.files.samples import FRENCH, GERMAN

EGYPTIAN, TRADITIONAL = (
    "انا مش عايز اروح الشغل النهارده",
    "我們這個週末要去台北看電影，你們覺得怎麼樣？",
)


def test_tags_are_folded_then_kept_then_spelt(run):
    Path("in.txt").write_text("\n".join([GERMAN, EGYPTIAN, TRADITIONAL, "12"]), "utf-8")

    def languages(*options):
        return [
            row["language"]
            for row in run("identify", "--file", "in.txt", *options, "--format", "jsonl").records
        ]

    assert languages("--codes", "flores") == ["deu_Latn", "arz_Arab", "zho_Hant", "und"]
    assert languages("--fold") == ["de", "ar", "zh", "und"]
    assert languages("--fold", "--keep", "ar,zh", "--codes", "iso639-3") == ["ara", "zho"]
    assert "--fold counts it as ar" in run("identify", GERMAN, "--fold", "--keep", "arz").err


def test_words_and_their_shares_are_spelt_too(run):
    [row] = run(
        "tag",
        f"{GERMAN} {FRENCH} {TRADITIONAL}",
        "--fold",
        "--codes",
        "iso639-3",
        "--format",
        "jsonl",
    ).records
    assert set(row["languages"]) == {"deu", "fra", "zho"}
    assert {token["language"] for token in row["tokens"]} == {"deu", "fra", "zho", "zxx"}


@pytest.mark.parametrize("command", ["identify", "tag"])
def test_a_folded_flores_code_keeps_the_script_of_the_text(run, command):
    texts = [
        TRADITIONAL,
        "我们这个周末要去看电影",
        "mujhe nahi pata ki woh kahan hai",
        EGYPTIAN,
        GERMAN,
    ]
    options = ("--fold", "--codes", "flores", "--drop", "de", "--format", "jsonl")
    options += ("--no-conversation",) * (command == "tag")
    found = [row["language"] for row in run(command, *texts, *options).records]
    assert found == ["zho_Hant", "zho_Hans", "hin_Latn", "arb_Arab"]
    assert "Simplified" not in run(command, *texts, "--fold").err


def test_a_compressed_json_name_means_json_lines(run):
    assert run("identify", GERMAN, "--output", "de.json.gz").status == 0
    assert json.loads(gzip.decompress(Path("de.json.gz").read_bytes()))["language"] == "de"
