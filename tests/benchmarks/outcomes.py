"""An identifier's answers on a corpus, and the figures that follow from them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

import pylid
from tests.benchmarks import corpora

CALIBRATION_BINS = 15


def bare(tag):
    return tag.partition("-")[0]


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

    def calibration_error(self):
        """The mean gap between confidence and accuracy, over equally wide bins of confidence."""
        bins = np.minimum(self.confidences * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
        return np.abs(np.bincount(bins, self.confidences - self.right)).sum() / len(bins)


def of_identifier(identifier, corpus, method="words"):
    """Lingua's sets name no scripts (`zh` holds both), so there the language alone must match."""
    results = identifier.identify_many(corpus.texts, method=method)
    spelt = bare if corpus.name in corpora.LINGUA_SETS else str
    right = [
        spelt(answer) == tag for answer, tag in zip(results.languages, corpus.tags, strict=True)
    ]
    return Outcome(corpus, results.languages, np.array(right), results.confidences)


@cache
def of_pylid(name, half, languages=None):
    return of_identifier(pylid.Identifier(languages), corpora.load(name, half))


@cache
def of_peer(peer, name, half):
    """A peer need not name the script or the region: `sr` is right for `sr-Latn`."""
    corpus = corpora.load(name, half)
    answers = peer.answers(corpus)
    spelt = bare if name in corpora.LINGUA_SETS else str
    pairs = zip(answers, corpus.tags, strict=True)
    return Outcome(corpus, answers, np.array([spelt(a) in (tag, bare(tag)) for a, tag in pairs]))
