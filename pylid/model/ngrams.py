"""Score words by their characters, for every language of a block at once.

A word's cost is the sum, over its positions, of one number for the longest known n-gram that ends
there (see `markov`). An n-gram that many languages know has a row with a byte for each language.
One that few know borrows the row of its nearest ancestor that has one, and lists what differs.
Among a thousand languages, ` the` has a row; ` thw` uses the row of `hw`, and then the few changes
of `thw` and its own. Rows for every n-gram would take ten times the memory.
"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from pylid.arrays import Array, narrowed, ranges
from pylid.model import tree
from pylid.model.hashing import PerfectTable, ngram_factors
from pylid.model.summing import byte_places, summed_rows
from pylid.text.characters import SPACE
from pylid.text.words import Words

# In a narrow block every n-gram has a row. In a wide one, a language in this many must know it.
_NARROW, _ROW_FOR_ONE_IN = 128, 32
# This keeps the work in the processor's cache.
_POSITIONS_AT_ONCE = 1 << 15
_TRIED_FIRST = 3
_SPACE = np.array(SPACE, np.uint32)


class _Changes:
    """How the n-grams that have no row differ from their parents."""

    def __init__(self, counts: Array, listed: list[tuple[Array, Array]], parents: Array) -> None:
        """`counts` is by n-gram. `listed` has each length's columns and changes, longest first."""
        self._counts, self._starts = counts, counts.cumsum(dtype=np.int32) - counts
        self._columns, self._changes = map(np.concatenate, zip(*listed, strict=True))
        self._parents, self._order = parents, len(listed)

    def add(self, costs: Array, words: Words, nodes: Array) -> None:
        """Add to `costs` the changes of each position's n-gram, and of its ancestors."""
        ancestors = [nodes[1:]]
        for _ in range(1, self._order):
            ancestors.append(self._parents.take(ancestors[-1], mode="clip"))
        lineage = np.array(ancestors).T.ravel()
        counts = self._counts.take(lineage, mode="clip").astype(np.intp)
        entries = ranges(self._starts.take(lineage, mode="clip"), counts)
        by_word = np.add.reduceat(counts, (words.starts - 1) * self._order)
        cells = np.arange(0, costs.size, costs.shape[1], dtype=np.intp).repeat(by_word)
        cells += self._columns.take(entries, mode="clip")
        np.add.at(costs.reshape(-1), cells, self._changes.take(entries, mode="clip"))


class NgramTable:
    """The character models of a block. Its n-grams are numbered longest first, the root last."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        languages, order = len(arrays["unknown"]), tree.order_of(arrays)
        places = byte_places(languages)
        least = 1 if languages <= _NARROW else languages // _ROW_FOR_ONE_IN
        counts = np.concatenate([arrays[f"counts{depth}"] for depth in reversed(range(order))])
        has_row = np.append(counts >= least, True)
        total = len(has_row)
        self._factors = ngram_factors(order)[:, None]
        self._rows = np.full((np.count_nonzero(has_row), len(places)), 255, np.uint8)
        self._rows[-1, places[:languages]] = arrays["unknown"]
        row_of = has_row.cumsum(dtype=np.int32) - 1
        hashes, parents = np.zeros(total, np.uint32), np.full(total, total - 1, np.int32)

        start, listed = total - 1, []
        for depth, factor in zip(tree.unpack(arrays), self._factors, strict=True):
            here = slice(start - len(depth.counts), start)
            parents[here] = depth.parents + start
            hashes[here] = depth.firsts * factor + hashes.take(parents[here])
            own, inherited = has_row[here], row_of.take(parents[here])
            self._rows[row_of[here][own]] = self._rows.take(inherited[own], 0)
            in_row = own.repeat(depth.counts)
            cells = (row_of[here] * len(places)).repeat(depth.counts * own)
            self._rows.reshape(-1)[cells + places[depth.columns[in_row]]] = depth.costs[in_row]
            changes = depth.costs[~in_row].astype(np.int16) - depth.parent_costs[~in_row]
            listed.append((depth.columns[~in_row], changes))
            row_of[here] = np.where(own, row_of[here], inherited)
            start = here.start

        self._row_of, self._changes = row_of, None
        if not has_row.all():
            self._changes = _Changes(
                narrowed(np.append(counts, 0) * ~has_row), listed[::-1], parents
            )
        self._root = np.array(total - 1, np.uint32)
        # A few n-grams in a million share a hash; the shortest keeps it.
        self.shadowed = arrays["shadowed"] if "shadowed" in arrays else _shadowed(hashes)
        nodes = np.delete(np.arange(total - 1, dtype=np.uint32), self.shadowed)
        self._table = PerfectTable(hashes.take(nodes), nodes, arrays.get("choices"))

    def costs(self, words: Words) -> Array:
        """-ln P_chars as `units` describes: int16, (words, languages padded to a multiple of 8)."""
        nodes = self._longest_matches(words.stream).view(np.int32)
        if self._changes is None:
            return summed_rows(self._rows, nodes, words)
        costs = summed_rows(self._rows, self._row_of.take(nodes, mode="clip"), words)
        self._changes.add(costs, words, nodes)
        return costs

    def shortcuts(self) -> dict[str, Array]:
        """Arrays to store beside the tree, so that loading it needs no search."""
        return {"shadowed": self.shadowed, "choices": self._table.choices}

    def _longest_matches(self, stream: Array) -> Array:
        """For each position, the longest known n-gram that ends there."""
        order = len(self._factors)
        padded = np.zeros(len(stream) + order - 1, np.uint32)
        padded[order - 1 :] = stream
        # Row k of this view is the stream, k characters late.
        late = np.ndarray((order, len(stream)), np.uint32, padded, 4 * (order - 1), (-4, 4))
        nodes = np.empty(len(stream), np.uint32)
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
            found = nodes[part] = self._lowest(hashes[-_TRIED_FIRST:])
            missed = (found == self._root).nonzero()[0]
            if len(missed):
                nodes[start + missed] = self._lowest(hashes[:-_TRIED_FIRST].take(missed, 1))
        return nodes

    def _lowest(self, hashes: Array) -> Array:
        nodes: Array = np.minimum.reduce(self._table.find(hashes), 0, initial=self._root)
        return nodes


def _shadowed(hashes: Array) -> Array:
    """The n-grams whose hash a later one has too."""
    order = hashes.argsort(kind="stable")
    nodes: Array = order[:-1][hashes[order[1:]] == hashes[order[:-1]]].astype(np.int32)
    return nodes
