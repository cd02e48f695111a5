"""Runs the walk in docs/study.md, and the same commands on published labels."""

import csv
import json
import re
import shlex
from itertools import chain
from pathlib import Path

import pytest

import pylid
from pylid.evaluation import read_gold

PAGE = (Path(__file__).parents[2] / "docs/study.md").read_text("utf-8")
STEPS = re.findall(r"^\$ pylid (.*)\n((?:(?![$`]).*\n)*)", PAGE, re.MULTILINE)
# Model-written. "bus" stands for a loan that only these speakers' labels can settle.
SAID = [
    "Next/en week/en o/trp phaisidi/trp do/trp",
    "I/en will/en bring/en the/en notes/en bus/trp",
    "Thank/en you/en bus/trp",
    "Ang/trp tini/trp meeting/en o/trp thangnai/trp",
    "Please/en call/en me/en later/en bus/trp",
    "Nwng/trp bahai/trp tong/trp",
    "See/en you/en tomorrow/en bus/trp",
    "That/en is/en fine/en bus/trp",
]
MESSAGES = [[word.split("/") for word in line.split()] for line in SAID]
CHECKED = 6  # messages


def correct(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row, (_, label) in zip(rows, chain(*MESSAGES[:CHECKED]), strict=False):
        row.update({"checked": "yes"} if row["language"] == label else {"language": label})
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def test_the_walk(run):
    lines = (
        f"03/03/2025, 18:0{n} - {['Ravi', 'Anita'][n % 2]}: {' '.join(word for word, _ in words)}"
        for n, words in enumerate(MESSAGES)
    )
    Path("chat.txt").write_text("\n".join(lines))
    for number, (command, shown) in enumerate(STEPS):
        done = run(*shlex.split(command))
        assert done.status == 0, done.err
        if shown:
            assert done.out == shown
        if not number:
            assert read_gold("words.csv").sentences[-1].labels[-1] == "en"
            correct("words.csv")
    for name in ("better.csv", "chat.conllu", "chat.eaf"):
        sentences = read_gold(name).sentences
        assert [[*map(list, zip(s.tokens, s.labels, strict=True))] for s in sentences] == MESSAGES
        assert [bool(s.checked) for s in sentences] == [n < CHECKED for n in range(len(SAID))]
        assert [*pylid.stats(name).groups] == ["Person 1", "Person 2"]


# Model-written, in the layouts of published corpora. Each has three Hindi words and two English.
PUBLISHED = {
    "lince.txt": "# sent_enum = 1\nkya\tlang2\nRaju\tne\nplan\tlang1\n\n"
    "bus\tlang1\naa\tlang2\ngayi\tlang2",
    "icon.txt": "kya\thi\tPRP\nRaju\tne\tN\nplan\ten\tN\n\n"
    "bus\ten\tN\naa\thi\tV\ngayi\thi\tV\ncaron\ten+hi_suffix\tN",
    "semeval.txt": "meta\t3\tneutral\nkya\tHin\nplan\tEng\n\n"
    "meta\t9\tpositive\nbus\tEng\naa\tHin\ngayi\tHin",
    "fire.txt": "kya\\hi=क्या plan\\en\nbus\\en aa\\hi=आ gayi\\hi=गई",
    "rows.csv": "sentence,word,label\n1,kya,HIN\n1,plan,ENG\n"
    "2,bus,ENG\n2,aa,HIN\n2,gayi,HIN\n2,caron,CS",
    "lists.jsonl": '{"words": ["kya", "plan"], "lid": ["hi", "en"]}\n'
    '{"words": ["bus", "aa", "gayi"], "lid": ["en", "hi", "hi"]}',
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_stats_and_evaluate_read_published_labels_alike(run, name):
    Path(name).write_text(PUBLISHED[name], "utf-8")
    labels = ["--labels", "lang1=en,lang2=hi"] * (name == "lince.txt")
    if labels:
        assert pylid.stats(name, labels={"lang1": "en", "lang2": "hi"}).total.words == 5
        assert "'lang2' is not a language tag" in run("stats", name).err
    counted = json.loads(run("stats", name, "--format", "json", *labels).out)["total"]
    assert {tag: one["words"] for tag, one in counted["languages"].items()} == {"hi": 3, "en": 2}
    assert (counted["messages"], counted["i_index"]) == (2, 0.5)
    assert "Scored 5 words" in run("evaluate", name, *labels).out


def test_pylids_own_guesses_do_not_pass_for_gold(run):
    run("tag", "Guten Morgen my friend", "-l", "en", "--per-word", "--output", "words.csv")
    sheet = Path("words.csv").read_text("utf-8-sig")
    Path("words.csv").write_text(sheet.replace("my,en,", "my,en,x").replace("Guten,en", "Guten,"))
    done = run("evaluate", "words.csv")
    assert "Scored 3 words" in done.out
    assert "pylid's own guesses: 2" in done.out
    assert "pylid's own guesses: 2" in run("learn", "words.csv").err
    assert "guesses" not in run("evaluate", "words.csv", "--checked").out


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"tokens": ["thank", "you"], "lid": ["de", "loan"]}'),
        (
            "a.jsonl",
            '{"text": "thank you", "tokens": [{"text": "thank", "language": "de"}, '
            '{"text": "you", "language": "loan"}]}',
        ),
        ("a.csv", "token,language\nthank,de\nyou,loan"),
    ],
)
def test_labels_are_kept_from_every_layout_that_stats_reads(run, name, content):
    Path(name).write_text(content)
    result = run("tag", "--file", name, "--keep-labels", "--format", "conll")
    assert result.out == "# text = thank you\nthank\tde\nyou\tloan\n\n"
