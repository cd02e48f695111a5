"""Seeded texts in no language."""

import base64
import random
import string
from functools import cache

from tests.benchmarks import corpora

LINEAR_B = [chr(point) for point in range(0x10000, 0x1000C)]
# What a scanner makes of a picture, or of a script that it was not set for.
STROKES = ("iIl1|", "rnmwvu7", "eaocsS", "JDNYyw?7n", string.ascii_letters)
# Pairs of the encoding that a text was saved in, and a language that uses it.
LEGACY = (("cp1251", "ru"), ("cp1251", "bg"), ("cp1253", "el"), ("cp1255", "he"), ("cp1256", "ar"))
# The same, with an encoding that turns the bytes into letters other than Latin ones.
CROSSED = (
    ("utf-8", "ru", "cp1251"), ("cp1251", "ru", "koi8-r"), ("cp1253", "el", "cp1251"),
    ("cp1251", "bg", "cp1253"), ("cp1251", "ru", "cp1255"), ("utf-8", "zh", "gbk"),
    ("utf-8", "ja", "shift-jis"), ("utf-8", "ru", "gbk"),
)  # fmt: skip


@cache
def kinds(half, count=300):
    """Texts by the name of their kind."""
    rng = random.Random(half)

    def words(letters, lengths, most=4, fewest=1):
        sizes = (rng.randint(*lengths) for _ in range(rng.randint(fewest, most)))
        return " ".join("".join(rng.choices(letters, k=size)) for size in sizes)

    def strokes():
        return "".join(rng.sample(STROKES, rng.randint(1, 2)))

    def misread(encoding, tag, taken_for="cp1252"):
        text = " ".join(rng.choice(sentences[tag]).split()[: rng.randint(3, 12)])
        return text.encode(encoding, "ignore").decode(taken_for, "ignore")

    corpus = corpora.load("lingua-sentences", half)
    sentences = {tag: corpus.only({tag}).texts for _, tag, *_ in LEGACY + CROSSED}
    makers = {
        "Keyboard mashing": lambda: words(rng.choice(["asdfghjkl", "sdfjklh", "zxcvbnm"]), (6, 14)),
        "Random letters": lambda: words(string.ascii_lowercase, (5, 14)),
        "Scanning noise": lambda: words(strokes(), (1, rng.randint(2, 4)), 14, 6),
        "Wrongly decoded": lambda: misread(*rng.choice(LEGACY)),
        "Hexadecimal hashes": lambda: rng.randbytes(rng.choice([16, 20, 32])).hex(),
        "Base64": lambda: base64.b64encode(rng.randbytes(rng.randint(12, 90))).decode(),
        "A script with no profile": lambda: words(LINEAR_B, (2, 6)),
        "Wrongly decoded into another script": lambda: misread(*rng.choice(CROSSED)),
    }
    return {kind: [make() for _ in range(count)] for kind, make in makers.items()}


def corpus(half):
    """All of them, each kind as if it were a language."""
    rows = [(kind, text) for kind, texts in kinds(half).items() for text in texts]
    return corpora.Corpus("rubbish", *zip(*rows, strict=True))
