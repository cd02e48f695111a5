"""One script's feature space, and the distance from a text to each language in it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pylid.aitchison.parts import FIRST_BIGRAM, name
from pylid.aitchison.references import SHARE_OF_LEVEL, Reference, aligned
from pylid.arrays import Array

# Below this share, a letter comes from loans and names, and is not the language's own.
_OWN_LETTER_SHARE = 3e-4
# A part that a reference lacks is taken to have this share.
_SURPRISE_OF_LEVEL = -np.log(SHARE_OF_LEVEL + 2e-5)


class Sparse(NamedTuple):
    """A text's counts: the indices of the parts that it has, ascending, and their counts."""

    parts: Array
    counts: Array


class Simplex:
    """The references over one kind of part: a script's letters, or its bigrams."""

    def __init__(self, keys: Array, levels: Array) -> None:
        self.keys = keys
        self.levels = np.ascontiguousarray(levels.T)  # parts x languages
        histograms = [np.bincount(row, minlength=len(SHARE_OF_LEVEL)) for row in levels]
        self._parts_at_level = np.array(histograms, np.float64)

    @cached_property
    def names(self) -> list[str]:
        """Each part as text."""
        return [name(key) for key in self.keys.tolist()]

    def distances(self, text: Sparse, laplace: float) -> Array:
        """The Aitchison distance from a text of n parts to each reference p, scaled to n.

        With u = ln(1 + count / laplace) and v = ln(1 + n·p / laplace), over D parts,

            d² = Σu² - 2·Σuv + Σv² - (Σu - Σv)² / D

        u is zero for the parts that the text lacks, and v takes one value for each level, so no
        sum visits more than the text's own parts.
        """
        u = np.log1p(text.counts / laplace)
        v = np.log1p(SHARE_OF_LEVEL * (text.counts.sum() / laplace))
        products = u @ v.take(self.levels.take(text.parts, axis=0))
        squares = u @ u - 2 * products + self._parts_at_level @ (v * v)
        centring = np.square(u.sum() - self._parts_at_level @ v) / max(len(self.keys), 1)
        distances: Array = np.sqrt(np.maximum(squares - centring, 0))
        return distances

    def misfit(self, text: Sparse, language: int) -> float:
        """How much rarer the text's parts are in a language than its own are, in nats a part.

        This is cross-entropy less entropy: about 0.2 for its own text, and 3 for keyboard mashing.
        """
        usual = self._parts_at_level[language] @ (SHARE_OF_LEVEL * _SURPRISE_OF_LEVEL)
        surprises = _SURPRISE_OF_LEVEL.take(self.levels[text.parts, language])
        return float(text.counts @ (surprises - usual) / max(text.counts.sum(), 1))

    def dense(self, text: Sparse, columns: Array) -> tuple[Array, Array]:
        """The text's count of every part, and the same for some references, scaled to its total."""
        counts = np.zeros(len(self.keys), np.float64)
        counts[text.parts] = text.counts
        return counts, SHARE_OF_LEVEL[self.levels[:, columns].T] * counts.sum()


class Space:
    """Every letter and bigram that some language of a script has."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self.keys, levels = aligned(references)
        size = int(self.keys.searchsorted(FIRST_BIGRAM))
        self.letters = Simplex(self.keys[:size], levels[:, :size])
        self.bigrams = Simplex(self.keys[size:], levels[:, size:])
        self.diacritics = _diacritics(self.letters)

    def locate(self, keys: Array) -> tuple[Array, Array]:
        """The index of each key among the parts, and whether it is one of them."""
        parts = self.keys.searchsorted(keys)
        return parts, np.append(self.keys, 0)[parts] == keys  # no key is 0

    def by_kind(self, text: Sparse) -> tuple[Sparse, Sparse]:
        """Counts over all the parts, as letters and as bigrams."""
        size = len(self.letters.keys)
        cut = text.parts.searchsorted(size)
        return (
            Sparse(text.parts[:cut], text.counts[:cut]),
            Sparse(text.parts[cut:] - size, text.counts[cut:]),
        )


def _diacritics(letters: Simplex) -> Array:
    """Letters x languages: a language's own letters beyond a to z that most others do without."""
    own = SHARE_OF_LEVEL[letters.levels] >= _OWN_LETTER_SHARE
    distinctive = (letters.keys > ord("z")) & (own.mean(axis=1) <= 0.5)
    marked: Array = own & distinctive[:, np.newaxis]
    return marked
