"""A reading: some texts' words in one script, and what each costs in the languages in play.

The verdict, the tags and the explanation are all worked out from it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, ranges, run_sizes, run_starts
from pylid.model.hashing import word_hashes
from pylid.model.rounds import Rounds
from pylid.text.words import Words, concatenated

# A long text is read in parts of at most this many words, so that a part's sums fit in 16 bits.
LONGEST_PART = 512
# What a word is to its text. A capitalised word may be a name, which says little of the language
# around it. A word that stood among the last few (`no no no`) says nothing new.
ORDINARY, NAME, REPEAT = range(3)
_REPEAT, _REPEAT_SPAN = np.array(REPEAT, np.uint8), 3
_FIRST = np.zeros(1, np.intp)


class Reading(NamedTuple):
    """Words in parts. A part is all of one text's words in the script, or a stretch of them."""

    words: Words
    hashes: Array  # by word
    roles: Array  # by word: ORDINARY, NAME or REPEAT
    weights: Array  # by word: how much of a word it is, where shares are counted
    firsts: Array  # by part: its first word
    sizes: Array  # by part: how many words it has
    costs: Array | None = None  # (words, columns), as `units` describes; None until scored

    def scored(self, rounds: Rounds, depth: int) -> "Reading":
        """The same with the columns of every round up to `depth`."""
        words = self.words
        if not rounds.spaced:
            # What `variants` settles for a part must not depend on which parts are scored with it.
            words = words._replace(owners=self.firsts.repeat(self.sizes))
        return self._replace(costs=rounds.costs(words, self.hashes, depth, self.costs))

    @property
    def counted(self) -> Array:
        """Which words count."""
        counted: Array = self.roles < _REPEAT
        return counted

    def totals(self, by_word: Array) -> Array:
        """Each part's sum of a value that its words have."""
        totals: Array = np.add.reduceat(by_word, self.firsts, dtype=np.int32)
        return totals

    def only(self, parts: Array) -> "Reading":
        """The reading of some parts."""
        if len(parts) == len(self.firsts):
            return self
        sizes = self.sizes.take(parts)
        chosen = ranges(self.firsts.take(parts), sizes)
        costs = None if self.costs is None else self.costs.take(chosen, 0)
        hashes, roles, weights = (c.take(chosen) for c in (self.hashes, self.roles, self.weights))
        firsts = sizes.cumsum(dtype=np.intp) - sizes
        return Reading(self.words.select(chosen), hashes, roles, weights, firsts, sizes, costs)

    def in_groups(self, words: int) -> Iterator["Reading"]:
        """The same parts, about so many words at a time."""
        if len(self.hashes) <= words:
            yield self
            return
        for parts in np.split(np.arange(len(self.firsts)), run_starts(self.firsts // words)[1:]):
            yield self.only(parts)


def joined(readings: Sequence[Reading]) -> Reading:
    """Some scored readings, end to end."""
    if len(readings) == 1:
        return readings[0]
    words = concatenated([reading.words for reading in readings])
    columns = (np.concatenate(column) for column in list(zip(*readings, strict=True))[1:])
    whole = Reading(words, *columns)
    return whole._replace(firsts=whole.sizes.cumsum(dtype=np.intp) - whole.sizes)


def unscored(words: Words, names: Array, weights: Array, spaced: bool) -> Reading:
    """A reading of the words of one script. Uses `weights` up."""
    hashes, roles = word_hashes(words), names.astype(np.uint8)
    one_text = words.owners[0] == words.owners[-1]
    if spaced:
        marks = hashes if one_text else hashes + words.owners.astype(np.uint64)
        for distance in range(1, _REPEAT_SPAN + 1):
            roles[distance:][marks[distance:] == marks[:-distance]] = REPEAT
        # A chance repeat is still a word of the text. A run of them is not.
        repeats = roles == _REPEAT
        weights[1:][repeats[1:] & repeats[:-1]] = 0
    firsts = _FIRST if one_text else run_starts(words.owners)
    sizes = run_sizes(firsts, len(hashes))
    if len(hashes) > LONGEST_PART:
        # Parts are of even size, so that the last is not left with too little to go on.
        counts = -(-sizes // LONGEST_PART)
        steps = (
            ranges(np.zeros_like(counts), counts) * sizes.repeat(counts) // counts.repeat(counts)
        )
        firsts = firsts.repeat(counts) + steps
        sizes = run_sizes(firsts, len(hashes))
    return Reading(words, hashes, roles, weights, firsts, sizes)


def column_sums(values: Array, firsts: Array) -> Array:
    """Each part's sums of small, non-negative int16 values, added four columns at a time."""
    sums: Array = np.add.reduceat(values.view(np.uint64), firsts, 0).view(np.uint16)
    return sums
