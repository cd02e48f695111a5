"""The lexicons of all the languages of one script, in about two bytes an entry.

An entry holds no word. It is a key made from the word's hash, a language, and a level for
r = ln(P_lexicon / P_chars), from which the mixture follows by one addition:

    ln(λ P_lexicon + (1 - λ) P_chars) = ln P_chars + ln(1 - λ) + ln(1 + e^r λ / (1 - λ))

Keys are short, so a few unknown words in a hundred match some entry. That does next to no harm:
it lifts one arbitrary language, by a ratio to a character score that is usually far behind.
Entries are stored in key order, as `gaps` between keys, `columns` and `levels`.
"""

import math
from collections.abc import Mapping

import numpy as np

from pylid.arrays import Array, narrowed, ranges
from pylid.model.units import UNITS_PER_NAT

LEVELS_PER_NAT = 2
LOWEST_RATIO = -2.0  # r at level 0, which stands for no entry
_LONGEST_GAP = 255
_LEVELS = 64
_HIGHEST_HASH = (1 << 64) - 1
_ENTRIES_AT_ONCE = 1 << 18
_SIX, _THIRTEEN = np.array(6, np.uint32), np.array(13, np.int64)
_LOW_BITS = np.array((1 << 13) - 1, np.int64)
# Added to an entry's key bits, these make exactly 64 when the keys are equal.
_COMPLEMENTS = 64 - np.arange(256, dtype=np.int64) % 64 << 6


def ratio_levels(ratios: Array) -> Array:
    """The level that stands for each r."""
    levels: Array = np.rint((ratios - LOWEST_RATIO) * LEVELS_PER_NAT).clip(0, _LEVELS - 1)
    return levels.astype(np.uint8)


def level_bonuses(lexicon_weight: float) -> Array:
    """For each level, how many units it takes off a word's cost, at this λ."""
    # At λ = 1 the characters still judge a word that is in no lexicon.
    odds = lexicon_weight / max(1 - lexicon_weight, 1e-12)
    ratios = (level / LEVELS_PER_NAT + LOWEST_RATIO for level in range(1, _LEVELS))
    units = (round(UNITS_PER_NAT * math.log1p(odds * math.exp(ratio))) for ratio in ratios)
    return np.array([0, *units], np.int16)


def bonus_table(by_level: Array) -> Array:
    """Bonuses as `Lexicon.lower` takes them: zero wherever the keys differ."""
    return np.pad(by_level, (64 * _LEVELS, 63 * _LEVELS))


def key_divisor(words: int, keys_per_word: int) -> int:
    """What to divide hashes by, so that one unknown word in `keys_per_word` matches an entry."""
    return _HIGHEST_HASH // (words * keys_per_word + 1)


def pack(hashes: Array, columns: Array, levels: Array, divisor: int) -> dict[str, Array]:
    """The stored form of some entries."""
    keys = (hashes // np.uint64(divisor)).astype(np.int64)
    order = np.lexsort((-levels.astype(np.int16), columns, keys))
    keys, columns, levels = keys[order], columns[order], levels[order]
    distinct = (np.diff(keys, prepend=-1) != 0) | (np.diff(columns, prepend=0) != 0)
    # A gap too long for a byte is bridged by entries of level 0.
    bridges, rests = np.divmod(np.diff(keys[distinct], prepend=0), _LONGEST_GAP)
    places = ((bridges + 1).cumsum() - 1).astype(np.intp)
    total = len(places) + int(bridges.sum())
    arrays = {
        "gaps": np.full(total, _LONGEST_GAP, np.uint8),
        "columns": np.zeros(total, narrowed(columns).dtype),
        "levels": np.zeros(total, np.uint8),
    }
    for array, values in zip(
        arrays.values(), (rests, columns[distinct], levels[distinct]), strict=True
    ):
        array[places] = values
    return arrays | {"divisor": np.array([divisor], np.uint64)}


class Lexicon:
    """Finds every language's entry for many words at once.

    A bucket holds the entries whose keys differ only in their last 6 bits. In memory an entry is
    `column << 13 | those bits << 6 | level`, so that one addition both compares keys and finds the
    cell to change. Say that a word's key ends in 5, and that its row begins at cell 640:

        query   640 << 13 | (64 - 5) << 6
        entry     3 << 13 |       5  << 6 | 20      column 3, a key that ends in 5, level 20
        sum     643 << 13 |      64  << 6 | 20

    The sum's top is the cell. Its last 13 bits index `bonus_table`, which is zero but where the
    middle came to exactly 64.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._divisor = arrays["divisor"].reshape(())
        keys = arrays["gaps"].cumsum(dtype=np.uint32)
        self._entries = arrays["columns"].astype(np.uint32)
        self._entries <<= 7
        self._entries |= keys.astype(np.uint8) & np.uint8(63)
        self._entries <<= 6
        self._entries |= arrays["levels"]
        keys >>= _SIX
        self._bounds = np.zeros((_HIGHEST_HASH // int(self._divisor) >> 6) + 2, np.int32)
        for start in range(0, len(keys), _ENTRIES_AT_ONCE):
            part = keys[start : start + _ENTRIES_AT_ONCE]
            self._bounds[1:][part] = np.arange(start + 1, start + 1 + len(part), dtype=np.int32)
        np.maximum.accumulate(self._bounds, out=self._bounds)

    def lower(self, costs: Array, hashes: Array, bonuses: Array) -> None:
        """Take each entry's bonus off `costs`, (words, languages), in place."""
        keys = hashes // self._divisor
        buckets = (keys >> _SIX).astype(np.intp)
        firsts = self._bounds.take(buckets)
        counts = (self._bounds[1:].take(buckets) - firsts).astype(np.intp)
        queries = np.arange(0, costs.size << 13, costs.shape[1] << 13, dtype=np.int64)
        queries += _COMPLEMENTS.take(keys.astype(np.uint8))
        found = queries.repeat(counts)
        found += self._entries.take(ranges(firsts, counts), mode="clip")
        amounts = bonuses.take((found & _LOW_BITS).astype(np.intp, copy=False), mode="clip")
        found >>= _THIRTEEN
        np.subtract.at(costs.reshape(-1), found.astype(np.intp, copy=False), amounts)
