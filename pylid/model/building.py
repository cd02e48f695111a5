"""The one builder of tables, for the shipped languages and for a user's own."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.model import lexicon, ngrams, tree
from pylid.model.hashing import word_hashes
from pylid.model.markov import Chain, train_chain
from pylid.model.units import UNITS_PER_NAT, nats_of
from pylid.text.characters import UNSPACED, script_codes
from pylid.text.words import LONGEST_PIECE, from_strings

# A lexicon knows nearly all of a language's short words, so one that it lacks is much less likely
# than its characters say. Listed words get these nats on top, by length, to the same effect.
# Fitted on the tuning halves of Lingua's sets.
SHORT_WORD_NATS = (0.0, 2.0, 2.0, 1.5, 0.5, 0.0)
# A second stage is a lexicon whose arrays have this prefix, and whose levels are signed units.
SECOND_STAGE, SIGNED_ZERO = "second/", 32
_SECOND_STAGE_KEYS = 100


class Trained(NamedTuple):
    """One language's character model, and the entries that its lexicon could hold."""

    chain: Chain
    words: list[str]
    hashes: Array
    frequencies: Array
    levels: Array  # see `lexicon`; 0 leaves a word out


def train(
    frequencies: Mapping[str, float], *, order: int, smoothing: float | None, size: int
) -> Trained:
    """Train on folded words of one script, and keep about `size` n-grams."""
    words = from_strings(list(frequencies))
    shares = np.fromiter(frequencies.values(), np.float64, len(frequencies))
    chain = train_chain(words, shares, order=order, smoothing=smoothing, size=size)
    # A script without spaces has no words to list.
    spaced = script_codes()[words.scripts[0]] not in UNSPACED
    listed = ((words.sizes <= LONGEST_PIECE) & spaced).nonzero()[0]
    words, shares = words.select(listed), shares[listed]
    costs = ngrams.NgramTable(tree.pack([chain])).costs(words)[:, 0]
    ratios = np.log(shares) + nats_of(costs, words.sizes)
    ratios += np.take(SHORT_WORD_NATS, words.sizes - 1, mode="clip")
    levels = lexicon.ratio_levels(ratios)
    return Trained(chain, words.strings(), word_hashes(words), shares, levels)


def pack(languages: Sequence[Trained], keys_per_word: int) -> dict[str, Array]:
    """The stored form of a block. One unknown word in `keys_per_word` will match some entry."""
    arrays = tree.pack([language.chain for language in languages])
    arrays |= ngrams.NgramTable(arrays).shortcuts()
    levels = np.concatenate([language.levels for language in languages])
    if levels.any():
        hashes = np.concatenate([language.hashes for language in languages])
        columns = np.arange(len(languages)).repeat([len(each.levels) for each in languages])
        frequencies = np.concatenate([language.frequencies for language in languages])
        divisor = lexicon.key_divisor(len(np.unique(hashes[levels > 0])), keys_per_word)
        kept = (levels > 0) & ~_clashing(hashes // np.uint64(divisor), hashes, frequencies)
        arrays |= lexicon.pack(hashes[kept], columns[kept], levels[kept], divisor)
    return arrays


def pack_second_stage(hashes: Array, columns: Array, nats: Array) -> dict[str, Array]:
    """The stored form of what some words add to, or take from, some columns' log likelihoods."""
    steps = np.rint(nats * UNITS_PER_NAT).clip(1 - SIGNED_ZERO, SIGNED_ZERO - 1).astype(np.intp)
    kept = steps != 0
    divisor = lexicon.key_divisor(len(np.unique(hashes[kept])), _SECOND_STAGE_KEYS)
    arrays = lexicon.pack(hashes[kept], columns[kept], steps[kept] + SIGNED_ZERO, divisor)
    return {SECOND_STAGE + name: array for name, array in arrays.items()}


def _clashing(keys: Array, hashes: Array, frequencies: Array, ratio: float = 3.0) -> Array:
    """The entries that would mislead about a much commoner word of the same key, listed or not."""

    def highest(groups: Array) -> Array:
        numbers = np.unique(groups, return_inverse=True)[1]
        found = np.zeros(len(groups))
        np.maximum.at(found, numbers, frequencies)
        return found[numbers]

    clashing: Array = highest(hashes) * ratio < highest(keys)
    return clashing
