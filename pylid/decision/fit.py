"""Whether the winner fits: well enough to stop looking, and well enough to be named.

Some language wins every text. In its own text it beats the background, which is all the script's
languages as one, word after word. In a language that has not been scored, each word has a
different likeliest language, and the winner does little better than the background. In rubbish,
every word is unlikely in all of them. Logistic regressions weigh these signs.
"""

import numpy as np

from pylid.arrays import Array
from pylid.decision.scores import Field
from pylid.model.reading import Reading
from pylid.model.units import UNITS_PER_NAT, cost_of

_SCRAP = 3  # a word of one or two letters, with its space


def clues_of(
    reading: Reading, field: Field, losses: Array, least: Array, own: Array, winners: Array
) -> Array:
    """(clues, parts): nine totals for each word, the same for each letter, and two more.

    `own` is each word's loss in its language, and `least` its cost in its likeliest.
    """
    background = losses[:, field.background]
    rival = (
        background if field.mashing is None else np.minimum(background, losses[:, field.mashing])
    )
    counted = reading.counted
    letters = reading.words.sizes * counted
    by_word = [
        counted,
        letters,
        reading.words.sizes <= _SCRAP,
        own,
        background,
        rival,
        np.maximum(own - rival, 0),  # what words lose that suit no language better than this one
        (least + own - cost_of(0, letters)) * counted,  # -ln P(word) in its language
    ]
    totals = np.ones((len(by_word) + 1, len(winners)))  # the last stays 1, to measure brevity
    np.add.reduceat(np.array(by_word, np.float64), reading.firsts, 1, out=totals[:-1])
    totals[3:-1] /= UNITS_PER_NAT
    means = totals / np.maximum(totals[:2, None], 1)
    return np.concatenate([*means, field.standing.take(winners, 1)])
