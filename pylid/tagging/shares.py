"""How many words each token counts for, so that shares are fair across scripts."""

import numpy as np

from pylid.arrays import Array, code_points, run_starts
from pylid.text.characters import kinds

# The letters in a word: of Thai and its like, of Han, and of kana.
_UNSPACED_LETTERS, _HAN_LETTERS, _KANA_LETTERS = 5.0, 1.6, 2.5
# One run of an unspaced script, up to this many words long, is a quotation among spaced words.
_LONGEST_QUOTATION, _QUOTATION_WEIGHT = 6.0, 1.5


def word_weights(text: str, starts: Array, ends: Array) -> Array:
    """The weight of each word `text[start:end]`: 1, or by its length in an unspaced script."""
    weights = np.ones(len(starts), np.float64)
    if text.isascii():
        return weights
    firsts = code_points(text)[starts]
    han, lengthy = (kinds()[firsts] == ord(kind) for kind in "hu")
    weights[han] = np.where(firsts[han] >> 8 == 0x30, 1 / _KANA_LETTERS, 1 / _HAN_LETTERS)
    weights[lengthy] = np.maximum((ends - starts)[lengthy] / _UNSPACED_LETTERS, 1)
    unspaced = han | lengthy
    if np.count_nonzero(unspaced[run_starts(unspaced)]) == 1:
        run = weights[unspaced].sum()
        spaced = starts[~unspaced].tolist()
        ordinary = sum(start == starts[0] or not text[start].isupper() for start in spaced)
        if ordinary >= 2 and _QUOTATION_WEIGHT < run <= _LONGEST_QUOTATION:
            weights[unspaced] *= _QUOTATION_WEIGHT / run
    return weights
