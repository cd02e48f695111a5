"""Train one language's character Markov chain, and put it in a form that only needs adding up.

A back-off model gives P(c | h) = p(hc) if it knows hc, else bow(h) P(c | shorter h). Charging each
n-gram ahead of time for the back-off weights of the contexts that it ends makes a word's cost the
plain sum, over its positions, of one number for the longest known n-gram that ends there:

    cost(g) = -ln p(g) + B(g without its last character) - B(g),   B(g) = sum of ln bow(suffixes)
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.model.units import COST_OFFSET, UNITS_PER_NAT
from pylid.text.characters import SPACE, UNSPACED, letters_in, script_codes
from pylid.text.words import Words

# These were fitted on the tuning halves of Lingua's sets and FLORES.
# Witten-Bell gives each distinct continuation this much weight for backing off.
BACK_OFF_WEIGHT = 8.0
# A word counts as its frequency to this power: unknown words are spelt like rare ones.
DAMPING = 0.17
# Unknown words are likelier in a language whose lists leave more of its text unseen, and in one
# that was trained on fewer words: by these powers of how far each is from the usual.
UNSEEN_POWER, _USUAL_UNSEEN, _UNSEEN_RANGE = 0.6, 0.1, (0.03, 0.5)
VOCABULARY_POWER, _USUAL_VOCABULARY, _SMALLEST_VOCABULARY = 0.2, 100_000, 2_000


class Level(NamedTuple):
    """The n-grams of one length. Each is a character put before an n-gram of the level above."""

    suffixes: Array  # the index of that shorter n-gram
    firsts: Array  # the character's cell
    costs: Array  # uint8, in units, offset


class Chain(NamedTuple):
    """A trained model."""

    unknown_cost: int  # of a character that it never saw
    levels: list[Level]


@dataclass
class _Counts:
    suffixes: Array
    prefixes: Array
    firsts: Array
    counts: Array


def _count(words: Words, weights: Array, order: int, spaced: bool) -> list[_Counts]:
    alphabet, letters = np.unique(words.stream, return_inverse=True)
    places = np.arange(1, len(words.stream), dtype=np.intp)
    reach = places - words.starts.repeat(words.sizes) + 1 + spaced
    weights = weights.repeat(words.sizes)
    if not spaced:
        # Where a run ends says more about the source's segmenter than about the language.
        ends = words.stream[1:] == SPACE
        reach[ends], weights[ends] = 1, 0
    root = np.zeros(len(alphabet), np.intp)
    levels = [_Counts(root, root, alphabet, np.bincount(letters[1:], weights, len(alphabet)))]
    numbers = letters.copy()
    for length in range(2, order + 1):
        fits = reach >= length
        places, reach, weights = places[fits], reach[fits], weights[fits]
        keys = numbers[places].astype(np.int64) * len(alphabet) + letters[places - length + 1]
        distinct, found = np.unique(keys, return_inverse=True)
        prefixes = np.zeros(len(distinct), np.intp)
        prefixes[found] = numbers[places - 1]
        numbers[places] = found
        suffixes, firsts = (part.astype(np.intp) for part in np.divmod(distinct, len(alphabet)))
        counts = np.bincount(found, weights, len(distinct))
        levels.append(_Counts(suffixes, prefixes, alphabet[firsts], counts))
    return levels


def _smooth(levels: list[_Counts], smoothing: float | None, letters: int) -> list[Array]:
    """p(last character | the rest) for each level, after a root that holds the uniform guess."""
    alphabet = len(levels[0].counts)
    # A character that was never seen is one of many, and in Han one of very many.
    probabilities = [np.array([1 / max(4 * alphabet + 256, letters // 10)])]
    for level in levels:
        totals = np.bincount(level.prefixes, level.counts)[level.prefixes]
        if smoothing is None:
            spare = BACK_OFF_WEIGHT * np.bincount(level.prefixes)[level.prefixes]
            shorter = probabilities[-1][level.suffixes]
            probabilities.append((level.counts + spare * shorter) / (totals + spare))
        else:
            probabilities.append((level.counts + smoothing) / (totals + smoothing * (alphabet + 1)))
    return probabilities


def _prune(levels: list[_Counts], probabilities: list[Array], size: int) -> list[Array]:
    """Which n-grams stay: those that gain most over backing off, and all that they contain."""
    gains = [
        level.counts * np.log(own / shorter[level.suffixes])
        for level, shorter, own in zip(levels, probabilities, probabilities[1:], strict=False)
    ]
    gains[0] = np.where(levels[0].firsts == SPACE, np.inf, 8 * levels[0].counts)
    for length in range(len(levels) - 1, 0, -1):
        np.maximum.at(gains[length - 1], levels[length].suffixes, gains[length])
        np.maximum.at(gains[length - 1], levels[length].prefixes, gains[length])
    ranked = np.sort(np.concatenate(gains))
    least = ranked[-size] if size < len(ranked) else -np.inf
    return [gain >= least for gain in gains]


def unknown_word_nats(frequencies: Array) -> float:
    """What is added to the characters' cost of every word, in a language with these words."""
    unseen = np.clip(1 - frequencies.sum(), *_UNSEEN_RANGE) / _USUAL_UNSEEN
    vocabulary = max(len(frequencies), _SMALLEST_VOCABULARY) / _USUAL_VOCABULARY
    return VOCABULARY_POWER * math.log(vocabulary) - UNSEEN_POWER * math.log(unseen)


