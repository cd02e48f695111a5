"""The tokeniser that training and both methods share: texts in, folded words out, as arrays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, code_points, ranges, run_sizes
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
from pylid.text.cleaning import clean, slices

# Characters handled at once: enough to hide NumPy's cost per call, and few enough for the cache.
BATCH_SIZE = 1 << 18
LONGEST_PIECE = 40

# NumPy converts a Python integer on every call, which shows when texts come one by one.
_UNCASED = np.array(CAPITAL - 1, np.uint32)
_CAPITAL = np.array(CAPITAL, np.uint32)
_SPACE = np.array(SPACE, np.uint32)
_SCRIPT_SHIFT = np.array(SCRIPT_SHIFT, np.uint32)
_FIRST_JOINER = np.array(APOSTROPHE, np.uint32)
_JOINERS = np.array(ord("9") + 1 - APOSTROPHE, np.uint32)
_LATIN_BITS = np.array(LATIN << SCRIPT_SHIFT, np.uint32)
_SIDES = np.array([[-1], [1]], np.intp)
# Repeating a letter stretches a word in alphabets; from here up it is how a word is spelt.
_FIRST_SYLLABIC = 0x1100


class Words(NamedTuple):
    """The words of some texts, end to end. Each is in one script."""

    stream: Array  # character cells without case: a space, then each word and a space after it
    starts: Array  # where each word begins in `stream`
    sizes: Array  # each word's length, its closing space included
    scripts: Array  # each word's index into `characters.script_codes()`
    owners: Array  # the text that each word came from, ascending
    capitalised: Array  # whether a word is written like a name: a capital and a small letter

    def strings(self) -> list[str]:
        """Each word as a string."""
        text = (self.stream & LETTER_MASK).tobytes().decode("utf-32-le")
        if text.count(" ") == len(self.starts) + 1:
            return text.split(" ")[1:-1]
        ends = (self.starts + self.sizes).tolist()
        return [text[a:b].rstrip(" ") for a, b in zip(self.starts.tolist(), ends, strict=True)]

    def select(self, chosen: Array) -> "Words":
        """The words at the indices `chosen`, in a stream of their own."""
        sizes = self.sizes.take(chosen)
        places = ranges(self.starts.take(chosen), sizes)
        stream = np.empty(len(places) + 1, np.uint32)
        stream[0] = SPACE
        self.stream.take(places, out=stream[1:], mode="clip")
        starts = sizes.cumsum(dtype=np.intp) - sizes + 1
        return Words(stream, starts, sizes, *(column.take(chosen) for column in self[3:]))

    def pieces(self) -> "Words":
        """The same text, with unspaced runs and overlong words cut into word-sized pieces."""
        limits = _piece_lengths().take(self.scripts)
        if not np.count_nonzero(self.sizes > limits):
            return self
        counts = (self.sizes - 2) // limits + 1
        word = np.arange(len(counts), dtype=np.intp).repeat(counts)
        starts = self.starts[word] + ranges(np.zeros_like(counts), counts) * limits[word]
        # Spaced words are scored apart from their neighbours, so each piece of one gets its spaces.
        cuts = starts[(starts > self.starts[word]) & (limits[word] == LONGEST_PIECE)]
        stream = np.insert(self.stream, cuts, SPACE) if len(cuts) else self.stream
        starts += cuts.searchsorted(starts, "right")
        sizes = run_sizes(starts, len(stream))
        return Words(stream, starts, sizes, *(column.take(word) for column in self[3:]))


@cache
def _piece_lengths() -> Array:
    return np.array([UNSPACED.get(code, LONGEST_PIECE) for code in script_codes()], np.intp)


def split(texts: Sequence[str]) -> Words:
    """Clean, fold and cut texts into words.

    A word is letters and marks, with any apostrophe between them and any digit used as a letter.

    >>> split(["L’ÉTÉ est 'làààà'!", "@me 42 3andi 5km"]).strings()
    ["l'été", 'est', 'là', '3andi', 'km']
    """
    return split_clean([clean(text) for text in texts])


def split_clean(texts: Sequence[str]) -> Words:
    """`split`, for texts that have been through `clean`."""
    cased = cells().take(code_points(f" {' '.join(texts)} ").view(np.int32), mode="clip")
    origins = None
    if np.count_nonzero(cased) < len(cased):
        origins = cased.nonzero()[0]
        cased = cased.take(origins, mode="clip")
    _settle_joiners(cased)
    stream = cased & _UNCASED
    kept = _without_repeats(stream)
    stream = stream.take(kept, mode="clip")
    scripts = stream >> _SCRIPT_SHIFT
    edges = (scripts[1:] != scripts[:-1]).nonzero()[0]
    has_marks = np.count_nonzero(scripts == INHERITED)
    if has_marks or len(edges) != 2 * (len(stream) - np.count_nonzero(scripts) - 1):
        stream, scripts, kept = _parted_at_scripts(stream, scripts, kept)
        edges = (scripts[1:] != scripts[:-1]).nonzero()[0]
    edges += 1
    starts = edges[::2]
    sizes = edges[1::2] - starts
    sizes += 1
    firsts = kept.take(starts)
    capitals = cased >= _CAPITAL
    capitalised = capitals.take(firsts) > capitals[1:].take(firsts)
    capitalised &= sizes > 2
    if len(texts) == 1:
        owners = np.zeros(len(starts), np.intp)
    else:
        text_ends = (np.fromiter(map(len, texts), np.intp, len(texts)) + 1).cumsum(dtype=np.intp)
        firsts = firsts if origins is None else origins.take(firsts)
        counts = np.diff(firsts.searchsorted(text_ends), prepend=0)
        owners = np.arange(len(texts), dtype=np.intp).repeat(counts)
    return Words(stream, starts, sizes, scripts.take(starts), owners, capitalised)


def _joiners(stream: Array) -> Array:
    """The places of apostrophes and digits that have no script yet."""
    places: Array = (stream - _FIRST_JOINER < _JOINERS).nonzero()[0]
    return places


def _settle_joiners(cased: Array) -> None:
    """Give each apostrophe or digit the script of the word that it is in, or make it a space."""
    places = _joiners(cased)
    if not len(places):
        return
    is_apostrophe = cased[places] == APOSTROPHE
    digits, apostrophes = places[~is_apostrophe], places[is_apostrophe]
    if len(digits):
        beside = (cased[digits + _SIDES] & LETTER_MASK) - ord("a") < 26
        cased[digits] = np.where(beside[0] | beside[1], cased[digits] | _LATIN_BITS, _SPACE)
    if len(apostrophes):
        before, after = (cased[apostrophes + _SIDES] & _UNCASED) >> _SCRIPT_SHIFT
        inside = ((before == after) | (before == INHERITED)) & _is_spaced().take(after)
        # It counts as a capital, so that `I'm` does not look like a name.
        joined = after << _SCRIPT_SHIFT | np.uint32(CAPITAL | APOSTROPHE)
        cased[apostrophes] = np.where(inside, joined, _SPACE)


@cache
def _is_spaced() -> Array:
    spaced = np.array([code not in UNSPACED for code in script_codes()])
    spaced[:LATIN] = False
    return spaced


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


def _parted_at_scripts(stream: Array, scripts: Array, kept: Array) -> tuple[Array, Array, Array]:
    """Give marks their letter's script, drop those with none, and put a space between scripts."""
    marks = (scripts == INHERITED).nonzero()[0]
    if len(marks):
        bases = np.maximum.accumulate(np.where(scripts[marks - 1] == INHERITED, 0, marks - 1))
        scripts[marks] = scripts[bases]
        stays = np.ones(len(stream), np.bool_)
        stays[1:] = (scripts[1:] | scripts[:-1]) != 0
        stream, scripts, kept = stream[stays], scripts[stays], kept[stays]
    letters = scripts != 0
    changes = ((scripts[1:] != scripts[:-1]) & letters[1:] & letters[:-1]).nonzero()[0] + 1
    return (
        np.insert(stream, changes, SPACE),
        np.insert(scripts, changes, 0),
        np.insert(kept, changes, 0),
    )


