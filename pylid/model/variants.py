"""One language in two sets of characters, such as Simplified and Traditional.

Their word lists differ in subject as well as in script, and only the script should tell them
apart. So both get the lower of their two costs, and a character that only one has rules the other
out. With no such character they tie, and the prior decides.
"""

from collections.abc import Mapping

import numpy as np

from pylid.arrays import Array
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
        """Change the costs of the two, in place. Each piece is one character."""
        characters = pieces.stream.take(pieces.starts)
        places = self._marked.searchsorted(characters)
        penalties = self._penalties.take(places, 0, mode="clip")
        penalties *= (self._marked.take(places, mode="clip") == characters)[:, None]
        costs[:, self._columns] = costs[:, self._columns].min(axis=1, keepdims=True) + penalties
