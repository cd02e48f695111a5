"""A bounded stretch of a text's words, with the evidence about each and how far to trust it."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from pylid.arrays import Array, ranges, run_sizes, run_starts
from pylid.model.likelihoods import Likelihoods
from pylid.tagging import constants as fitted
from pylid.tagging.excerpts import Excerpt
from pylid.tagging.hmm import Lanes
from pylid.tagging.shapes import shapes, stem_by_script, with_han_context
from pylid.text.characters import kinds
from pylid.text.tokens import PLAIN, PUNCTUATION, SENTENCE

# A sentence longer than this is taken in parts, which bounds the steps that a passage needs.
LONGEST_SENTENCE = 200
# Relative evidence below this means that a word is not in a language's script.
OUT_OF_SCRIPT = -1e6
# Log probabilities, from that of a word in no lexicon up to that of the few hundred commonest.
RARE, ESTABLISHED, EVERYDAY, COMMON = -14.0, -11.0, -9.5, -7.5
_SHORT = 3
# The column for words in no language that pylid can name.
UNKNOWN = 0

# Handles, hashtags and emoji.
_CHAT_SIGNS = re.compile("[@#\U0001f300-\U0001faff]")

Scorer: TypeAlias = Callable[[list[str]], Likelihoods]


class Passage:
    """An excerpt with its evidence. Each distinct spelling is scored once."""

    def __init__(self, excerpt: Excerpt, tags: Sequence[str], score: Scorer) -> None:
        """`tags` name the columns that `score` gives."""
        self.tags, self.score = tags, score
        text, words, breaks = excerpt
        words = with_han_context(words, breaks)
        self.spellings = list(dict.fromkeys(words))
        numbers = {spelling: number for number, spelling in enumerate(self.spellings)}
        # Each word's index into `spellings`, and the break before it: PLAIN or PUNCTUATION.
        self.types = np.fromiter(map(numbers.__getitem__, words), np.intp, len(words))
        self.kinds = np.minimum(breaks, PUNCTUATION)
        self.firsts = _sentence_starts(breaks)

        self.shapes = shapes(self.spellings)
        # A word that changes script is spelt as its stem. These are the word and the stem's bounds.
        self.stems: dict[int, tuple[str, int, int]] = {}
        for index in self.shapes.two_scripts.nonzero()[0].tolist():
            if stem := stem_by_script(written := self.spellings[index]):
                self.stems[index] = (written, *stem)
                self.spellings[index] = written[slice(*stem)]
        if self.stems:
            self.shapes = shapes(self.spellings)

        marks = self.shapes.neutral.any() or _CHAT_SIGNS.search(text)
        # Chat shows in its marks, in a small first letter, and in the lack of a full stop.
        unfinished = kinds().item(ord(text[-1])) in b"auhm0"
        self.informal_signs = bool(marks) + text[0].islower() + unfinished

        self.scores = self._in_context(score(self.spellings))
        relative, _, counts, background = self.scores
        np.maximum(relative[:, UNKNOWN], background, out=relative[:, UNKNOWN])
        relative[counts == 0] = 0

    def _in_context(self, scores: Likelihoods) -> Likelihoods:
        """A Han character is spelt after the one before it: P(b | a) = P(ab) / P(a)."""
        pairs = (self.shapes.han & (scores.counts == 2)).nonzero()[0]
        if len(pairs):
            before = self.score([self.spellings[index][0] for index in pairs.tolist()])
            written = before.relative > OUT_OF_SCRIPT
            relative = scores.relative[pairs] - np.where(written, before.relative, 0)
            highest = relative.max(axis=1)
            scores.relative[pairs] = relative - highest[:, None]
            scores.best[pairs] += highest - before.best
            scores.counts[pairs] = 1
        return scores

    def __len__(self) -> int:
        return len(self.types)

    @cached_property
    def lanes(self) -> Lanes:
        """Its sentences side by side."""
        return Lanes(self.firsts, len(self))

    @cached_property
    def capitalised(self) -> Array:
        """Which words have a capital that neither shouting nor an everyday first word explains."""
        shouted = self.shapes.shouted[self.types]
        sizes = run_sizes(self.firsts, len(self))
        quiet = 2 * np.add.reduceat(shouted, self.firsts, dtype=np.intp) < sizes
        capitals: Array = self.shapes.capitals[self.types] & (~shouted | quiet.repeat(sizes))
        capitals[self.firsts] &= self.scores.best[self.types[self.firsts]] < EVERYDAY
        return capitals

    @cached_property
    def names(self) -> Array:
        """For each word, the length of the name that it is in, or 0: 3 for `Bank of England`."""
        inside = self.capitalised.copy()
        if not inside[1:].any():
            return np.zeros(len(self), np.intp)
        joined, short = self.kinds == PLAIN, self.shapes.sizes[self.types] <= _SHORT
        inside[1:-1] |= inside[:-2] & short[1:-1] & inside[2:] & joined[1:-1] & joined[2:]
        starts = run_starts(np.cumsum(~(inside & joined & np.roll(inside, 1))))
        sizes = run_sizes(starts, len(self))
        lengths: Array = sizes.repeat(sizes) * inside
        lengths[self.firsts] *= lengths[self.firsts] > 1  # any first word has a capital
        return lengths

    @cached_property
    def lengthiness(self) -> Array:
        """For each spelling: 0 up to two letters, rising to 1 at five."""
        rising: Array = (np.minimum(np.maximum(self.shapes.sizes, 2), 5) - 2) / 3
        return rising

    def trust(self) -> Array:
        """How much each spelling's evidence counts."""
        trust = np.where(self.shapes.sizes <= _SHORT, fitted.SHORT_TRUST, 1.0)
        trust[self.shapes.han] = fitted.HAN_TRUST
        trust[self.shapes.neutral] = 0
        return trust

    def in_script(self, columns: list[int]) -> list[int]:
        """Those of the columns whose script some word uses."""
        used = self.scores.relative.take(columns, 1).max(axis=0) > OUT_OF_SCRIPT
        return [column for column, kept in zip(columns, used.tolist(), strict=True) if kept]

    def unwritten(self, columns: Sequence[int] | Array) -> Array:
        """Which spellings are in a script that none of these languages uses."""
        nearest: Array = self.scores.relative.take(columns, 1).max(axis=1, initial=-np.inf)
        return nearest < OUT_OF_SCRIPT

    def no_sign_of_language(self, likeliest: Array) -> Array:
        """Which words are names, symbols or noises, and so no sign that a language is there.

        `likeliest` is each spelling's highest log probability.
        """
        symbols = self.shapes.neutral | (self.shapes.sizes == 1)
        # A word that opens its sentence has a capital anyway, so it may be less of an everyday one.
        is_name = likeliest[self.types] < np.where(self.names > 0, EVERYDAY, ESTABLISHED)
        is_name |= self.shapes.shouted[self.types]
        if not self.informal_signs:
            # Chat writes `ok` and `Happy Birthday` where edited text has `km` and `Northern Rock`.
            symbols |= self.shapes.sizes == 2
            is_name |= self.names > 1
        found: Array = (self.capitalised & is_name) | symbols[self.types]
        return found

    def places_of(self, spellings: Collection[int]) -> Iterator[tuple[int, int]]:
        """Each place where one of these spellings stands, with the spelling."""
        places = np.isin(self.types, list(spellings)).nonzero()[0] if spellings else self.types[:0]
        return zip(places.tolist(), self.types[places].tolist(), strict=True)


def _sentence_starts(breaks: Array) -> Array:
    firsts: Array = (breaks == SENTENCE).nonzero()[0]
    if len(breaks) > LONGEST_SENTENCE:
        parts = (run_sizes(firsts, len(breaks)) - 1) // LONGEST_SENTENCE + 1
        firsts = firsts.repeat(parts) + ranges(np.zeros_like(parts), parts) * LONGEST_SENTENCE
    return firsts
