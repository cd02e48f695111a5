"""One language in two sets of characters, such as Simplified and Traditional.

Their word lists differ in subject as well as in script, and only the script should tell them
apart. So both get the lower of their two costs, and a character that only one has rules the other
out. With no such character they tie, and the prior decides. Words that have both kinds go to the
one with more: were each to rule the other out, a third language would win.
"""

from collections.abc import Mapping

import numpy as np

from pylid.arrays import Array, run_sizes, run_starts
from pylid.model.units import UNITS_PER_NAT
from pylid.text.words import Words

_RULED_OUT = 12 * UNITS_PER_NAT


class Variants:
    """Reads a block's `variants` (two columns), `marked` (sorted cells) and `markers` (0 or 1)."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._columns = arrays["variants"].astype(np.intp)
        self._marked = arrays["marked"]
        self._penalties = (_RULED_OUT * (arrays["markers"][:, None] != [0, 1])).astype(np.int16)

    def settle(self, costs: Array, pieces: Words) -> None:
        """Change the costs of the two, in place. Pieces are characters, judged by their owner."""
        characters = pieces.stream.take(pieces.starts)
        places = self._marked.searchsorted(characters)
        penalties = self._penalties.take(places, 0, mode="clip")
        penalties *= (self._marked.take(places, mode="clip") == characters)[:, None]
        firsts = run_starts(pieces.owners)
        totals = np.add.reduceat(penalties, firsts, 0, np.int32)
        is_behind = totals > totals.min(axis=1, keepdims=True)
        penalties *= is_behind.repeat(run_sizes(firsts, len(characters)), 0)
        costs[:, self._columns] = costs[:, self._columns].min(axis=1, keepdims=True) + penalties
