"""The evaluation sets, each cut into a half for tuning and a half for reporting."""

import lzma
import os
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("PYLID_SHARED_DATA", ROOT.parent / "shared" / "data"))
LINGUA_SETS = ("lingua-single-words", "lingua-word-pairs", "lingua-sentences")
TITLES = {
    "lingua-single-words": "Lingua single words",
    "lingua-word-pairs": "Lingua word pairs",
    "lingua-sentences": "Lingua sentences",
    "flores": "FLORES",
    "tatoeba": "Tatoeba",
    "udhr": "Universal Declaration",
    "social": "Social media",
    "romanised-social": "Romanised chat",
    "romanised-formal": "Romanised Wikipedia",
    "relatives": "Close relatives",
    "arabic-dialects": "Arabic dialects",
    "sms": "Text messages",
    "kokborok": "Kokborok sentences",
}
HALVES = {"tuning": {0}, "reporting": {1}, "both": {0, 1}}


@dataclass(frozen=True)
class Corpus:
    name: str
    tags: tuple[str, ...]
    texts: tuple[str, ...]

    @property
    def languages(self):
        return sorted(set(self.tags))

    def only(self, languages):
        rows = [row for row in zip(self.tags, self.texts, strict=True) if row[0] in languages]
        return Corpus(self.name, *zip(*rows, strict=True))

    def first(self, count):
        """The first so many rows of each language."""
        seen = Counter()
        rows = zip(self.tags, self.texts, strict=True)
        kept = [row for row in rows if seen.update(row[:1]) or seen[row[0]] <= count]
        return Corpus(self.name, *zip(*kept, strict=True))


def data_file(relative):
    path = DATA / relative
    if not path.exists():
        sys.exit(f"{path} is missing: set PYLID_SHARED_DATA to the data folder (see docs/data.md)")
    return path


@cache
def load(name, half="reporting"):
    """Each language's rows alternate: the first is for tuning, the second for reporting."""
    seen = Counter()
    rows = []
    with lzma.open(data_file(f"eval/{name}.tsv.xz"), "rt", encoding="utf-8", newline="\n") as lines:
        for line in lines:
            tag, text = line.rstrip("\n").split("\t", 1)
            if seen[tag] % 2 in HALVES[half]:
                rows.append((tag, text))
            seen[tag] += 1
    return Corpus(name, *zip(*rows, strict=True))
