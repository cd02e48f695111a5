"""From plain text or word counts to the counts of folded words."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import TypeAlias

import numpy as np

from pylid.profile import MAX_COUNT, MAX_WORD_LENGTH, MAX_WORDS, ProfileError, commonest
from pylid.text.characters import script_codes
from pylid.text.cleaning import slices
from pylid.text.words import BATCH_SIZE, count_words, from_strings

Texts: TypeAlias = str | Iterable[str] | Mapping[str, float]

_MOST_WORDS_COUNTED = 10 * MAX_WORDS


def weighted_texts(texts: Texts) -> Iterator[tuple[str, float]]:
    """Each text, and how many times it counts. Missing values are passed over."""
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise TypeError(f"texts must be a str, strings or word counts, not {type(texts).__name__}")
    if isinstance(texts, str):
        texts = [texts]
    pairs = texts.items() if isinstance(texts, Mapping) else ((text, 1) for text in texts)
    for text, count in pairs:
        if text is None or (isinstance(text, float) and text != text):
            continue
        if not isinstance(text, str):
            raise TypeError(f"a training text must be a str, not {type(text).__name__}")
        if not isinstance(count, Real) or not 0 <= float(count) <= MAX_COUNT:
            raise ProfileError(
                f"the count of {text!r:.50} must be a number from 0 to {MAX_COUNT:g}, "
                f"not {count!r:.30}"
            )
        if count:
            yield text, float(count)


def counted(weighted: Iterator[tuple[str, float]]) -> dict[str, float]:
    """How often each folded word occurs, in bounded memory."""
    counts: dict[str, float] = {}
    while True:
        batch: dict[str, float] = {}
        size = 0
        for text, weight in weighted:
            batch[text] = batch.get(text, 0) + weight
            if (size := size + len(text) + 1) > BATCH_SIZE:
                break
        if not batch:
            return counts
        for word, count in count_words(batch).items():
            for piece in slices(word, MAX_WORD_LENGTH):
                counts[piece] = min(counts.get(piece, 0) + count, MAX_COUNT)
        if len(counts) > _MOST_WORDS_COUNTED:
            counts = commonest(counts, _MOST_WORDS_COUNTED // 2)


def by_script(counts: Mapping[str, float]) -> dict[str, dict[str, float]]:
    """The words of each script. The script with the most letters comes first."""
    words = from_strings(list(counts))
    found: dict[int, dict[str, float]] = {}
    for (word, count), script in zip(counts.items(), words.scripts.tolist(), strict=True):
        found.setdefault(script, {})[word] = count
    letters = (words.sizes - 1) * np.array(list(counts.values()), np.float64)
    totals = np.bincount(words.scripts.astype(np.intp), letters)
    return {script_codes()[each]: found[each] for each in sorted(found, key=lambda s: -totals[s])}
