"""Runs the walk in docs/study.md."""

import csv
import re
import shlex
from itertools import chain
from pathlib import Path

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