def as_units(nats: Array) -> Array:
    """The stored cost of positions whose -ln P is `nats`."""
    units: Array = np.rint((nats + COST_OFFSET) * UNITS_PER_NAT).clip(0, 255).astype(np.uint8)
    return units


def train_chain(
    words: Words, frequencies: Array, *, order: int, smoothing: float | None, size: int
) -> Chain:
    """Train on distinct words of one script, and keep about `size` n-grams.

    `smoothing` is an additive constant, or `None` for Witten-Bell. Either way, what a context
    leaves for unseen characters is shared out by the next shorter context.
    """
    spaced = script_codes()[words.scripts[0]] not in UNSPACED
    # A script without spaces has no lexicon, so its n-grams must know which words are common.
    damping = DAMPING if spaced else 1
    weights = (frequencies / np.sort(frequencies)[len(frequencies) // 4]) ** damping
    counted = _count(words, weights, order, spaced)
    probabilities = _smooth(counted, smoothing, letters_in(int(words.scripts[0])))
    kept = _prune(counted, probabilities, size)

    # ahead[n] is B for level n, the root first.
    ahead: list[Array] = []
    for length, shorter in enumerate(probabilities):
        log_bows = np.zeros(len(shorter))
        if length < len(counted):
            level, stays = counted[length], kept[length]
            left, room = (
                1 - np.bincount(level.prefixes[stays], spent[stays], len(shorter))
                for spent in (probabilities[length + 1], shorter[level.suffixes])
            )
            log_bows = np.log(np.maximum(left, 1e-9) / np.maximum(room, 1e-9))
        ahead.append(log_bows + (ahead[-1][counted[length - 1].suffixes] if length else 0))

    levels = []
    renumbered = np.zeros(1, np.intp)
    ends_word = counted[0].firsts == SPACE
    for length, (level, stays) in enumerate(zip(counted, kept, strict=True)):
        nats = ahead[length][level.prefixes] - ahead[length + 1] - np.log(probabilities[length + 1])
        ends_word = ends_word[level.suffixes] if length else ends_word
        if spaced:
            nats[ends_word] += unknown_word_nats(frequencies)
        else:
            nats[ends_word] = 0
        suffixes = renumbered[level.suffixes[stays]]
        levels.append(Level(suffixes, level.firsts[stays], as_units(nats[stays])))
        renumbered = stays.cumsum(dtype=np.intp) - 1
    return Chain(int(as_units(-np.log(probabilities[0]) - ahead[0])[0]), levels)
