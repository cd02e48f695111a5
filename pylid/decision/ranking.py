"""From evidence and priors to a ranking with probabilities.

A ranking is stored as ten int32 keys. Each is a language's gap, in nats, behind the best one, as a
float32 whose last ten bits are replaced by the language's column, so that sorting keys ranks.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import UNDETERMINED
from pylid.model.evidence import MAX_COLUMNS, Sums
from pylid.model.markov import UNITS_PER_NAT

RANKED = 10
COLUMN_MASK = MAX_COLUMNS - 1
# A gap this large means that the language's script is not in the text.
OUT_OF_SCRIPT = 1e7

# The models are too sure, so evidence is scaled by TRUST. Words are not independent witnesses
# either: past FEW words, the scale falls as their number to the power -DECAY.
TRUST, FEW, DECAY = 0.55, 8, 0.15
# By word count, how much the default prior counts. A word or two on their own are a greeting in a
# widely written language far more often than they are a scrap of a rare one.
PRIOR_WEIGHTS = (1.0, 1.3, 1.15, 1.0)
# The log prior of keyboard mashing and of scripts with no profile.
NONSENSE_NATS = -5.0
# A language that the caller left out must lead by this many nats, and these for each word, to make
# the answer undetermined. The caller is usually right, and a close relative should not overrule.
OUTSIDER_NATS, OUTSIDER_NATS_PER_WORD = 6.0, 0.6

_COLUMN_MASK = np.array(COLUMN_MASK, np.int32)
_GAP_MASK = np.array(~COLUMN_MASK, np.int32)
_LONGEST_DECAY = 1 << 12


def evidence_scales() -> Array:
    """By word count: the nats of log posterior that one unit of evidence is worth."""
    counts = range(_LONGEST_DECAY)
    return np.array([TRUST * max(n / FEW, 1) ** -DECAY / UNITS_PER_NAT for n in counts], np.float32)


SCALES = evidence_scales()


def gaps_of(keys: Array) -> Array:
    """The gaps that keys hold, as float64."""
    gaps: Array = (keys & _GAP_MASK).view(np.float32).astype(np.float64)
    return gaps


def probabilities(keys: Array) -> Array:
    """The probability of each ranked language, to six decimals so that platforms agree."""
    weights = np.exp(-gaps_of(keys))
    weights /= np.add.reduce(weights, -1, keepdims=True)
    rounded: Array = weights.round(6)
    return rounded


def confidence(keys: Array) -> float:
    """`probabilities(keys)[0]` for one ranking, which is quicker without arrays."""
    gaps = (keys & _GAP_MASK).view(np.float32).tolist()
    return round(1 / sum([math.exp(-gap) for gap in gaps]) * 1e6) / 1e6


class Decision:
    """Ranks the candidates that `priors` names, for evidence whose columns are `columns`."""

    def __init__(
        self, columns: Sequence[str], priors: Mapping[str, float], defaults: Mapping[str, float]
    ) -> None:
        self.priors = priors
        self.all_priors = np.array(
            [priors.get(tag, defaults.get(tag, NONSENSE_NATS)) for tag in columns], np.float32
        )
        self._weights = np.array(PRIOR_WEIGHTS if priors is defaults else (1.0,), np.float32)
        languages = np.array([tag != UNDETERMINED for tag in columns])
        self._by_count = np.where(languages, self._weights[:, None], 1) * self.all_priors
        self.columns = np.array([tag in priors for tag in columns]).nonzero()[0]
        inside = np.array([tag in priors or tag == UNDETERMINED for tag in columns])
        self._outside = None if inside.all() else (~inside).nonzero()[0]
        self._inside = inside.nonzero()[0]
        # What a key's column stands for.
        self.tags = tuple(columns[column] for column in self._inside.tolist())
        self._numbers = np.arange(len(self.tags), dtype=np.int32)

    def rank(self, sums: Sums) -> Array:
        """The keys of each text's likeliest columns, best first. Uses `sums` up."""
        gaps = sums.gains
        np.subtract(np.maximum.reduce(gaps, 1, keepdims=True), gaps, out=gaps)
        scales = SCALES.take(sums.counts, mode="clip")
        gaps *= scales[:, None]
        gaps -= self._by_count.take(sums.counts, 0, mode="clip")
        if self._outside is not None:
            outsider = np.minimum.reduce(gaps.take(self._outside, 1), 1)
            per_word = np.float32(OUTSIDER_NATS_PER_WORD * UNITS_PER_NAT) * scales
            outsider += np.float32(OUTSIDER_NATS) + per_word * sums.counts.astype(np.float32)
            gaps = gaps.take(self._inside, 1)
            np.minimum(gaps[:, 0], outsider, out=gaps[:, 0])
        return self._keys(gaps)

    def rank_costs(self, costs: Array) -> Array:
        """The same for costs in nats, infinite where a column is ruled out."""
        gaps = np.minimum(costs - self.all_priors, 1e12).take(self._inside, 1)
        gaps[:, 0] = 5e11
        gaps -= gaps.min(axis=1, keepdims=True)
        return self._keys(gaps.astype(np.float32))

    def prior_weight(self, words: int) -> float:
        """How much `rank` makes of the priors in a text of so many words."""
        return float(self._weights.take(words, mode="clip"))

    def in_script(self, keys: Array) -> list[str]:
        """The languages of one ranking that are written in a script of the text, best first."""
        tags = (
            self.tags[key & COLUMN_MASK] for key in keys[gaps_of(keys) < OUT_OF_SCRIPT].tolist()
        )
        return [tag for tag in tags if tag != UNDETERMINED]

    def _keys(self, gaps: Array) -> Array:
        gaps -= np.minimum.reduce(gaps, 1, keepdims=True)
        keys: Array = gaps.view(np.int32)
        keys &= _GAP_MASK
        keys |= self._numbers
        if keys.shape[1] > RANKED:
            keys.partition(RANKED - 1, 1)
            keys = keys[:, :RANKED].copy()
        keys.sort(1)
        return keys
