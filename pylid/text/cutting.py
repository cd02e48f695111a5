"""Cut an array of code points into words, with no loop over them.

text      · I ' m · · s o o o · ·        (· is a space)
stream    · i ' m · s o ·                folded; spaces single; a stretched letter once
starts      1       5
sizes       4       3                    a word's closing space counts
"""

from functools import cache

import numpy as np

from pylid.arrays import Array
from pylid.text.characters import (
    APOSTROPHE,
    CAPITAL,
    INHERITED,
    LATIN,
    LETTER_MASK,
    SCRIPT_SHIFT,
    SPACE,
    UNSPACED,
    cells,
    script_codes,
)

# NumPy converts a Python integer on every call, which shows when texts come one by one.
_UNCASED = np.array(CAPITAL - 1, np.uint32)
_CAPITAL = np.array(CAPITAL, np.uint32)
_SPACE = np.array(SPACE, np.uint32)
_APOSTROPHE = np.array(APOSTROPHE, np.uint32)
_SCRIPT_SHIFT = np.array(SCRIPT_SHIFT, np.uint32)
_FIRST_LETTER = np.array(LATIN << SCRIPT_SHIFT, np.uint32)
_ONE = np.array(1, np.intp)
_SIDES = np.array([[-1], [1]], np.intp)
# Repeating a letter stretches a word in alphabets; from here up it is how a word is spelt.
_FIRST_SYLLABIC = 0x1100


def cut(points: Array) -> tuple[Array, Array, Array, Array, Array, Array]:
    """The columns of `Words`, with each word's place in `points` where its owner goes.

    `points` begins and ends with a space.
    """
    cased = cells().take(points, mode="clip")
    origins, has_marks = None, False
    unsettled = (cased < _FIRST_LETTER) ^ (cased == _SPACE)
    if np.count_nonzero(unsettled):
        if np.count_nonzero(cased) < len(cased):
            origins = (cased != 0).nonzero()[0]
            cased, unsettled = cased.take(origins, mode="clip"), unsettled[origins]
        has_marks = _settle(cased, unsettled.nonzero()[0])
    stream = cased & _UNCASED
    kept = _without_repeats(stream)
    stream = stream.take(kept, mode="clip")
    stream, starts, sizes, scripts, firsts = _parted(stream, kept, has_marks)
    capitals = cased >= _CAPITAL
    capitalised = capitals.take(firsts) > capitals[1:].take(firsts)
    capitalised &= sizes > 2
    places = firsts if origins is None else origins.take(firsts)
    return stream, starts, sizes, scripts, places, capitalised


def _settle(cased: Array, places: Array) -> bool:
    """Make each mark, digit and apostrophe part of a word, or a space. Says if any was a mark."""
    found = cased.take(places)
    marks = places[found > LETTER_MASK]
    apostrophes = places[found == _APOSTROPHE]
    if len(marks):
        cased[marks[cased[_bases(marks)] < _FIRST_LETTER]] = SPACE
    if len(marks) + len(apostrophes) < len(places):
        digits = places[(found > _APOSTROPHE) & (found <= LETTER_MASK)]
        is_ascii = (cased.take(digits + _SIDES) & LETTER_MASK) - ord("a") < 26
        cased[digits] = np.where(is_ascii[0] | is_ascii[1], cased[digits] | _FIRST_LETTER, _SPACE)
    if len(apostrophes):
        before, after = (cased.take(apostrophes + _SIDES) & _UNCASED) >> _SCRIPT_SHIFT
        cased[apostrophes] = _apostrophe_between()[before, after]
    return bool(len(marks))


@cache
def _apostrophe_between() -> Array:
    """An apostrophe's cell, by the scripts on its left and right."""
    codes = script_codes()
    table = np.full((len(codes), len(codes)), SPACE, np.uint32)
    for script, code in enumerate(codes):
        if script >= LATIN and code not in UNSPACED:
            # It counts as a capital, so that `I'm` does not look like a name.
            table[script, script] = CAPITAL | script << SCRIPT_SHIFT | APOSTROPHE
    table[INHERITED] = table.diagonal()
    return table


def _bases(marks: Array) -> Array:
    """The place before each mark's run of marks."""
    begins_run = np.ones(len(marks), np.bool_)
    begins_run[1:] = marks[1:] - marks[:-1] > 1
    bases: Array = np.maximum.accumulate((marks - 1) * begins_run)
    return bases


def _without_repeats(stream: Array) -> Array:
    """The places that stay once spaces are single, and a stretched letter (`sooo`) is one."""
    repeats = np.zeros(len(stream), np.bool_)
    np.equal(stream[1:], stream[:-1], out=repeats[1:])
    spaces = stream == _SPACE
    dropped = repeats & spaces
    repeats ^= dropped
    thirds = (repeats[1:] & repeats[:-1]).nonzero()[0]
    if len(thirds):
        thirds += 1
        dropped[thirds] = dropped[thirds - 1] = True
        # One letter held down (`aaaa`) is no word: it goes, with the space after it.
        firsts = thirds[~repeats[thirds - 2]] - 2
        afters = thirds[~repeats[thirds + 1]] + 1
        alone = spaces[firsts - 1] & spaces[afters]
        alone &= stream[firsts] & LETTER_MASK < _FIRST_SYLLABIC
        dropped[firsts[alone]] = dropped[afters[alone]] = True
    kept: Array = (~dropped).nonzero()[0]
    return kept


def _parted(stream: Array, kept: Array, has_marks: bool) -> tuple[Array, ...]:
    """The stream with a space between scripts; each word's start, size, script and `kept` place."""
    scripts = stream >> _SCRIPT_SHIFT
    if has_marks:
        marks = (scripts == INHERITED).nonzero()[0]
        scripts[marks] = scripts[_bases(marks)]
    edges = (scripts[1:] != scripts[:-1]).nonzero()[0]
    edges += _ONE
    scripts = scripts.take(edges)  # of what follows each edge
    if 2 * np.count_nonzero(scripts) == len(edges):
        starts = edges[::2]
        return stream, starts, edges[1::2] - starts + _ONE, scripts[::2], kept.take(starts)
    # Somewhere two scripts touch, and one edge both ends a word and starts the next.
    opening = (scripts != 0).nonzero()[0]
    starts, ends = edges.take(opening), edges[1:].take(opening)
    sizes = ends - starts + _ONE
    stream = np.insert(stream, ends[scripts[1:].take(opening) != 0], SPACE)
    moved = sizes.cumsum(dtype=np.intp) - sizes + _ONE
    return stream, moved, sizes, scripts.take(opening), kept.take(starts)
