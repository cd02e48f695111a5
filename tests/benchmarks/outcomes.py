"""An identifier's answers on a corpus, and the figures that follow from them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

import pylid
from tests.benchmarks import corpora

CALIBRATION_BINS = 15


SURE = 0.9
ROMANISED = ("romanised-social", "romanised-formal")
# Hindi and Urdu are one language once romanised, and Twi is Akan.
SAME = {"ur-Latn": "hi-Latn", "tw": "ak"}


def bare(tag):
    return tag.partition("-")[0]


def spelling(name):
    """How tags are compared in a set. Lingua's name no scripts, so the language alone counts."""
    return bare if name in corpora.LINGUA_SETS else lambda tag: SAME.get(tag, tag)


@dataclass(frozen=True)
class Outcome:
    corpus: corpora.Corpus
    answers: list[str]
    right: np.ndarray
    confidences: np.ndarray | None = None

    def by_language(self):
        rows = defaultdict(list)
        for tag, right in zip(self.corpus.tags, self.right.tolist(), strict=True):
            rows[tag].append(right)
        return {tag: sum(rights) / len(rights) for tag, rights in rows.items()}

    def accuracy(self, languages=None):
        """The mean over languages. `und` is wrong."""
        shares = self.by_language()
        return np.mean([shares[tag] for tag in shares if languages is None or tag in languages])

    def sure_and_wrong(self):
        return np.mean((self.confidences >= SURE) & ~self.right)

    def undetermined(self):
        return self.answers.count("und") / len(self.answers)

    def calibration_error(self):
        """The mean gap between confidence and accuracy, over equally wide bins of confidence."""
        bins = np.minimum(self.confidences * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
        return np.abs(np.bincount(bins, self.confidences - self.right)).sum() / len(bins)


def of_results(results, corpus):
    spelt = spelling(corpus.name)
    pairs = zip(results.languages, corpus.tags, strict=True)
    right = np.array([spelt(answer) == spelt(tag) for answer, tag in pairs])
    return Outcome(corpus, results.languages, right, results.confidences)


def of_identifier(identifier, corpus, method="words"):
    return of_results(identifier.identify_many(corpus.texts, method=method), corpus)


@cache
def of_pylid(name, half, languages=None):
    return of_identifier(pylid.Identifier(languages), corpora.load(name, half))


@cache
def of_peer(peer, name, half):
    """A peer need not name the script or the region: `sr` is right for `sr-Latn`."""
    corpus = corpora.load(name, half)
    answers = peer.answers(corpus)
    spelt = spelling(name)
    pairs = zip(answers, corpus.tags, strict=True)
    right = [
        spelt(a) == spelt(tag) or (a == bare(tag) and name not in ROMANISED) for a, tag in pairs
    ]
    return Outcome(corpus, answers, np.array(right))
