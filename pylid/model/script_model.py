"""The n-grams and lexicons of some languages that share a script: shipped, or a user's own."""

import threading
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from pylid.arrays import Array
from pylid.model import lexicon, ngrams
from pylid.model.hashing import word_hashes
from pylid.model.markov import COST_OFFSET, UNITS_PER_NAT, train_chain
from pylid.resources import DATA
from pylid.text.characters import UNSPACED, script_codes
from pylid.text.words import LONGEST_PIECE, Words, from_strings

# A lexicon knows nearly all of a language's short words, so one that it lacks is much less likely
# than its characters say. Listed words get these nats on top, by length, to the same effect.
SHORT_WORD_NATS = (0.0, 2.0, 2.0, 1.5, 0.5, 0.0)
_OWN_NGRAMS = 50_000
_OWN_KEYS_PER_WORD = 1000
_loading = threading.Lock()


class ScriptModel:
    """Gives -ln P(word | language) for words of one script."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._ngrams = ngrams.NgramTable(arrays)
        self._lexicon = lexicon.Lexicon(arrays) if "gaps" in arrays else None

    def costs(self, pieces: Words, bonuses: Array) -> Array:
        """In units, plus a constant per word: int16, (words, languages and padding)."""
        costs = self._ngrams.costs(pieces)
        if self._lexicon:
            self._lexicon.lower(costs, word_hashes(pieces), bonuses)
        return costs


def lexicon_ratios(frequencies: Array, character_costs: Array, sizes: Array) -> Array:
    """r = ln(P_lexicon / P_chars), for words of these sizes and these costs from the n-grams."""
    character_nats = character_costs / UNITS_PER_NAT - COST_OFFSET * sizes
    short = np.array(SHORT_WORD_NATS).take(sizes - 1, mode="clip")
    ratios: Array = np.log(frequencies) + character_nats + short
    return ratios


def shipped_model(script: str) -> ScriptModel:
    """The shipped languages of a script, loaded once however many threads ask."""
    with _loading:
        return _load(script)


@cache
def _load(script: str) -> ScriptModel:
    with np.load(DATA / f"{script}.npz") as archive:
        return ScriptModel(archive)


def trained_model(counts: Mapping[str, float], order: int, smoothing: float | None) -> ScriptModel:
    """One language's model, from counts of folded words in one script."""
    return _train(tuple(sorted(counts.items())), order, smoothing)


@lru_cache(maxsize=16)
def _train(
    counts: tuple[tuple[str, float], ...], order: int, smoothing: float | None
) -> ScriptModel:
    words = from_strings([word for word, _ in counts])
    frequencies = np.array([count for _, count in counts], np.float64)
    frequencies /= frequencies.sum()
    chain = train_chain(words, frequencies, order=order, smoothing=smoothing, size=_OWN_NGRAMS)
    arrays = ngrams.pack([chain])
    table = ngrams.NgramTable(arrays)
    arrays |= table.shortcuts()
    listed = (words.sizes <= LONGEST_PIECE).nonzero()[0]
    if len(listed) and script_codes()[words.scripts[0]] not in UNSPACED:
        words = words.select(listed)
        ratios = lexicon_ratios(frequencies[listed], table.costs(words)[:, 0], words.sizes)
        columns, levels = np.zeros(len(listed), np.uint8), lexicon.ratio_levels(ratios)
        divisor = lexicon.key_divisor(len(listed), _OWN_KEYS_PER_WORD)
        arrays |= lexicon.pack(word_hashes(words), columns, levels, divisor)
    return ScriptModel(arrays)
