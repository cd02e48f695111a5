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
from functools import lru_cache

import numpy as np

from pylid.arrays import Array, narrowed, ranges
from pylid.model.markov import UNITS_PER_NAT

LEVELS_PER_NAT = 2
LOWEST_RATIO = -2.0  # r at level 0, which stands for no entry
_LONGEST_GAP = 255
_BUCKET_BITS = np.array(6, np.uint32)


def ratio_levels(ratios: Array) -> Array:
    """The level that stands for each r."""
    levels: Array = np.rint((ratios - LOWEST_RATIO) * LEVELS_PER_NAT).clip(0, 255).astype(np.uint8)
    return levels


@lru_cache(maxsize=32)
def level_bonuses(lexicon_weight: float) -> Array:
    """For each level, how many units it takes off a word's cost, at this λ."""
    # At λ = 1 the characters still judge a word that is in no lexicon.
    odds = lexicon_weight / max(1 - lexicon_weight, 1e-12)
    ratios = (level / LEVELS_PER_NAT + LOWEST_RATIO for level in range(1, 256))
    units = (round(UNITS_PER_NAT * math.log1p(odds * math.exp(ratio))) for ratio in ratios)
    return np.array([0, *units], np.int16)


def pack(hashes: Array, columns: Array, levels: Array, keys_per_word: int) -> dict[str, Array]:
    """The stored form of some entries. One unknown word in `keys_per_word` will match one."""
    divisor = max(1, (1 << 32) // (max(1, len(np.unique(hashes))) * keys_per_word + 1))
    keys = hashes.astype(np.int64) // divisor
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
    return arrays | {"divisor": np.array(divisor, np.uint32)}


class Lexicon:
    """Finds every language's entry for many words at once."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._divisor = arrays["divisor"]
        self._columns, self._levels = arrays["columns"], arrays["levels"]
        keys = arrays["gaps"].cumsum(dtype=np.uint32)
        self._key_ends = keys.astype(np.uint8)
        # A bucket holds the entries whose keys differ only in their last bits.
        keys >>= _BUCKET_BITS
        buckets = (0xFFFFFFFF // int(self._divisor) >> int(_BUCKET_BITS)) + 1
        self._bounds = np.zeros(buckets + 1, np.int32)
        self._bounds[1:][keys] = np.arange(1, len(keys) + 1, dtype=np.int32)
        np.maximum.accumulate(self._bounds, out=self._bounds)

    def lower(self, costs: Array, hashes: Array, bonuses: Array) -> None:
        """Take the lexicon's bonuses off `costs`, (words, languages), in place."""
        keys = hashes // self._divisor
        buckets = (keys >> _BUCKET_BITS).astype(np.intp)
        firsts = self._bounds.take(buckets)
        counts = (self._bounds[1:].take(buckets) - firsts).astype(np.intp)
        entries = ranges(firsts, counts)
        matches = self._key_ends.take(entries) == keys.astype(np.uint8).repeat(counts)
        cells = np.arange(0, costs.size, costs.shape[1], dtype=np.intp).repeat(counts)[matches]
        entries = entries[matches]
        cells += self._columns.take(entries)
        flat = costs.reshape(-1)
        flat[cells] = flat.take(cells) - bonuses.take(self._levels.take(entries))
