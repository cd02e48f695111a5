"""How many words each token counts for, so that shares are fair across scripts."""

import numpy as np

from pylid.arrays import Array, code_points, run_starts
from pylid.decision.scripts import LONGEST_QUOTATION, QUOTATION_WEIGHT
from pylid.text.characters import WORD_WEIGHT, letter_weights


def word_weights(text: str, starts: Array, ends: Array) -> Array:
    """The weight of each word `text[start:end]`: 1, or by its letters in an unspaced script.

    As for `identify`, one short run of such a script after spaced words is a quotation.
    """
    if text.isascii() or not len(starts):
        return np.ones(len(starts), np.float64)
    origin = starts.item(0)
    letters = letter_weights(code_points(" " + text[origin : ends.item(-1)]))
    before = letters.cumsum(dtype=np.float64)
    weights: Array = (before[ends - origin] - before[starts - origin]) / WORD_WEIGHT
    unspaced, run = weights > 0, weights.sum()
    is_short = QUOTATION_WEIGHT < run <= LONGEST_QUOTATION
    if is_short and not unspaced[0] and len(run_starts(unspaced)) <= 3:
        later = starts[~unspaced][1:].tolist()
        if not all(text[start].isupper() for start in later):  # names alone quote nothing
            weights *= QUOTATION_WEIGHT / run
    weights[~unspaced] = 1
    return weights
