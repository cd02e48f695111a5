"""What a word's letters say without any model: its length, case and script."""

import re
from itertools import groupby
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, code_points
from pylid.text.characters import CAPITAL, INHERITED, SCRIPT_SHIFT, cells, kinds
from pylid.text.tokens import PLAIN

# Hesitation and laughter sound alike everywhere, so they follow their neighbours.
_NEUTRAL = re.compile("e+h+m*|e+m+|h+m+|m+h+m*|[aou]+h+|a?(?:h+[aei]){2,40}h?", re.IGNORECASE)
_NO_SCRIPT = 0xFF
# From here up a character is a syllable, and counts as this many letters.
_FIRST_SYLLABLE, _SYLLABLE_LETTERS = 0x2E80, 3


class Shapes(NamedTuple):
    """For each of some words."""

    sizes: Array  # in letters
    capitals: Array  # whether it has any
    shouted: Array  # whether it has nothing else
    han: Array  # whether it is in Han or kana
    neutral: Array
    hyphenated: Array
    two_scripts: Array


def shapes(words: list[str]) -> Shapes:
    """The shapes of words, none of them empty."""
    points = code_points("".join(words))
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    starts = lengths.cumsum(dtype=np.intp) - lengths
    cased, kind = cells().take(points), kinds().take(points)
    scripts = (cased >> SCRIPT_SHIFT).astype(np.uint8)
    is_letter = scripts > INHERITED
    letters = np.add.reduceat(is_letter, starts, dtype=np.intp)
    capitals = np.add.reduceat(cased >= CAPITAL, starts, dtype=np.intp)
    lowest = np.minimum.reduceat(np.where(is_letter, scripts, _NO_SCRIPT), starts)
    han = kind.take(starts) == ord("h")
    each = np.where(points.take(starts) < _FIRST_SYLLABLE, 1, _SYLLABLE_LETTERS)
    return Shapes(
        sizes=np.where(han, 1, lengths) * each,
        capitals=capitals > 0,
        shouted=capitals == letters,
        han=han,
        neutral=np.fromiter(map(bool, map(_NEUTRAL.fullmatch, words)), np.bool_, len(words)),
        hyphenated=np.logical_or.reduceat(kind == ord("-"), starts),
        two_scripts=lowest < np.maximum.reduceat(scripts, starts),
    )


def with_han_context(words: list[str], breaks: Array) -> list[str]:
    """The words, with each Han character or kana put after the one that it directly follows."""
    if max(words) < chr(_FIRST_SYLLABLE):
        return words
    is_han = kinds().take([ord(word[0]) if len(word) == 1 else 0 for word in words]) == ord("h")
    joined = list(words)
    for place in (is_han[:-1] & is_han[1:] & (breaks[1:] == PLAIN)).nonzero()[0].tolist():
        joined[place + 1] = words[place] + words[place + 1]
    return joined


def stem_by_script(word: str) -> tuple[int, int] | None:
    """Where the stem is in a word that changes script once. Suffixes are commoner than prefixes.

    >>> stem_by_script("meeting은"), stem_by_script("الmeeting")
    ((0, 7), (2, 9))
    """
    scripts = (cells().take(code_points(word)) >> SCRIPT_SHIFT).astype(np.uint8).tolist()
    letters = [place for place, script in enumerate(scripts) if script > INHERITED]
    runs = [list(run) for _, run in groupby(letters, scripts.__getitem__)]
    if len(runs) != 2:
        return None
    first, second = runs
    if len(first) + 2 >= len(second):
        return 0, len(word[: second[0]].rstrip("'’-"))
    return second[0], len(word)
