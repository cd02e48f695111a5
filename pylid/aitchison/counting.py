"""Count each text's letters and bigrams in its main script, a bounded batch at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pylid.aitchison.parts import Totals, occurrences
from pylid.aitchison.space import Space, Sparse
from pylid.arrays import Array
from pylid.decision.ranking import NO_TEXT, UNKNOWN_LANGUAGE
from pylid.text.characters import script_codes
from pylid.text.words import BATCH_SIZE, batches

_TEXTS_AT_ONCE = 1000
# One character of these says as much as a syllable of an alphabet.
_SYLLABIC = {"Hani": 3, "Hang": 3}


class Tally(NamedTuple):
    """A text's counts in the space of its main script. Parts that no language has are left out."""

    script: str
    space: Space
    letters: Sparse
    bigrams: Sparse
    length: int  # L: the script's letters, and one space between words


def tallies(texts: Iterable[str], space_of: Callable[[str], Space | None]) -> Iterator[Tally | int]:
    """Each text's tally, or the reason for "und" if it has no letters, or none that a space has."""
    group: list[str] = []
    size = 0
    for text in texts:
        group.append(text)
        size += len(text)
        if size >= BATCH_SIZE or len(group) == _TEXTS_AT_ONCE:
            yield from _group_tallies(group, space_of)
            group, size = [], 0
    yield from _group_tallies(group, space_of)


@cache
def _script_weights() -> Array:
    return np.array([_SYLLABIC.get(code, 1) for code in script_codes()], np.int64)


def _group_tallies(
    texts: list[str], space_of: Callable[[str], Space | None]
) -> Iterator[Tally | int]:
    codes = script_codes()
    lengths = np.zeros((len(texts), len(codes)), np.int64)
    # By script, totals whose key is the text's number times the number of parts, plus the part.
    found: defaultdict[int, Totals] = defaultdict(Totals)
    for numbers, words in batches(texts):
        np.add.at(lengths, (numbers[words.owners], words.scripts), words.sizes)
        for script in np.unique(words.scripts).tolist():
            if space := space_of(codes[script]):
                keys, owners = occurrences(words, script)
                parts, known = space.locate(keys)
                cells = (numbers[owners].astype(np.int64) * len(space.keys) + parts)[known]
                found[script].add(*np.unique(cells, return_counts=True))
    for number, script in enumerate((lengths * _script_weights()).argmax(axis=1).tolist()):
        length = int(lengths[number, script]) - 1
        space = space_of(codes[script]) if length > 0 else None
        if space is None:
            yield UNKNOWN_LANGUAGE if length > 0 else NO_TEXT
            continue
        totals, first = found[script], number * len(space.keys)
        start, end = totals.keys.searchsorted([first, first + len(space.keys)])
        text = Sparse((totals.keys[start:end] - first).astype(np.intp), totals.counts[start:end])
        yield Tally(codes[script], space, *space.by_kind(text), length)
