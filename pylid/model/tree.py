"""The stored form of the character models of some languages that share a script.

It is a tree in which an n-gram's parent is the n-gram without its first character.
A language that knows an n-gram knows its parent, so each level needs only small numbers:

    children   for each n-gram of the level above, how many of this level's it is the parent of
    firsts     for each n-gram, its first character, as an index into the first level
    counts     for each n-gram, how many languages know it
    skips      for each of those, how many of the parent's languages to pass over to reach it
    changes    and its cost minus the parent's cost, modulo 256
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, narrowed, run_starts
from pylid.model.markov import Chain


class Depth(NamedTuple):
    """The n-grams of one length. An entry is one language's cost for one of them."""

    parents: Array  # by n-gram: its parent's index in the depth before
    firsts: Array  # by n-gram: its first character's cell
    counts: Array  # by n-gram: how many entries it has
    columns: Array  # by entry: the language
    costs: Array  # by entry: uint8
    parent_costs: Array  # by entry: the same language's cost for the parent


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


def order_of(arrays: Mapping[str, Array]) -> int:
    """The length of the longest n-grams."""
    return sum(name.startswith("children") for name in arrays)


def unpack(arrays: Mapping[str, Array]) -> Iterator[Depth]:
    """The inverse of `pack`, shortest n-grams first."""
    costs = arrays["unknown"]
    columns = np.arange(len(costs), dtype=np.int16)
    parent_starts = np.zeros(1, np.int32)
    for depth in range(order_of(arrays)):
        counts = arrays[f"counts{depth}"]
        parents = np.arange(len(parent_starts), dtype=np.intp).repeat(arrays[f"children{depth}"])
        starts = counts.cumsum(dtype=np.int32) - counts.astype(np.int32)
        # One running sum of the skips serves every n-gram, once each is set back to its parent.
        steps = arrays[f"skips{depth}"].astype(np.int32) + 1
        inherited = steps.cumsum(dtype=np.int32)
        before = inherited.take(starts) - steps.take(starts)
        inherited += (parent_starts.take(parents) - before - 1).repeat(counts)
        columns, parent_costs = columns[inherited], costs[inherited]
        costs = parent_costs + arrays[f"changes{depth}"]
        firsts = arrays["alphabet"].take(arrays[f"firsts{depth}"])
        yield Depth(parents, firsts, counts, columns, costs, parent_costs)
        parent_starts = starts
