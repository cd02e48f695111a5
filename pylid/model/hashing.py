"""Hashes of words and n-grams, and a perfect hash table, in array arithmetic.

Stored profiles depend on these constants: changing one means a new format version.
"""

import sys
from functools import lru_cache
from typing import Final

import numpy as np

from pylid.arrays import Array, run_sizes, run_starts
from pylid.text.words import Words

_NGRAM_BASE, _WORD_BASE = 0x9E3779B1, 0x9E3779B97F4A7C15
_INVERSE = pow(_WORD_BASE, -1, 1 << 64)
_SIZE_BITS = np.uint64(6)
_MODULUS = 1 << 32
# Without SIMD, NumPy's merge sort is five times quicker than its default; with it, the reverse.
_QUICKEST_SORT: Final = "stable" if sys.platform == "emscripten" else None

VALUE_BITS = 20
_VALUE_BITS = np.array(VALUE_BITS, np.uint32)
_EMPTY = _MODULUS - 1
_MULTIPLIERS = np.array([pow(0x85EBCA6B, n + 1, _MODULUS) for n in range(256)], np.uint32)


@lru_cache(maxsize=32)
def _powers(base: int, count: int, bits: int) -> Array:
    """`base ** 1` to `base ** count`, modulo `2 ** bits`."""
    return np.full(count, base, f"uint{bits}").cumprod(dtype=f"uint{bits}")


def ngram_factors(order: int) -> Array:
    """An n-gram's hash is the sum of its characters, last to first, times these."""
    return _powers(_NGRAM_BASE, order, 32)


def word_hashes(words: Words) -> Array:
    """The sum of `character * base ** place` over each word and its closing space, in 64 bits."""
    length = len(words.stream)
    capacity = max(1 << 12, 1 << length.bit_length())
    weighted = _powers(_WORD_BASE, capacity, 64)[1 : length + 1] * words.stream
    hashes: Array = np.add.reduceat(weighted, words.starts)
    # Dividing by the power at a word's start makes its hash the same wherever it stands.
    hashes *= _powers(_INVERSE, capacity, 64).take(words.starts)
    return hashes


def distinct(hashes: Array, sizes: Array) -> tuple[Array, Array]:
    """One index for each distinct word, shortest first, and each word's place among those.

    One sort does it all, of numbers that hold a word's size, then its hash, then its index.
    """
    index_bits = np.uint64(len(hashes).bit_length())
    numbers = hashes >> _SIZE_BITS >> index_bits << index_bits
    numbers |= sizes.astype(np.uint64) << np.uint64(64) - _SIZE_BITS
    numbers |= np.arange(len(hashes), dtype=np.uint64)
    numbers.sort(kind=_QUICKEST_SORT)
    words = numbers >> index_bits
    indices = (numbers ^ words << index_bits).astype(np.intp)
    firsts = run_starts(words)
    places = np.empty(len(hashes), np.intp)
    places[indices] = np.arange(len(firsts), dtype=np.intp).repeat(run_sizes(firsts, len(indices)))
    return indices.take(firsts), places


class PerfectTable:
    """A map from distinct 32-bit hashes to small values, with no probing.

    A hash's top bits pick a bucket, whose multiplier was chosen so that no two hashes share a
    slot. A slot holds a value and 12 check bits, so about one absent hash in 10,000 is found.
    """

    def __init__(self, hashes: Array, values: Array, choices: Array | None = None) -> None:
        """`choices` are those of an earlier table of the same hashes, to save the search."""
        slot_bits = max(8, (len(hashes) * 3 // 2).bit_length())
        self._slot_shift = np.array(32 - slot_bits, np.uint32)
        self._bucket_shift = np.array(34 - slot_bits, np.uint32)
        self._slots = np.full(1 << slot_bits, _EMPTY, np.uint32)
        buckets = hashes >> self._bucket_shift
        self.choices = self._choose(hashes, buckets) if choices is None else choices
        self._multipliers = _MULTIPLIERS.take(self.choices)
        mixed = hashes * self._multipliers.take(buckets)
        self._slots[mixed >> self._slot_shift] = mixed << _VALUE_BITS | values

    def _choose(self, hashes: Array, buckets: Array) -> Array:
        choices = np.zeros(len(self._slots) // 4, np.uint8)
        taken = np.zeros(len(self._slots), np.bool_)
        sizes = np.bincount(buckets.astype(np.intp)).take(buckets)
        # Full buckets go first, while there is room.
        for size in range(int(sizes.max(initial=0)), 0, -1):
            waiting = (sizes == size).nonzero()[0]
            for choice, multiplier in enumerate(_MULTIPLIERS):
                if not len(waiting):
                    break
                slots = hashes[waiting] * multiplier >> self._slot_shift
                fits = np.zeros(len(waiting), np.bool_)
                fits[np.unique(slots, return_index=True)[1]] = True
                failed = np.isin(buckets[waiting], buckets[waiting[~fits | taken[slots]]])
                taken[slots[~failed]] = True
                choices[buckets[waiting]] = choice
                waiting = waiting[failed]
        return choices

    def find(self, hashes: Array) -> Array:
        """Each hash's value, or at least `2 ** VALUE_BITS - 1` where it is absent."""
        mixed = self._multipliers.take((hashes >> self._bucket_shift).view(np.int32), mode="clip")
        mixed *= hashes
        found: Array = self._slots.take((mixed >> self._slot_shift).view(np.int32), mode="clip")
        mixed <<= _VALUE_BITS
        found ^= mixed
        return found
