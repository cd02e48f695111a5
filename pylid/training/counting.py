"""Make a profile from plain text or word counts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import TypeAlias

import numpy as np

from pylid.catalogue import canonical_tag, parse_tag, shipped
from pylid.profile import MAX_COUNT, MAX_WORD_LENGTH, MAX_WORDS, Profile, ProfileError, commonest
from pylid.settings import Settings
from pylid.text.characters import script_codes, script_group
from pylid.text.cleaning import slices
from pylid.text.words import BATCH_SIZE, count_words, from_strings

Texts: TypeAlias = str | Iterable[str] | Mapping[str, float]

_MOST_WORDS_COUNTED = 10 * MAX_WORDS


def train(
    tag: str, texts: Texts, *, name: str | None = None, settings: Settings | None = None
) -> Profile:
    """A profile from a text, from many texts, or from a mapping of words to their counts.

    The tag of a shipped language extends that language. Only words in the main script are kept.

    >>> profile = train("x-demo", "Ang nono hamjakgo. Ang thango.", name="Demo")
    >>> profile.script, profile.counts["ang"]
    ('Latn', 2.0)
    """
    parse_tag(tag)  # refuse a bad tag before reading much text
    counts = counted(weighted_texts(texts))
    return make_profile(tag, counts, name, settings or Settings())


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


def make_profile(
    tag: str, counts: dict[str, float], name: str | None, settings: Settings
) -> Profile:
    if not counts:
        raise ProfileError(f"there are no words in the text to train {tag!r} on")
    words = from_strings(list(counts))
    letters = (words.sizes - 1) * np.array(list(counts.values()), np.float64)
    main = int(np.bincount(words.scripts.astype(np.intp), letters).argmax())
    in_main = (words.scripts == main).tolist()
    kept = {
        word: count for (word, count), keep in zip(counts.items(), in_main, strict=True) if keep
    }
    tag, script = _tag_and_script(tag, script_codes()[main])
    known = shipped().get(tag)
    return Profile(
        tag,
        (name or "").strip() or (known.name if known else tag),
        script,
        commonest(kept, MAX_WORDS),
        settings.ngram_order,
        settings.ngram_smoothing,
    )


def _tag_and_script(spelling: str, found: str) -> tuple[str, str]:
    """A shipped language that is written in another script gets that script's subtag."""
    tag, exact = parse_tag(spelling)
    named = re.match(r"[a-z]+-([A-Z][a-z]{3})", tag)
    expected = shipped()[tag].script if tag in shipped() else named[1] if named else found
    if script_group(expected) == found:
        return tag, expected
    if exact or named:
        raise ProfileError(f"{spelling!r} is in {expected} script, but the text is in {found}")
    return canonical_tag(f"{tag}-{found}"), found
