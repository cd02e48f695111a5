"""Word lists: the frequencies that one source gives one language, and blends of them."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest

from profiles.inventory import Source

Frequencies = dict[str, float]


@dataclass
class WordList:
    """One source's words for one language."""

    source: Source
    frequencies: Frequencies

    @property
    def weight(self) -> float:
        """Its say in a blend."""
        return math.pow(len(self.frequencies), 0.75) * self.source.trust


def blend(lists: Sequence[WordList]) -> Frequencies:
    """The weighted mean of some lists."""
    total = sum(found.weight for found in lists)
    blended: defaultdict[str, float] = defaultdict(float)
    for found in lists:
        share = found.weight / total
        for word, frequency in found.frequencies.items():
            blended[word] += share * frequency
    return dict(blended)


def top(frequencies: Frequencies, count: int) -> Frequencies:
    """The `count` commonest words, commonest first."""
    return {w: frequencies[w] for w in nlargest(count, frequencies, key=frequencies.__getitem__)}


def scaled(frequencies: Frequencies, factor: float) -> Frequencies:
    """Every frequency times `factor`."""
    return {word: factor * frequency for word, frequency in frequencies.items()}


def highest(vocabularies: Iterable[Frequencies]) -> Frequencies:
    """Each word's highest frequency in any of some vocabularies."""
    found: Frequencies = {}
    for vocabulary in vocabularies:
        for word, frequency in vocabulary.items():
            found[word] = max(frequency, found.get(word, 0))
    return found


def sample(frequencies: Frequencies, count: int) -> list[str]:
    """So many words, drawn by their frequencies: the same ones each time."""
    return random.Random(0).choices(list(frequencies), list(frequencies.values()), k=count)


def letter_uses(vocabularies: Iterable[Frequencies]) -> Counter[str]:
    """For each character, the summed frequencies of the words that have it."""
    uses: Counter[str] = Counter()
    for vocabulary in vocabularies:
        for word, frequency in vocabulary.items():
            uses.update(dict.fromkeys(word, frequency))
    return uses
