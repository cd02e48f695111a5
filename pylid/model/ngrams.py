"""The character models of all the languages of one script, as one table with a row per n-gram.

The stored form is a tree in which an n-gram's parent is the n-gram without its first character.
A language that knows an n-gram knows its parent, so each level needs only small numbers:

    children   for each n-gram of the level above, how many of this level's it is the parent of
    firsts     for each n-gram, its first character, as an index into the first level
    counts     for each n-gram, how many languages know it
    skips      for each of those, how many of the parent's languages to pass over to reach it
    changes    and its cost minus the parent's cost, modulo 256
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from pylid.arrays import Array, narrowed, run_starts
from pylid.model.hashing import PerfectTable, ngram_factors
from pylid.model.markov import Chain
from pylid.text.characters import SPACE
from pylid.text.words import Words

# Below this many words, fewer calls matter more than less work.
_FEW_WORDS = 1024
# These keep the work in the processor's cache.
_POSITIONS_AT_ONCE, _ROWS_AT_ONCE = 1 << 15, 1 << 12
_TRIED_FIRST = 3
_SPACE = np.array(SPACE, np.uint32)
_BYTE = np.array(8, np.uint64)
_LOW_BYTES = np.array(0x00FF00FF00FF00FF, np.uint64)


def pack(chains: Sequence[Chain]) -> dict[str, Array]:
    """Merge some languages' models into the stored form. Languages keep their order."""
    width = len(chains)
    alphabet = np.unique(np.concatenate([chain.levels[0].firsts for chain in chains]))
    costs = np.array([chain.unknown_cost for chain in chains], np.uint8)
    arrays = {"alphabet": alphabet, "unknown": costs}
    # An entry is one language's n-gram. `entries` says where each chain's last level went.
    entries = [np.array([column], np.intp) for column in range(width)]
    nodes, node_starts = np.zeros(width, np.int64), np.zeros(1, np.intp)
    for depth in range(len(chains[0].levels)):
        levels = [chain.levels[depth] for chain in chains]
        parents = np.concatenate([e[lv.suffixes] for e, lv in zip(entries, levels, strict=True)])
        firsts = alphabet.searchsorted(np.concatenate([level.firsts for level in levels]))
        keys = nodes[parents] * len(alphabet) + firsts
        order = keys.argsort(kind="stable")
        keys, parents = keys[order], parents[order]
        starts = run_starts(keys)
        counts = np.diff(starts, append=len(keys))
        parent_nodes = nodes[parents[starts]].astype(np.intp)
        skips = np.diff(parents, prepend=0) - 1
        skips[starts] = parents[starts] - node_starts[parent_nodes]
        new_costs = np.concatenate([level.costs for level in levels])[order]
        arrays |= {
            f"children{depth}": narrowed(np.bincount(parent_nodes, minlength=len(node_starts))),
            f"firsts{depth}": narrowed(firsts[order][starts]),
            f"counts{depth}": narrowed(counts),
            f"skips{depth}": narrowed(skips),
            f"changes{depth}": new_costs - costs[parents],
        }
        entries = np.split(order.argsort(), np.cumsum([len(level.costs) for level in levels])[:-1])
        nodes = np.arange(len(starts), dtype=np.int64).repeat(counts)
        costs, node_starts = new_costs, starts
    return arrays


