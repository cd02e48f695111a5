"""From one text's scores to the cost of each answer, as -ln of unscaled odds.

    cost(ℓ) = NATS_PER_SCORE · score(ℓ) + handicap(ℓ)

Distances only rank, so "und" has two rivals of its own, whose odds grow with the winner's misfit.
The constants were fitted on the tuning halves of the evaluation sets, and on keyboard mashing.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from pylid.arrays import Array

# Higher values are too sure on FLORES and Tatoeba, and lower ones too unsure on Lingua's sets.
NATS_PER_SCORE = 2.0
_PRIOR_WEIGHT = 0.7
# A language outside the caller's list must lead by the first, and the second times √length. Then
# it overrules a right list for about 1 sentence in 100.
_OUTSIDER_NATS, _OUTSIDER_GROWTH = 1.5, 0.2
# ln odds = base + slope · √bigrams · (misfit - threshold). Past 40 bigrams, more add no certainty.
_MASHING = (-1.0, 1.0, 1.6)
_UNKNOWN = (-2.0, 0.5, 1.0)
_TELLING_BIGRAMS = 40


def handicap(tag: str, priors: Mapping[str, float], defaults: Mapping[str, float]) -> float:
    """What a language starts behind. A caller's weights count in full, and the usual ones less."""
    is_named = priors is not defaults and tag in priors
    return -priors[tag] if is_named else -_PRIOR_WEIGHT * defaults[tag]


class Field:
    """The languages of one script, as the caller's list sees them."""

    def __init__(
        self, tags: Sequence[str], priors: Mapping[str, float], defaults: Mapping[str, float]
    ) -> None:
        self.tags = tags
        self._usual = np.array([handicap(tag, defaults, defaults) for tag in tags])
        self._handicaps = np.array([handicap(tag, priors, defaults) for tag in tags])
        self._outsiders = np.flatnonzero([tag not in priors for tag in tags])

    def likeliest(self, scores: Array) -> int:
        """The language that would win if the caller had named none."""
        return int((NATS_PER_SCORE * scores + self._usual).argmin())

    def costs(self, scores: Array, length: int) -> Array:
        """Each language's cost. Only the best outsider has one, or they would fill the ranking."""
        costs: Array = NATS_PER_SCORE * scores + self._handicaps
        if len(self._outsiders):
            outside = costs[self._outsiders] + _OUTSIDER_NATS + _OUTSIDER_GROWTH * math.sqrt(length)
            costs[self._outsiders] = np.inf
            costs[self._outsiders[outside.argmin()]] = outside.min()
        return costs


def rival_gaps(misfit: float, bigrams: float) -> list[float]:
    """How far "not language" and "a language that pylid lacks" are behind the best language."""
    certainty = math.sqrt(min(bigrams, _TELLING_BIGRAMS))
    rivals = (_MASHING, _UNKNOWN)
    return [-base - slope * certainty * (misfit - threshold) for base, slope, threshold in rivals]
