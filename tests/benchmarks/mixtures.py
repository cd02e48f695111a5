"""Mixed texts, each labelled with the language that most of its words are in."""

import random
from collections import Counter
from functools import cache

from pylid.catalogue import shipped
from tests.benchmarks import corpora

DOCUMENT_LANGUAGES = (
    "en", "es", "de", "fr", "tr", "pl", "id", "fi", "sw", "nl", "it",
    "pt", "ru", "uk", "ar", "hi", "el",
)  # fmt: skip
DOCUMENT_WORDS, MAJORITY = (60, 400), 0.55
LINE_TOKENS = 6


def _labelled(half):
    for path in sorted(corpora.data_file("mixed").glob("*.tsv")):
        for number, block in enumerate(path.read_text("utf-8").strip().split("\n\n")):
            if number % 2 in corpora.HALVES[half]:
                yield [row.split("\t") for row in block.split("\n")]


def _by_majority(name, stretches):
    rows = []
    for stretch in stretches:
        counts = Counter(label for _, label in stretch if label in shipped()).most_common()
        if counts[1:] and counts[0][1] > counts[1][1]:
            rows.append((counts[0][0], " ".join(token for token, _ in stretch)))
    # A language that leads only by accident, in a few rows, would sway a mean over languages.
    sizes = Counter(tag for tag, _ in rows)
    return corpora.Corpus(name, *zip(*(row for row in rows if sizes[row[0]] >= 30), strict=True))


@cache
def sentences(half):
    """The sentences of `mixed/` that have two languages, and more words of one than the other."""
    return _by_majority("mixed", _labelled(half))


@cache
def lines(half):
    """The same for stretches as short as a line of chat."""
    cut = (
        sentence[start : start + LINE_TOKENS]
        for sentence in _labelled(half)
        for start in range(0, len(sentence) - LINE_TOKENS + 2, LINE_TOKENS)
    )
    return _by_majority("lines", cut)


@cache
def documents(half, count=300):
    """Lingua's sentences of two languages, shuffled together, with 55% of the words in one."""
    rng, corpus = random.Random(0), corpora.load("lingua-sentences", half)
    texts = {tag: corpus.only({tag}).texts for tag in DOCUMENT_LANGUAGES}

    def passages(tag, words):
        for text in rng.sample(texts[tag], len(texts[tag])):
            kept = [word for word in text.split() if any(map(str.isalpha, word))][:words]
            words -= len(kept)
            yield from [" ".join(kept)] if kept else []

    rows = []
    for _ in range(count):
        (first, second), words = rng.sample(DOCUMENT_LANGUAGES, 2), rng.randint(*DOCUMENT_WORDS)
        most = round(MAJORITY * words)
        parts = [*passages(first, most), *passages(second, words - most)]
        rows.append((first, " ".join(rng.sample(parts, len(parts)))))
    return corpora.Corpus("documents", *zip(*rows, strict=True))
