"""A block: the n-grams and lexicons of some languages that share a script.

It may also have a second stage: signed corrections, trained by `profiles/second_stage.py`, for the
words that tell close relatives apart.
"""

import threading
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from pylid.arrays import Array, run_sizes
from pylid.model import archive, building
from pylid.model.hashing import word_hashes
from pylid.model.lexicon import Lexicon, bonus_table
from pylid.model.ngrams import NgramTable
from pylid.model.variants import Variants
from pylid.profile import Profile
from pylid.resources import DATA
from pylid.text.characters import LETTER_MASK, SPACE
from pylid.text.words import Words

_OWN_NGRAMS = 50_000
_OWN_KEYS_PER_WORD = 1000
_SIGNED_BONUSES = bonus_table(
    np.array([0, *range(1 - building.SIGNED_ZERO, building.SIGNED_ZERO)], np.int16)
)
_loading = threading.Lock()


class Block:
    """Gives each word's cost (see `units`) in each of its languages."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._ngrams = NgramTable(arrays)
        self._lexicon = Lexicon(arrays) if "gaps" in arrays else None
        second = {
            name.removeprefix(building.SECOND_STAGE): array
            for name, array in arrays.items()
            if name.startswith(building.SECOND_STAGE)
        }
        self._second_stage = Lexicon(second) if second else None
        self._variants = Variants(arrays) if "variants" in arrays else None

    def costs(self, words: Words, hashes: Array, bonuses: Array) -> Array:
        """int16, (words, languages padded to a multiple of 8). `bonuses` depend on λ."""
        costs = self._ngrams.costs(words)
        if self._lexicon:
            self._lexicon.lower(costs, hashes, bonuses)
        if self._second_stage:
            self._second_stage.lower(costs, hashes, _SIGNED_BONUSES)
        if self._variants:
            self._variants.settle(costs, words)
        return costs


class _CutBlock(Block):
    """For a profile of format 1, which learnt `k'aax` as the two words `k` and `aax`."""

    def costs(self, words: Words, hashes: Array, bonuses: Array) -> Array:
        stream = np.where(words.stream & LETTER_MASK <= ord("9"), np.uint32(SPACE), words.stream)
        starts = np.union1d(words.starts, (stream[:-1] == SPACE).nonzero()[0] + 1)
        cut = words._replace(stream=stream, starts=starts, sizes=run_sizes(starts, len(stream)))
        costs = super().costs(cut, word_hashes(cut), bonuses)
        whole: Array = np.add.reduceat(costs, starts.searchsorted(words.starts), dtype=np.int16)
        return whole


def shipped_block(name: str) -> Block:
    """A block of the shipped languages, loaded once however many threads ask."""
    with _loading:
        return _load(name)


@cache
def _load(name: str) -> Block:
    return Block(archive.unpacked((DATA / name).read_bytes()))


@lru_cache(maxsize=16)
def own_block(profile: Profile) -> Block:
    """A user's language, as a block of one."""
    # As after Witten and Bell: new words will go on turning up as often as they have so far.
    total = sum(profile.counts.values()) * (1 + len(profile.counts) / profile.words)
    trained = building.train(
        {word: count / total for word, count in profile.counts.items()},
        order=profile.ngram_order,
        smoothing=profile.ngram_smoothing,
        size=_OWN_NGRAMS,
    )
    kind = Block if profile.has_whole_words else _CutBlock
    return kind(building.pack([trained], _OWN_KEYS_PER_WORD))
