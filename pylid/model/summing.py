"""Add up rows of bytes, a word at a time.

Rows are added as 64-bit numbers, eight languages in one step, which is quick even where there is
no SIMD. A byte that overflows spills into the next, so the odd bytes are also summed apart, with
16 bits each. Taken from the sum of whole numbers, they leave the sums of the even bytes:

    rows         0x01C8 + 0x02C8 = 0x0490     even bytes 200 and 200, odd bytes 1 and 2
    odd bytes    0x0001 + 0x0002 = 0x0003     3
    even bytes   0x0490 - 0x0300 = 0x0190     400
"""

import numpy as np

from pylid.arrays import Array
from pylid.text.words import Words

# Below this many words, fewer calls matter more than less work.
_FEW_WORDS = 128
# This keeps the work in the processor's cache.
_BYTES_AT_ONCE = 1 << 19
_BYTE = np.array(8, np.uint64)
_LOW_BYTES = np.array(0x00FF00FF00FF00FF, np.uint64)


def byte_places(languages: int) -> Array:
    """Where each language, and then the padding, stands in a row: even bytes first, then odd."""
    width = -(-languages // 8) * 8
    return np.arange(width, dtype=np.int32).reshape(-1, 2).T.ravel()


def summed_rows(table: Array, rows: Array, words: Words) -> Array:
    """For each word, the sum of the `table` rows that its positions name: int16, by language."""
    lanes = table.view(np.uint64)
    if len(words.starts) <= _FEW_WORDS:
        block = lanes.take(rows, axis=0, mode="clip")
        whole = np.add.reduceat(block, words.starts, 0)
        return _unzipped(whole, np.add.reduceat(_odd_bytes(block), words.starts, 0))
    # Words of one length make a block that NumPy adds up without a loop per word.
    whole, odd = np.empty((2, len(words.starts), lanes.shape[1]), np.uint64)
    by_size = words.sizes.astype(np.uint8).argsort(kind="stable")
    starts, end = words.starts.take(by_size), 0
    for size, count in enumerate(np.bincount(words.sizes).tolist()):
        offsets = np.arange(size, dtype=np.intp)[:, None]
        first, end = end, end + count
        step = _BYTES_AT_ONCE // (table.shape[1] * max(size, 1)) + 1
        for start in range(first, end, step):
            group = slice(start, min(end, start + step))
            block = lanes.take(rows.take(starts[group] + offsets, mode="clip"), 0, mode="clip")
            np.add.reduce(block, 0, out=whole[group])
            np.add.reduce(_odd_bytes(block), 0, out=odd[group])
    sums = _unzipped(whole, odd)
    return sums if (by_size[1:] > by_size[:-1]).all() else sums.take(by_size.argsort(), axis=0)


def _odd_bytes(block: Array) -> Array:
    block >>= _BYTE
    block &= _LOW_BYTES
    return block


def _unzipped(whole: Array, odd: Array) -> Array:
    whole -= odd << _BYTE
    return np.concatenate((whole, odd), axis=1).view(np.int16)
