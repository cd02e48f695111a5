"""One text beside some languages, with every step laid out: for explanations and lessons."""

from dataclasses import dataclass

import numpy as np

from pylid.aitchison.geometry import clr, principal_plane, smooth
from pylid.arrays import Array
from pylid.catalogue import Language


@dataclass(frozen=True, slots=True)
class Compositions:
    """A text and its candidates over one kind of part, before smoothing."""

    names: list[str]  # each part; `_` is the edge of a word
    text: Array  # the text's count of each part
    references: Array  # languages x parts, scaled to the text's total
    distances: Array  # the Aitchison distance to each language

    def shares_of_gap(self, laplace: float) -> Array:
        """How much each part adds to d₁ - d₀, for two languages.

        Squared distances add up over parts, and d₁ - d₀ = (d₁² - d₀²) / (d₁ + d₀).
        """
        if not self.distances.any():
            return np.zeros(len(self.names), np.float64)
        squares = np.square(clr(smooth(self.references, laplace)) - clr(smooth(self.text, laplace)))
        shares: Array = (squares[1] - squares[0]) / self.distances.sum()
        return shares


@dataclass(frozen=True, slots=True)
class Comparison:
    """The arrays follow `languages`: the candidates in the text's main script."""

    languages: list[Language]
    letters: Compositions
    bigrams: Compositions
    bonus: Array
    scores: Array  # the lowest wins


def language_map(comparison: Comparison, laplace: float = 0.5) -> Array:
    """A point in the plane for each language, and last for the text, from letters and bigrams."""
    vectors = [
        clr(smooth(np.vstack([kind.references, kind.text]), laplace))
        for kind in (comparison.letters, comparison.bigrams)
        if kind.names
    ]
    return principal_plane(np.hstack(vectors))
