"""Find the few texts that need cleaning, with one look-up for a whole batch.

A sign is a pair of neighbouring characters, such as a Latin letter and then a Cyrillic one. Each
code point has a bit for every sign that it may begin (the high half) and end (the low half):

    text      n       е (Cyrillic)
    begins    0100    0001
    ends      0001    0100           begins[0] & ends[1] = 0100: the third sign is here

`profiles/character_table.py` says which characters make each sign. A sign may be a false alarm, so
every step of cleaning checks for itself.
"""

import numpy as np

from pylid.arrays import Array, code_points
from pylid.text.characters import pair_bits

# The bits of the signs that call for each step.
NOISE = 0b1111
DIGIT_BESIDE_LETTER = 0b0110  # two of those
UNNORMALISED = 0b111 << 4
MISREAD = 0b1 << 7
MIXED_SCRIPTS = 0b111 << 8
SCRAPS = 0b1111 << 11
SPACED_OUT = 0b1 << 15

_HALF = np.array(16, np.uint32)
_OTHER_SIGNS = np.array(0xFFFF ^ SPACED_OUT, np.uint32)


def signs_at(points: Array) -> Array:
    """The signs that begin at each place but the last."""
    bits = pair_bits().take(points, mode="clip")
    signs: Array = bits[:-1] >> _HALF
    signs &= bits[1:]
    # Any word's start has this bit. It stays where four come two places apart: ` a b c d`.
    twice = signs[:-2] & signs[2:]
    signs &= _OTHER_SIGNS
    signs[:-6] |= twice[:-4] & twice[4:]
    return signs


def signs_in(text: str) -> int:
    """All the signs in a text."""
    return int(np.bitwise_or.reduce(signs_at(code_points(f" {text} "))))
