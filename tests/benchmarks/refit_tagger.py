"""Fit pylid/tagging/constants.py on the tuning halves: python -m tests.benchmarks.refit_tagger

Each constant in turn is moved up or down while that lowers the loss: the mean logarithm of the
sets' error rates, in which a tenth fewer errors counts alike on every set. Texts are scored once,
and a step of the tagger runs again only if it read a constant that has changed.
"""

import argparse
import math
import random
import re
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np

import pylid
from pylid.tagging import constants
from pylid.tagging.results import NOT_A_WORD
from pylid.text.tokens import ready_made, tokenise
from tests.benchmarks import corpora, mixed

HALF = "tuning"
# Languages with near relatives, whose long texts should not be shared out among them.
DOCUMENTS = "cs da es fr hi hr id it ja nl pt ru tr zh"
# Other sets weigh 1. Kokborok chat is what the tagger was made for.
WEIGHTS = {"chat": 3, "de-en": 2, "es-en": 2, "tl-en": 2, "zh-ja": 0.5}
# Added to each error rate, so that a set's last few errors do not outweigh the others'.
SMOOTHING = 0.007
# A smaller gain than this is taken for chance.
LEAST_GAIN = 0.001
OF_LEARNING = ("MODEL_WORDS", "MODEL_TRANSITIONS", "LIKENESS_TRUST")
STEP, SMALLEST_STEP = 0.25, 0.1

_reads = {}


class _Watched(ModuleType):
    def __getattribute__(self, name):
        value = super().__getattribute__(name)
        if name.isupper():
            _reads[name] = value
        return value


class Remembered:
    """A function's results, each kept with the constants that it read."""

    def __init__(self, function):
        self._function, self._results = function, {}

    def __call__(self, *arguments):
        results, now = self._results.setdefault(arguments, []), vars(constants).items()
        for read, result in reversed(results):
            if read.items() <= now:
                return result
        _reads.clear()
        result = self._function(*arguments)
        results[:] = [*results[-3:], (dict(_reads), result)]
        return result


class Call:
    """One call of the tagger, on texts or on sentences of tokens, with the right labels."""

    def __init__(self, identifier, parts, languages, label=None, labels=()):
        cut = not isinstance(parts[0], str)
        text = "\n".join(map(" ".join, parts) if cut else parts)
        tagger = identifier.read(text, languages=languages).tagger()
        self.passages = list(tagger.passages(text, (ready_made if cut else tokenise)(parts)))[:1]
        for words, passage in self.passages:
            passage.score = lambda spellings, score=passage.score: _scored(score, *spellings)
            self.tags = np.array([*map(mixed.same, passage.tags), "zxx"], object)
            self.labels = np.array(labels, object)[words] if labels else np.full(len(words), label)
            self.choose = Remembered(lambda p=passage: tuple(tagger.languages(p, set())))
            self.label = Remembered(lambda *some, p=passage: tagger.label(p, list(some)))

    def answers(self):
        """The labels, and the tagger's answers, of the words that have both."""
        columns, _, blends = self.label(*self.choose())
        found = self.tags[columns]
        found[[place for place in blends if self.labels[place] == "mixed"]] = "mixed"
        scored = (self.labels != "") & (columns != NOT_A_WORD)
        return self.labels[scored], found[scored]


@cache
def _scored(score, *spellings):
    return score(list(spellings))


def wrong_words(answers):
    return np.concatenate([labels != found for labels, found in answers]).mean()


def wrong_by_language(answers):
    """The mean of the languages' error rates, in which a rare one counts as much as its host."""
    labels, found = map(np.concatenate, zip(*answers, strict=True))
    return np.mean([(found[labels == label] != label).mean() for label in set(labels)])


def split_texts(answers):
    return np.mean([len(set(found)) > 1 for _, found in answers])


def stray_words(answers):
    """The words outside their text's commonest language."""
    counts = [np.unique(found, return_counts=True)[1] for _, found in answers]
    return 1 - sum(map(max, counts)) / sum(map(sum, counts))


def _sample(items, words, size=len):
    """The same random items every time, with about so many words in all."""
    count = round(len(items) * words / sum(map(size, items)))
    return random.Random(0).sample(items, count) if count < len(items) else items


