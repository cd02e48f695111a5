"""What other languages would gain by taking words from those that hold them now."""

import math
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, ranges, run_sizes
from pylid.catalogue.mixing import capitalising
from pylid.tagging import constants as fitted
from pylid.tagging.passage import OUT_OF_SCRIPT, Passage
from pylid.text.tokens import PLAIN

# Length up to this is charged once, at entry. Beyond it, every sentence pays.
SENTENCE_WORDS = 20
_WIDEST_LEAD = np.float32(20)
_FAR_BELOW = 1e5


def stretch_gains(leads: Array, tolls: Array, firsts: Array) -> Array:
    """(sentences, rivals): what single words and one run of words gain, less a toll at each end.

    `leads` is (words, rivals), and `tolls[i]` is paid to cut before word i. A sentence's end costs
    what its start does. A run is a difference of running sums, so it needs no loop over words.

    >>> leads = np.array([[9.0], [-20], [2], [-1], [2], [2]])
    >>> stretch_gains(leads, np.ones(6), np.array([0])).tolist()  # 9 - 2, and 2 - 1 + 2 + 2 - 2
    [[10.0]]
    """
    sizes = run_sizes(firsts, len(leads))
    leaving = np.append(tolls[1:], 0)
    leaving[firsts + sizes - 1] = tolls[firsts]
    singles = np.maximum(leads - (tolls + leaving)[:, None], 0)
    rest = leads - singles
    sums = rest.cumsum(axis=0)
    # Each sentence is set far below the last, so that no run starts in an earlier one.
    sums -= (np.arange(len(firsts)) * _FAR_BELOW).repeat(sizes)[:, None]
    cheapest_start = np.minimum.accumulate(sums - rest + tolls[:, None], axis=0)
    runs = np.maximum.reduceat(sums - cheapest_start - leaving[:, None], firsts, 0)
    gains: Array = np.maximum(runs, 0) + np.add.reduceat(singles, firsts, 0)
    return gains.round(3)


class Gains(NamedTuple):
    """The sentences and rivals that have anything to gain, and how much."""

    sentences: Array
    rivals: Array  # indices into those asked about
    nats: Array  # (sentences, rivals)


class Challenge:
    """Weighs rivals against `holders`. `leans` are added to every word's evidence, by column."""

    def __init__(self, passage: Passage, holders: list[int], leans: Array) -> None:
        self._passage, self._leans = passage, leans
        types = passage.types
        held = (passage.scores.relative.take(holders, 1) + leans.take(holders)).max(axis=1)
        self._held = held[types, None]
        repeated = (np.bincount(types) > 1) & ~passage.shapes.han
        self._novelty = np.where(repeated, fitted.REPEAT_TRUST, 1).astype(np.float32)[types, None]
        # Words in other scripts are placed apart, and a name is one witness however long it is.
        trust = (passage.trust() * (held > OUT_OF_SCRIPT))[types] / np.maximum(passage.names, 1)
        self._trust = trust.astype(np.float32)[:, None]
        self._has_nouns = any(passage.tags[column] in capitalising() for column in holders)
        self._tolls = np.where(passage.kinds == PLAIN, fitted.STRETCH, 0)

    def leads(self, words: Array, nats: Array, nouns: Array | bool = True) -> Array:
        """(words, rivals): the leads of rivals with these relative likelihoods. Uses `nats` up.

        `nouns` says which rivals give nouns a capital, so that a capital may mark no name.
        """
        nats -= self._held[words]
        np.minimum(nats, nats * self._novelty[words], out=nats)
        np.clip(nats, -_WIDEST_LEAD, _WIDEST_LEAD, out=nats)
        if not self._has_nouns:
            names = self._passage.names[words].nonzero()[0]
            sizes = self._passage.shapes.sizes[self._passage.types[words[names]], None]
            capped = np.minimum(nats[names], fitted.NAME_PER_LETTER * sizes)
            nats[names] = capped * np.where(nouns, 1, fitted.NAME_TRUST)
        nats *= self._trust[words]
        return nats

    def gains(self, columns: Array, needed: Array | float, least: float = 0.0) -> Gains:
        """The gains, past `least` a sentence, of those rivals that might make `needed` in all."""
        passage = self._passage
        least += fitted.TOLL * math.log(max(1.0, len(passage) / SENTENCE_WORDS))
        words, firsts = np.arange(len(passage), dtype=np.intp), passage.firsts
        sentences = np.arange(len(firsts), dtype=np.intp)
        if len(firsts) > 1:
            # No rival beats one that is the likeliest language of every word.
            utmost = self.leads(words, np.full((len(words), 1), self._leans.take(columns).max()))
            sentences = (stretch_gains(utmost, self._tolls, firsts) > least).nonzero()[0]
            sizes = run_sizes(firsts, len(words))[sentences]
            words, firsts = ranges(firsts[sentences], sizes), sizes.cumsum(dtype=np.intp) - sizes
        if not len(words):
            return Gains(sentences, sentences, np.zeros((0, 0)))
        nats = passage.scores.relative.take(passage.types[words], 0).take(columns, 1)
        nats += self._leans.take(columns)
        nouns = np.zeros(len(passage.tags), np.bool_)
        nouns[[passage.tags.index(tag) for tag in capitalising() if tag in passage.tags]] = True
        leads = self.leads(words, nats, nouns.take(columns))
        untolled = np.add.reduceat(np.maximum(leads, 0), firsts, 0, np.float64) - least
        rivals = (np.maximum(untolled, 0).sum(axis=0) > needed).nonzero()[0]
        if not len(rivals):
            return Gains(rivals, rivals, np.zeros((0, 0)))
        gained = stretch_gains(leads.take(rivals, 1), self._tolls[words], firsts)
        return Gains(sentences, rivals, np.maximum(gained - least, 0))
