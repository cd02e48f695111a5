"""A bounded stretch of a text's words, with the evidence about each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pylid.arrays import Array, ranges, run_sizes
from pylid.model.evidence import Evidence, Likelihoods
from pylid.tagging.hmm import Lanes
from pylid.tagging.tokens import PUNCTUATION, SENTENCE, Tokens

WORDS_AT_ONCE = 1 << 13
# A sentence longer than this is taken in parts, which bounds the steps that a passage needs.
LONGEST_SENTENCE = 200


@dataclass
class Passage:
    """Some consecutive words. Each distinct spelling is scored once."""

    evidence: Evidence
    words: slice  # among all the input's words
    spellings: list[str]
    types: Array  # each word's index into `spellings`
    kinds: Array  # the break before each word: PLAIN or PUNCTUATION
    firsts: Array  # the words that begin a sentence

    @cached_property
    def likelihoods(self) -> Likelihoods:
        """The evidence about each spelling."""
        return self.evidence.likelihoods(self.spellings)

    @cached_property
    def lanes(self) -> Lanes:
        """Its sentences side by side."""
        return Lanes(self.firsts, len(self.types))

    @cached_property
    def names(self) -> Array:
        """Which words may be names: capitalised, and not for starting a sentence or shouting."""
        capitalised = np.array([word != word.lower() for word in self.spellings])[self.types]
        shouted = np.array([word.isupper() for word in self.spellings])[self.types]
        sizes = run_sizes(self.firsts, len(self.types))
        small = np.add.reduceat(~shouted, self.firsts, dtype=np.intp).repeat(sizes)
        names: Array = capitalised & (~shouted | (2 * small > sizes.repeat(sizes)))
        return names


def passages(evidence: Evidence, text: str, tokens: Tokens) -> Iterator[Passage]:
    """The words of `text`, cut between sentences into passages."""
    total = len(tokens.words)
    firsts = (tokens.breaks == SENTENCE).nonzero()[0]
    parts = (run_sizes(firsts, total) - 1) // LONGEST_SENTENCE + 1
    firsts = firsts.repeat(parts) + ranges(np.zeros_like(parts), parts) * LONGEST_SENTENCE
    start = 0
    while start < len(firsts):
        stop = int(firsts.searchsorted(firsts[start] + WORDS_AT_ONCE))
        words = slice(int(firsts[start]), int(firsts[stop]) if stop < len(firsts) else total)
        chosen = tokens.words[words]
        numbers: dict[str, int] = {}
        types = [
            numbers.setdefault(text[a:b], len(numbers))
            for a, b in zip(
                tokens.starts[chosen].tolist(), tokens.ends[chosen].tolist(), strict=True
            )
        ]
        kinds = np.minimum(tokens.breaks[words], PUNCTUATION).astype(np.intp)
        local_firsts = firsts[start:stop] - words.start
        yield Passage(evidence, words, list(numbers), np.array(types, np.intp), kinds, local_firsts)
        start = stop
