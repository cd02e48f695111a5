"""The tokeniser that training and both methods share: texts in, folded words out, as arrays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, code_points, ranges, run_sizes, run_starts
from pylid.text.characters import (
    CAPITAL,
    LATIN,
    LETTER_MASK,
    LETTER_WEIGHTS,
    SCRIPT_SHIFT,
    SPACE,
    UNSPACED,
    WORD_WEIGHT,
    cells,
    letter_weights,
    script_codes,
)
from pylid.text.cleaning import clean, slices, without_markup
from pylid.text.cutting import cut
from pylid.text.signs import signs_at

# Characters handled at once: enough to hide NumPy's cost per call, and few enough for the cache.
BATCH_SIZE = 1 << 18
LONGEST_PIECE = 40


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

    def weights(self) -> Array:
        """How much of a word each is, fairly across scripts: `WORD_WEIGHT` for a spaced word.

        >>> split(["a word 日本の"]).pieces().weights().tolist()
        [20, 20, 12, 12, 6]
        """
        weights = np.full(len(self.starts), WORD_WEIGHT, np.int32)
        by_letters = _is_weighed_by_letters().take(self.scripts).nonzero()[0]
        if len(by_letters):
            words = self.select(by_letters)
            letters = letter_weights(words.stream & LETTER_MASK)
            weights[by_letters] = np.add.reduceat(letters, words.starts).round()
        return weights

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


def concatenated(some: Sequence[Words]) -> Words:
    """Words of several streams in one."""
    stream = np.concatenate([some[0].stream[:1], *(words.stream[1:] for words in some)])
    sizes, *others = (np.concatenate(column) for column in list(zip(*some, strict=True))[2:])
    return Words(stream, sizes.cumsum(dtype=np.intp) - sizes + 1, sizes, *others)


@cache
def _is_weighed_by_letters() -> Array:
    return np.array([code in LETTER_WEIGHTS for code in script_codes()])


@cache
def _piece_lengths() -> Array:
    return np.array([UNSPACED.get(code, LONGEST_PIECE) for code in script_codes()], np.intp)


def split(texts: Sequence[str]) -> Words:
    """Clean, fold and cut texts into words.

    A word is letters and marks, with any apostrophe between them and any digit used as a letter.

    >>> split(["L’ÉTÉ est 'làààà'!", "@me 42 3andi 5km"]).strings()
    ["l'été", 'est', 'là', '3andi', 'km']
    """
    points = _joined(texts)
    signs = signs_at(points)
    if not np.count_nonzero(signs):
        return _cut(texts, points)
    if len(texts) == 1:
        return split_clean([clean(texts[0], int(np.bitwise_or.reduce(signs)))])
    places = (signs != 0).nonzero()[0]
    owners = _ends(texts).searchsorted(places, "right")
    firsts = run_starts(owners)
    found = np.bitwise_or.reduceat(signs[places], firsts)
    texts = list(texts)
    for owner, own_signs in zip(owners[firsts].tolist(), found.tolist(), strict=True):
        texts[owner] = clean(texts[owner], own_signs)
    return split_clean(texts)


def split_clean(texts: Sequence[str]) -> Words:
    """`split`, for texts that have been through `clean`."""
    return _cut(texts, _joined(texts))


def _joined(texts: Sequence[str]) -> Array:
    return code_points(f" {' '.join(texts)} ").view(np.int32)


def _ends(texts: Sequence[str]) -> Array:
    """The place of the space after each text, once they are joined."""
    return (np.fromiter(map(len, texts), np.intp, len(texts)) + 1).cumsum(dtype=np.intp)


def _cut(texts: Sequence[str], points: Array) -> Words:
    stream, starts, sizes, scripts, places, capitalised = cut(points)
    if len(texts) == 1:
        owners = np.zeros(len(starts), np.intp)
    else:
        counts = np.diff(places.searchsorted(_ends(texts)), prepend=0)
        owners = np.arange(len(texts), dtype=np.intp).repeat(counts)
    return Words(stream, starts, sizes, scripts, owners, capitalised)


def _slices(text: str) -> Iterable[str]:
    # Markup goes first, since an element may lie across a cut.
    return slices(without_markup(text), BATCH_SIZE) if len(text) > BATCH_SIZE else (text,)


def batches(texts: Iterable[str]) -> Iterator[tuple[Array, Words]]:
    """The words of any number of texts of any length, a bounded batch at a time.

    Yields `(numbers, words)`: `words.owners` index `numbers`, which count through `texts`. A long
    text comes in slices, so its number repeats.
    """
    if isinstance(texts, list) and texts and sum(map(len, texts)) <= BATCH_SIZE:
        yield np.arange(len(texts)), split(texts)
        return
    parts: list[str] = []
    numbers: list[int] = []
    size = 0
    for number, text in enumerate(texts):
        for part in _slices(text):
            parts.append(part)
            numbers.append(number)
            size += len(part) + 1
            if size >= BATCH_SIZE:
                yield np.array(numbers, np.intp), split(parts)
                parts, numbers, size = [], [], 0
    if parts:
        yield np.array(numbers, np.intp), split(parts)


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
    stream = cells().take(code_points(f" {' '.join(folded)} ")) & np.uint32(CAPITAL - 1)
    sizes = np.fromiter(map(len, folded), np.intp, len(folded)) + 1
    starts = sizes.cumsum(dtype=np.intp) - sizes + 1
    owners = np.arange(len(folded), dtype=np.intp)
    scripts = stream.take(starts) >> SCRIPT_SHIFT
    # Apostrophes and digits take their word's script.
    if len(places := ((stream > SPACE) & (stream <= LETTER_MASK)).nonzero()[0]):
        joined = starts.searchsorted(places, "right") - 1
        highest = np.maximum.reduceat(stream, starts).take(joined)
        scripts[joined] = np.maximum(highest >> SCRIPT_SHIFT, LATIN)
        stream[places] |= scripts.take(joined) << SCRIPT_SHIFT
    return Words(stream, starts, sizes, scripts, owners, np.zeros(len(folded), np.bool_))
