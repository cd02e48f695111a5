"""The parts of a composition, letters and letter bigrams, as integer keys.

A letter's key is its code point. A bigram's key holds both code points, so letters sort first.
"""

import numpy as np

from pylid.arrays import Array
from pylid.text.characters import LETTER_MASK, SCRIPT_SHIFT, SPACE, UNSPACED, script_codes
from pylid.text.words import Words

FIRST_BIGRAM = 1 << SCRIPT_SHIFT
WORD_EDGE = "_"


def occurrences(words: Words, script: int) -> tuple[Array, Array]:
    """The key of every letter and bigram in the words of one script, and the text that owns it.

    The edges of a word count as a letter of its bigrams, where the script shows its words' edges.
    """
    words = words.select((words.scripts == script).nonzero()[0])
    stream = (words.stream & LETTER_MASK).astype(np.int64)
    before, here = stream[:-1], stream[1:]
    owners = words.owners.repeat(words.sizes)
    letters = here != SPACE
    bigrams = letters & (before != SPACE) if script_codes()[script] in UNSPACED else slice(None)
    return (
        np.concatenate([here[letters], (before * FIRST_BIGRAM + here)[bigrams]]),
        np.concatenate([owners[letters], owners[bigrams]]),
    )


class Totals:
    """Running totals by key, in memory that grows with the distinct keys alone."""

    def __init__(self) -> None:
        self.keys: Array = np.zeros(0, np.int64)
        self.counts: Array = np.zeros(0, np.float64)

    def add(self, keys: Array, weights: Array) -> None:
        self.keys, places = np.unique(np.concatenate([self.keys, keys]), return_inverse=True)
        self.counts = np.bincount(places, np.concatenate([self.counts, weights]))


def name(key: int) -> str:
    """The letter or bigram that a key stands for.

    >>> name(ord("ß")), name(ord("g") * FIRST_BIGRAM + SPACE)
    ('ß', 'g_')
    """
    characters = "".join(chr(point) for point in divmod(key, FIRST_BIGRAM) if point)
    return characters.replace(" ", WORD_EDGE)
