"""Synthetic Kokborok: held-out SMOL sentences respelt as chat, and put in Bengali script.

No real chat or Bengali-script text has an open licence. These follow the same published
correspondences as the profiles do, so they show that the mechanisms work, and flatter the result.
"""

import random
import re

from tests.benchmarks import corpora

SUFFIXES = ("rok", "kha", "ni", "no", "di", "o")
PARTICLES = ("o", "no", "ni", "rok", "do", "bai")
CONSONANTS = "kh:খ ch:চ th:থ ph:ফ k:ক g:গ j:জ t:ত d:দ n:ন p:প b:ব m:ম r:র l:ল s:স h:হ y:য়"
BENGALI = dict(pair.split(":") for pair in CONSONANTS.split())


def _respelt(word, rng):
    word = re.sub("wi$", lambda _: rng.choice(("wi", "woi", "ui")), word)
    word = re.sub("w(?![ao])", lambda _: rng.choice(("w", "u", "u", "o", "a", "i", "")), word)
    return word.replace("ph", rng.choice(("ph", "f"))) or "w"


def _detached(word, rng):
    for suffix in SUFFIXES:
        if word.endswith(suffix) and len(word) > len(suffix) + 2 and rng.random() < 0.4:
            return [word.removesuffix(suffix), suffix]
    return [word]


def chat(sentences, seed=0):
    """Short lines of (token, label), cut from labelled sentences, with English put between."""
    rng = random.Random(seed)
    tatoeba = corpora.load("tatoeba").only({"en"}).texts
    english = [re.findall("[a-z']+", text.lower()) for text in tatoeba]
    lines = []
    for sentence in sentences:
        pairs = zip(sentence.tokens, sentence.labels, strict=True)
        words = [(token.lower(), label) for token, label in pairs if label in ("en", "trp")]
        while words:
            size = rng.randint(2, 6)
            line = []
            for word, label in words[:size]:
                parts = _detached(word, rng) if label == "trp" else [word]
                line += [(_respelt(p, rng) if label == "trp" else p, label) for p in parts]
            del words[:size]
            if rng.random() < 0.4:
                borrowed = [(word, "en") for word in rng.choice(english)[-rng.randint(1, 3) :]]
                line = borrowed + [(rng.choice(PARTICLES), "trp")] * rng.randint(0, 1) + line
            lines.append(line)
            if rng.random() < 0.2:
                lines.append([(word, "en") for word in rng.choice(english)[:8]])
    return lines


def in_bengali_script(text, rng):
    """A sentence under one writer's choice of signs for w, o and ng."""
    w_sign, o_sign, ng = rng.choice("ৗীু"), rng.choice(("", "ো")), rng.choice("ঙং")
    signs = {"a": "া", "i": "ি", "u": "ু", "e": "ে", "o": o_sign, "w": w_sign}
    letters = {
        "a": "আ",
        "i": "ই",
        "u": "উ",
        "e": "এ",
        "o": "ও" if o_sign else "অ",
        "w": f"আ{w_sign}",
    }

    def syllable(match):
        consonant, vowel = match.groups()
        if not consonant:
            return letters[vowel] if vowel else ""
        return (ng if consonant == "ng" else BENGALI.get(consonant, "")) + signs.get(vowel, "")

    return re.sub("(ng|[kctp]h|[b-df-hj-np-tvx-z])?([aiueow])?", syllable, text.lower())
