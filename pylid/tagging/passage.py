"""A bounded stretch of a text's words, with the evidence about each and how far to trust it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from pylid.arrays import Array, ranges, run_sizes
from pylid.model.likelihoods import Likelihoods
from pylid.tagging import constants as fitted
from pylid.tagging.hmm import Lanes
from pylid.tagging.shapes import shapes, stem_by_script, with_han_context
from pylid.text.tokens import PLAIN, PUNCTUATION, SENTENCE, Tokens, undisguised

# A passage has at most so many tokens, and fewer among many languages, which bounds its tables.
MOST_TOKENS, _MOST_CELLS = 1 << 16, 1 << 23
# A sentence longer than this is taken in parts, which bounds the steps that a passage needs.
LONGEST_SENTENCE = 200
# The rest of a longer word adds nothing to what is known of it.
_LONGEST_SPELLING = 400
# Relative evidence below this means that a word is not in a language's script.
OUT_OF_SCRIPT = -1e6
# Log probabilities. A rare word is in no lexicon, so only its spelling speaks. A capitalised word
# that is everyday is no name, and nor is a common one that opens its sentence.
RARE, EVERYDAY, COMMON = -14.0, -9.5, -7.5
_SHORT = 3
# The column for words in no language that pylid can name.
UNKNOWN = 0

# What a word's capitals say about it.
ORDINARY, OPENING, CAPITALISED, IN_NAME = range(4)


Scorer: TypeAlias = Callable[[list[str]], Likelihoods]


class Passage:
    """Some consecutive words. Each distinct spelling is scored once."""

    def __init__(self, words: list[str], breaks: Array, tags: Sequence[str], score: Scorer) -> None:
        """`tags` name the columns that `score` gives."""
        self.tags, self.score = tags, score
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
    def roles(self) -> Array:
        """For each word: ORDINARY, OPENING a sentence, CAPITALISED alone, or IN_NAME of several."""
        shouted, short = self.shapes.shouted[self.types], self.shapes.sizes[self.types] <= _SHORT
        sizes = run_sizes(self.firsts, len(self))
        quiet = 2 * np.add.reduceat(shouted, self.firsts, dtype=np.intp) < sizes
        capitals = self.shapes.capitals[self.types] & (~shouted | quiet.repeat(sizes))
        roles = np.where(capitals, CAPITALISED, ORDINARY)
        rare = self.scores.best[self.types[self.firsts]] < COMMON
        roles[self.firsts] = np.where(capitals[self.firsts] & rare, OPENING, ORDINARY)
        capitals &= (roles != ORDINARY) & ~(shouted & short)
        joined = self.kinds == PLAIN
        pairs = capitals[:-1] & capitals[1:] & joined[1:]
        bridged = capitals[:-2] & short[1:-1] & capitals[2:] & joined[1:-1] & joined[2:]
        for part in (roles[:-1], roles[1:]):
            part[pairs] = IN_NAME
        for part in (roles[:-2], roles[1:-1], roles[2:]):
            part[bridged] = IN_NAME
        return roles

    @cached_property
    def lengthiness(self) -> Array:
        """For each spelling: 0 up to two letters, rising to 1 at five."""
        rising: Array = (np.minimum(np.maximum(self.shapes.sizes, 2), 5) - 2) / 3
        return rising

    def trust(self, likeliest: Array) -> Array:
        """How much each spelling's evidence counts, given its highest log probability."""
        trust = np.where(likeliest < RARE, fitted.RARE_TRUST, 1.0)
        trust[self.shapes.sizes <= _SHORT] = fitted.SHORT_TRUST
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

    def tokens_only(self, likeliest: Array) -> Array:
        """Which words are names, symbols or noises, and so no sign that a language is there.

        `likeliest` is each spelling's highest log probability.
        """
        symbols = self.shapes.neutral | (self.shapes.sizes == 1)
        names = (self.roles != ORDINARY) & (likeliest < EVERYDAY)[self.types]
        found: Array = names | symbols[self.types]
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


def word_batches(text: str, tokens: Tokens, columns: int) -> Iterator[tuple[Array, list[str], Array]]:
    """The text's words, a passage at a time: their tokens' indices, spellings and breaks."""
    total, size = len(tokens.starts), min(MOST_TOKENS, _MOST_CELLS // columns)
    start = 0
    while start < total:
        # The last passage may be larger, so that it is not left with too little to go on.
        stop = total if total - start < 1.25 * size else start + size
        words, breaks = tokens.words(slice(start, stop))
        if stop < total and len(words):
            last = (breaks == SENTENCE).nonzero()[0].item(-1)
            if last > len(words) // 2:
                stop, words, breaks = words.item(last), words[:last], breaks[:last]
        if len(words):
            yield words, _spelt(text, tokens.starts[words], tokens.ends[words]), breaks
        start = stop


def _spelt(text: str, starts: Array, ends: Array) -> list[str]:
    ends = np.minimum(ends, starts + _LONGEST_SPELLING)
    origin = starts.item(0)
    plain = undisguised(text[origin : ends.item(-1)])
    bounds = zip((starts - origin).tolist(), (ends - origin).tolist(), strict=True)
    return [plain[start:end] for start, end in bounds]
