"""Find the parts that are better read as two languages, and divide their words.

Summed over a mixed text, the scores favour whichever language minds the other's words least, or a
third that half fits both. So the winner is given the partner that best explains the words that it
fits badly, that partner picks its own, and the two share out the words.
"""

from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, ranges
from pylid.decision.constants import Constants
from pylid.decision.scores import scores_of
from pylid.model.reading import Reading, column_sums
from pylid.model.units import UNITS_PER_NAT

# A word's neighbours sway it from up to this far away.
_REACH = 3


class Division(NamedTuple):
    """The parts that are in two languages."""

    parts: Array
    second: Array  # by word of the whole reading: whether it is in its part's second language
    own: Array  # by word of the whole reading: its loss in its language, and for switching to it


def swayed(leads: Array, firsts: Array, switch: int) -> Array:
    """Each word's lead for one language over another, with what its neighbours say.

    This is Viterbi for two states, cut short: a neighbour passes on its own lead and what it has
    heard, but never more than a switch would cost.

    >>> swayed(np.array([9, -1, 9, -9, 1]), np.array([0]), 3).tolist()
    [11, 5, 8, -5, -2]
    """
    limits = np.full(len(leads), switch, leads.dtype)
    limits[firsts] = 0
    highest = limits[1:]
    lowest = -highest
    forwards, backwards = leads.copy(), leads.copy()
    for _ in range(_REACH):
        forwards[1:] = leads[1:] + np.maximum(np.minimum(forwards[:-1], highest), lowest)
        backwards[:-1] = leads[:-1] + np.maximum(np.minimum(backwards[1:], highest), lowest)
    total: Array = forwards + backwards - leads
    return total


def divide(
    reading: Reading,
    losses: Array,
    own: Array,
    best: Array,
    counts: Array,
    scales: Array,
    handicaps: Array,
    constants: Constants,
) -> Division | None:
    """`own` is each word's loss in its part's winner, and `best` that winner's score."""
    chance = np.int16(constants.chance_lead * UNITS_PER_NAT)
    switch = round(constants.switch * UNITS_PER_NAT)
    entries = constants.entry + constants.entry_per_word * counts
    parts = (reading.totals(np.maximum(own - chance, 0)) * scales > entries).nonzero()[0]
    if not len(parts):
        return None
    sizes = reading.sizes.take(parts)
    words = ranges(reading.firsts.take(parts), sizes)
    firsts = sizes.cumsum(dtype=np.intp) - sizes
    losses, scales = losses.take(words, 0), scales.take(parts)
    handicaps = handicaps.take(parts, 0, mode="clip")
    rows, owners = np.arange(len(words)), np.arange(len(parts))

    def partner(held: Array) -> tuple[Array, Array]:
        # Among many languages some always lead on a word by chance, so a small lead is no gain.
        shared = np.minimum(losses, np.maximum(held - chance, 0)[:, None])
        columns = scores_of(column_sums(shared, firsts), scales, handicaps).argmin(1)
        return losses[rows, columns.repeat(sizes)], handicaps[owners, columns]

    in_second, second_handicaps = partner(own.take(words))
    in_first, first_handicaps = partner(in_second)
    second = swayed(in_first - in_second, firsts, switch) > 0
    path = np.where(second, in_second, in_first)
    switches = np.zeros(len(words), np.bool_)
    np.not_equal(second[1:], second[:-1], out=switches[1:])
    switches[firsts] = False
    path[switches] += switch

    scores = np.add.reduceat(path, firsts, dtype=np.int32) * scales
    scores += first_handicaps + second_handicaps + entries.take(parts)
    mixed = (scores < best.take(parts)) & np.logical_or.reduceat(switches, firsts)
    if not np.count_nonzero(mixed):
        return None
    kept = mixed.repeat(sizes)
    division = Division(parts[mixed], np.zeros(len(own), np.bool_), own.copy())
    division.second[words[kept]], division.own[words[kept]] = second[kept], path[kept]
    return division
