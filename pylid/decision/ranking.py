"""A verdict is ten int32 keys: the likeliest answers, best first.

A key is an answer's gap behind the best one, in nats, as a float32 whose last bits are replaced by
the answer's number. Positive floats sort as their bits do, so sorting the keys ranks the answers,
and a tie goes to the lower number. With 11 bits for the number, answer 7 at 1.5 nats behind is
0x3FC00000 | 7.
"""

from collections.abc import Collection, Iterable

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import UNDETERMINED

RANKED = 10
# Why a text has no language. These are the first answers' numbers, too.
REASONS = ("no-text", "not-language", "unknown-language", "not-a-candidate")
NO_TEXT, NOT_LANGUAGE, UNKNOWN_LANGUAGE, NOT_A_CANDIDATE = range(4)
# The gap of what is no answer at all, such as padding.
NEVER = 1e9


class Answers:
    """Numbers every answer: the reasons for "und", then all the languages, candidates or not."""

    def __init__(self, known: Iterable[str], candidates: Collection[str]) -> None:
        self.tags = (*[UNDETERMINED] * len(REASONS), *known)
        self.numbers = {tag: number for number, tag in enumerate(self.tags)}
        self.said = tuple(tag if tag in candidates else UNDETERMINED for tag in self.tags)
        self.is_language = np.array(self.said) != UNDETERMINED
        self.number_mask = np.array((1 << len(self.tags).bit_length()) - 1, np.int32)
        self._gap_mask = ~self.number_mask
        self._never = self.keys(np.array([NEVER], np.float32), NO_TEXT)

    def keys(self, gaps: Array, numbers: Array | int) -> Array:
        """Turn float32 gaps into keys, in place."""
        keys: Array = gaps.view(np.int32)
        keys &= self._gap_mask
        keys |= numbers
        return keys

    def gaps(self, keys: Array) -> Array:
        """The gaps that keys hold."""
        gaps: Array = (keys & self._gap_mask).view(np.float32)
        return gaps

    def certain(self, number: int, count: int) -> Array:
        """`count` verdicts that leave no doubt."""
        keys = np.full((count, RANKED), self._never, np.int32)
        keys[:, 0] = number
        return keys

    def ranked(self, costs: Array, numbers: Array) -> Array:
        """A verdict for each row of float32 costs, -ln of unscaled odds. Uses `costs` up."""
        costs -= np.minimum.reduce(costs, 1, keepdims=True)
        keys = self.keys(costs, numbers)
        if keys.shape[1] < RANKED:
            keys = np.concatenate([keys, np.full((len(keys), RANKED), self._never)], axis=1)
        keys.partition(RANKED - 1, 1)
        keys = keys[:, :RANKED].copy()
        keys.sort(1)
        return keys

    def probabilities(self, keys: Array) -> Array:
        """The probability of each answer, to six decimals so that platforms agree."""
        weights = np.exp(-self.gaps(keys).astype(np.float64))
        weights /= np.add.reduce(weights, -1, keepdims=True)
        rounded: Array = weights.round(6)
        return rounded