class NgramTable:
    """Scores words by their characters, for every language of a script at once."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        order = sum(name.startswith("children") for name in arrays)
        alphabet, costs = arrays["alphabet"], arrays["unknown"]
        all_counts = [arrays[f"counts{depth}"] for depth in range(order)]
        total = 1 + sum(map(len, all_counts))
        width = -(-len(costs) // 8) * 8
        self._rows = np.empty((total, width), np.uint8)
        # The first half of the languages take the even bytes of a row, and the rest the odd.
        columns = np.arange(width, dtype=np.int16).reshape(-1, 2).T.ravel()[: len(costs)]
        self._factors = ngram_factors(order)[:, None]
        hashes = np.zeros(total, np.uint32)

        # Longer n-grams get lower rows, so the longest match is the lowest row found.
        above = slice(total - 1, total)
        self._rows[above] = 255
        self._rows[above, columns] = costs
        node_starts = np.zeros(1, np.int32)
        for depth, counts in enumerate(all_counts):
            here = slice(above.start - len(counts), above.start)
            parents = np.arange(len(node_starts), dtype=np.intp).repeat(arrays[f"children{depth}"])
            hashes[here] = alphabet.take(arrays[f"firsts{depth}"]) * self._factors[depth]
            hashes[here] += hashes[above].take(parents)
            self._rows[above].take(parents, axis=0, out=self._rows[here], mode="clip")

            starts = counts.cumsum(dtype=np.int32) - counts.astype(np.int32)
            steps = arrays[f"skips{depth}"].astype(np.int32) + 1
            inherited = steps.cumsum(dtype=np.int32)
            before = inherited.take(starts) - steps.take(starts)
            inherited += (node_starts.take(parents) - before - 1).repeat(counts)
            columns = columns.take(inherited)
            costs = costs.take(inherited) + arrays[f"changes{depth}"]
            row_starts = np.arange(len(counts), dtype=np.intp) * width
            self._rows[here].reshape(-1)[row_starts.repeat(counts) + columns] = costs
            above, node_starts = here, starts

        self._unknown_row = np.array(total - 1, np.uint32)
        # A few n-grams in a million share a hash; the shortest keeps it.
        self.shadowed = arrays["shadowed"] if "shadowed" in arrays else _shadowed(hashes)
        rows = np.delete(np.arange(total - 1, dtype=np.uint32), self.shadowed)
        self._table = PerfectTable(hashes.take(rows), rows, arrays.get("choices"))

    def shortcuts(self) -> dict[str, Array]:
        """Arrays to store beside the tree, so that loading it needs no search."""
        return {"shadowed": self.shadowed, "choices": self._table.choices}

    def _longest_matches(self, stream: Array) -> Array:
        """For each position, the row of the longest known n-gram that ends there."""
        order = len(self._factors)
        padded = np.zeros(len(stream) + order - 1, np.uint32)
        padded[order - 1 :] = stream
        # Row k of this view is the stream, k characters late.
        late = np.ndarray((order, len(stream)), np.uint32, padded, 4 * (order - 1), (-4, 4))
        rows = np.empty(len(stream), np.uint32)
        for start in range(0, len(stream), _POSITIONS_AT_ONCE):
            part = slice(start, start + _POSITIONS_AT_ONCE)
            hashes = late[:, part] * self._factors
            # No n-gram reaches into the word before, where a chance match would let it count.
            inside = late[1:-1, part] != _SPACE
            for nearer, farther in pairwise(inside):
                farther &= nearer
            hashes[2:] *= inside
            shorter = hashes[0]
            for longer in hashes[1:]:
                longer += shorter
                shorter = longer
            # One of the longest few is nearly always known, so the others are seldom looked up.
            found = rows[part] = self._lowest_rows(hashes[-_TRIED_FIRST:])
            missed = (found == self._unknown_row).nonzero()[0]
            if len(missed):
                rows[start + missed] = self._lowest_rows(hashes[:-_TRIED_FIRST].take(missed, 1))
        return rows

    def _lowest_rows(self, hashes: Array) -> Array:
        rows: Array = np.minimum.reduce(self._table.find(hashes), 0, initial=self._unknown_row)
        return rows

    def costs(self, words: Words) -> Array:
        """-ln P_chars in units, plus a constant per position: int16, (words, padded languages).

        Quickest when the words come shortest first.
        """
        rows = self._longest_matches(words.stream).view(np.int32)
        lanes = self._rows.view(np.uint64)
        if len(words.starts) <= _FEW_WORDS:
            block = lanes.take(rows, axis=0, mode="clip")
            wrapped = np.add.reduceat(block, words.starts, 0)
            return _unzipped(wrapped, np.add.reduceat(_odd_bytes(block), words.starts, 0))
        # Words of one length make a block that NumPy adds up without a loop per word.
        wrapped, odd = np.empty((2, len(words.starts), lanes.shape[1]), np.uint64)
        by_size = words.sizes.astype(np.uint8).argsort(kind="stable")
        starts, end = words.starts.take(by_size), 0
        for size, count in enumerate(np.bincount(words.sizes).tolist()):
            offsets = np.arange(size, dtype=np.intp)[:, None]
            first, end = end, end + count
            for start in range(first, end, _ROWS_AT_ONCE // max(size, 1)):
                group = slice(start, min(end, start + _ROWS_AT_ONCE // size))
                found = rows.take(starts[group] + offsets, mode="clip")
                block = lanes.take(found, axis=0, mode="clip")
                np.add.reduce(block, 0, out=wrapped[group])
                np.add.reduce(_odd_bytes(block), 0, out=odd[group])
        sums = _unzipped(wrapped, odd)
        return sums if (by_size[1:] > by_size[:-1]).all() else sums.take(by_size.argsort(), axis=0)


# Rows are added as 64-bit words, which is quick even where there is no SIMD. The odd bytes are
# summed apart in 16-bit lanes; taken from the sum of whole words, they leave the even bytes' sums.


def _odd_bytes(block: Array) -> Array:
    block >>= _BYTE
    block &= _LOW_BYTES
    return block


def _unzipped(wrapped: Array, odd: Array) -> Array:
    wrapped -= odd << _BYTE
    return np.concatenate((wrapped, odd), axis=1).view(np.int16)


def _shadowed(hashes: Array) -> Array:
    """The rows whose hash a later row has too."""
    order = hashes.argsort(kind="stable")
    rows: Array = order[:-1][hashes[order[1:]] == hashes[order[:-1]]].astype(np.int32)
    return rows
