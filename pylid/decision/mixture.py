"""Find the parts that are better read as two languages, and divide their words.

Summed over a mixed text, the scores favour whichever language minds the other's words least, or a
third that half fits both. So the winner is given the partner that best explains the words that it
fits badly, that partner picks its own, and the two share out the words.
"""

from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, ranges
from pylid.decision.constants import Constants
from pylid.decision.scores import Scored, scores_of
from pylid.model.reading import Reading, column_sums
from pylid.model.units import UNITS_PER_NAT

# A word's neighbours sway it from up to this far away.
_REACH = 3


class Division(NamedTuple):
    """The parts that are in two languages, and their words."""

    parts: Array
    words: Array  # indices into the reading
    firsts: Array  # where each part begins among those
    second: Array  # by word: whether it is in its part's second language
    own: Array  # by word: its loss in its language, with the cost of any switch to it

    def split(self, totals: Array, seconds: Array) -> Array:
        """Totals by side, from those of every part and of the second sides."""
        by_side = np.concatenate([totals, seconds])
        by_side[self.parts] -= seconds
        return by_side


def swayed(leads: Array, switches: Array) -> Array:
    """Each word's lead for one language over another, with what its neighbours say.

    This is Viterbi for two states, cut short: a neighbour passes on its own lead and what it has
    heard, but never more than a switch would cost. `switches[n]` is that cost before word n.

    >>> swayed(np.array([9, -1, 9, -9, 1]), np.array([0, 3, 3, 3, 3])).tolist()
    [11, 5, 8, -5, -2]
    """
    # One row runs forwards and the other backwards.
    own = np.array([leads, leads[::-1]])
    highest = np.array([switches[1:], switches[:0:-1]])
    lowest, heard = -highest, own.copy()
    for _ in range(_REACH):
        passed = np.maximum(np.minimum(heard[:, :-1], highest), lowest)
        np.add(own[:, 1:], passed, out=heard[:, 1:])
    total: Array = heard[0] + heard[1, ::-1] - leads
    return total


def divide(
    reading: Reading, losses: Array, own: Array, scored: Scored, guest: int, constants: Constants
) -> Division | None:
    """`own` is each word's loss in its part's winner, and `guest` the column that mixes freely."""
    # Among many languages some always lead on a word by chance, so a small lead is no gain.
    chance = round(constants.chance_lead * UNITS_PER_NAT)
    hopes = reading.totals(np.minimum(np.maximum(own, chance), 3 * chance) - chance)
    parts = (hopes > constants.least_hope * UNITS_PER_NAT * reading.sizes).nonzero()[0]
    if not len(parts):
        return None
    sizes = reading.sizes.take(parts)
    words = ranges(reading.firsts.take(parts), sizes)
    firsts = sizes.cumsum(dtype=np.intp) - sizes
    losses, scales = losses.take(words, 0), scored.scales.take(parts)
    handicaps = scored.handicaps.take(parts, 0, mode="clip")
    rows, owners = np.arange(len(words)), np.arange(len(parts))

    def partner(held: Array) -> tuple[Array, Array]:
        shared = np.minimum(losses, np.maximum(held - chance, 0)[:, None])
        columns = scores_of(column_sums(shared, firsts), scales, handicaps).argmin(1)
        return columns, losses[rows, columns.repeat(sizes)]

    second_columns, in_second = partner(own.take(words))
    first_columns, in_first = partner(in_second)
    # -1, 0 or 1: whether the guest is the second language, neither, or the first.
    guests = np.subtract(first_columns == guest, second_columns == guest, dtype=np.intp)
    terms = np.array([constants.other, constants.guest]).take(np.abs(guests), 0) * UNITS_PER_NAT
    entry, per_word, switch, lean = terms.astype(np.int16).T
    switches = switch.repeat(sizes)
    switches[firsts] = 0
    second = swayed(in_first - in_second + (guests * lean).repeat(sizes), switches) > 0
    switches[1:] *= second[1:] != second[:-1]
    path = np.where(second, in_second, in_first) + switches

    totals = (np.add.reduceat(path, firsts, dtype=np.intp) + per_word * sizes + entry) * scales
    totals += handicaps[owners, first_columns] + handicaps[owners, second_columns]
    mixed = (totals < scored.totals.take(parts, 0).min(axis=1)) & (
        np.add.reduceat(switches, firsts) > 0
    )
    if not np.count_nonzero(mixed):
        return None
    kept, sizes = mixed.repeat(sizes), sizes[mixed]
    firsts = sizes.cumsum(dtype=np.intp) - sizes
    return Division(parts[mixed], words[kept], firsts, second[kept], path[kept])