def batches(texts: Iterable[str]) -> Iterator[tuple[Array, Words]]:
    """The words of any number of texts of any length, a bounded batch at a time.

    Yields `(numbers, words)`: `words.owners` index `numbers`, which count through `texts`. A long
    text comes in slices, so its number repeats.
    """
    return clean_batches(map(clean, texts))


def clean_batches(texts: Iterable[str]) -> Iterator[tuple[Array, Words]]:
    """`batches`, for texts that have been through `clean`."""
    parts: list[str] = []
    numbers: list[int] = []
    size = 0
    for number, text in enumerate(texts):
        for part in slices(text, BATCH_SIZE):
            parts.append(part)
            numbers.append(number)
            size += len(part) + 1
            if size >= BATCH_SIZE:
                yield np.array(numbers, np.intp), split_clean(parts)
                parts, numbers, size = [], [], 0
    if parts:
        yield np.array(numbers, np.intp), split_clean(parts)


def count_words(texts: Iterable[str] | Mapping[str, float]) -> dict[str, float]:
    """How often each folded word occurs in texts, or in a mapping from text to its count.

    >>> count_words({"Bo bo": 2, "khaio": 1})
    {'bo': 4.0, 'khaio': 1.0}
    """
    weights = np.array(list(texts.values()), np.float64) if isinstance(texts, Mapping) else None
    counts: defaultdict[str, float] = defaultdict(float)
    for numbers, words in batches(texts):
        each = np.ones(len(words.owners)) if weights is None else weights[numbers[words.owners]]
        for word, weight in zip(words.strings(), each.tolist(), strict=True):
            counts[word] += weight
    return dict(counts)


def from_strings(folded: Sequence[str]) -> Words:
    """The inverse of `Words.strings`: words that are folded already, each its own owner."""
    stream = cells().take(code_points(f" {' '.join(folded)} ")) & _UNCASED
    sizes = np.fromiter(map(len, folded), np.intp, len(folded)) + 1
    starts = sizes.cumsum(dtype=np.intp) - sizes + 1
    owners = np.arange(len(folded), dtype=np.intp)
    scripts = stream.take(starts) >> _SCRIPT_SHIFT
    if len(places := _joiners(stream)):
        joined = starts.searchsorted(places, "right") - 1
        highest = np.maximum.reduceat(stream, starts).take(joined)
        scripts[joined] = np.maximum(highest >> _SCRIPT_SHIFT, LATIN)
        stream[places] |= scripts.take(joined) << _SCRIPT_SHIFT
    return Words(stream, starts, sizes, scripts, owners, np.zeros(len(folded), np.bool_))
