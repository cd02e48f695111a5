"""Whether the winner fits: well enough to stop looking, and well enough to be named.

Some language wins every text. In its own text it beats the background, which is all the script's
languages as one, word after word. In a language that has not been scored, each word has a
different likeliest language, and the winner does little better than the background.
"""

import numpy as np

from pylid.arrays import Array
from pylid.decision.constants import Doubt
from pylid.model.reading import NAME, REPEAT, Reading
from pylid.model.units import UNITS_PER_NAT


def clues_of(
    reading: Reading, counts: Array, own: Array, background: Array, rarity: Array
) -> Array:
    """(clues, parts), in the order of `Doubt`.

    `own` is each word's loss in its language, `background` each part's sum of losses in the
    background, and `rarity` the winner's -ln prior.
    """
    lost, behind = reading.totals(own) / UNITS_PER_NAT, background / UNITS_PER_NAT
    letters = reading.totals(reading.words.sizes * (reading.roles != REPEAT))
    names, ones = reading.totals(reading.roles == NAME), np.ones(len(counts))
    clues = np.array(
        [ones, rarity, (behind - lost) / np.maximum(letters, 1), lost, behind, names, ones]
    )
    clues[3:] /= np.maximum(counts, 1)
    return clues


def log_odds(clues: Array, doubt: Doubt) -> Array:
    """For each part, the log odds that its winner is not its language."""
    odds: Array = np.add.reduce(clues * np.array(doubt)[:, None]).astype(np.float32)
    return odds