def trials(identifier, words):
    """Each set's name, calls, and measures with their weights."""

    def of_tokens(labelled, sentences, given, scored=()):
        scored = scored or labelled.languages
        labels = [label * (label in scored) for s in sentences for _, label in s]
        parts = labelled._replace(sentences=sentences).inputs()
        return Call(identifier, parts, labelled.languages if given else None, labels=labels)

    def of_texts(texts, label, languages=None, share=1.0):
        texts = _sample(texts, words * share, lambda text: len(text) / 6)
        return [Call(identifier, [text], languages, label) for text in texts]

    sets = {pair: mixed.load(pair, HALF) for pair in mixed.PAIRS}
    sets |= {"chat": mixed.kokborok_chat(HALF), "zh-ja": mixed.chinese_japanese(HALF)}
    for name, labelled in sets.items():
        some = _sample(labelled.sentences, words)
        weight = WEIGHTS.get(name, 1)
        measures = {wrong_words: weight * 0.8, wrong_by_language: weight * 0.2}
        yield f"{name} given", [of_tokens(labelled, [s], True) for s in some], measures
        yield f"{name} alone", [of_tokens(labelled, [s], False) for s in some], measures
        yield f"{name} together", [of_tokens(labelled, some, False)], {wrong_words: 0.5}
    for name in ("tr-de", "id-jv-en"):
        some = [s for s in sets[name].sentences if "mixed" in dict(s).values()][:100]
        calls = [of_tokens(sets[name], [s], False, ["mixed"]) for s in some]
        yield f"{name} mixed words", calls, {wrong_words: 0.5}
    joined = mixed.strangers(HALF)
    calls = [of_tokens(joined, [s], False) for s in _sample(joined.sentences, words)]
    yield "strangers", calls, {wrong_words: 1}
    yield "rare", of_texts(mixed.in_rare_languages(HALF), "?"), {split_texts: 0.5}
    yield "sms", of_texts(mixed.english_sms(HALF), "en"), {wrong_words: 1}
    for name, weight in (("tatoeba", 2), ("flores", 2)):
        yield name, of_texts(mixed.in_one_language(name, HALF), "?", share=3), {split_texts: weight}
    flores = corpora.load("flores", HALF)
    documents = [list(flores.only({tag}).texts[:40]) for tag in DOCUMENTS.split()]
    yield "documents", [Call(identifier, texts, None, "?") for texts in documents], {stray_words: 1}
    yield "left out", of_texts(mixed.left_out(HALF), "und", ["en", "es"], 0.5), {wrong_words: 0.5}


def loss(sets, show=False):
    total = weights = 0
    for name, calls, measures in sets:
        answers = [call.answers() for call in calls if call.passages]
        errors = {measure: measure(answers) for measure in measures}
        total += sum(measures[m] * math.log(error + SMOOTHING) for m, error in errors.items())
        weights += sum(measures.values())
        if show:
            print(f"{name} {100 * next(iter(errors.values())):.1f}", end="; ")
    return total / weights


def descend(sets, name, best):
    """Move one constant while that pays. Returns the new loss."""
    start, changes = getattr(constants, name), []
    for sign in (1, -1):
        while True:
            value = getattr(constants, name)
            setattr(
                constants, name, max(0.0, round(value + sign * max(STEP * value, SMALLEST_STEP), 2))
            )
            changes.append((tried := loss(sets)) - best)
            if tried > best - LEAST_GAIN:
                setattr(constants, name, value)
                break
            best = tried
        if value != start:
            break
    shown = " ".join(f"{100 * change:+.2f}%" for change in changes)
    print(
        f"{name} {start} -> {getattr(constants, name)}   errors at each step: {shown}", flush=True
    )
    return best


def write():
    path = Path(constants.__file__)
    source = path.read_text(encoding="utf-8")
    source = re.sub(r"(?m)^(\w+) = .*", lambda m: f"{m[1]} = {getattr(constants, m[1])}", source)
    path.write_text(source, encoding="utf-8", newline="\n")


def main():
    names = [name for name in vars(constants) if name.isupper() and name not in OF_LEARNING]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=names, default=names, metavar="CONSTANT")
    parser.add_argument("--words", type=int, default=3000, help="from each set")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="rewrite constants.py")
    options = parser.parse_args()
    constants.__class__ = _Watched
    sets = list(trials(pylid.Identifier(), options.words))
    best = loss(sets, show=True)
    print(f"\nloss {best:.4f}", flush=True)
    for name in options.only * options.rounds:
        best = descend(sets, name, best)
        if options.write:
            write()
    if options.only:
        print(f"\nloss {loss(sets, show=True):.4f}")


if __name__ == "__main__":
    main()
