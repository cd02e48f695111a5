"""Count varieties and scripts as their language, with their probabilities summed."""

import copy

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import UNDETERMINED, folded
from pylid.decision.ranking import NEVER, REASONS, Answers

# Rounding keeps the last bits of a platform's logarithm out of the verdict.
_GAP_DECIMALS = 9


class Folding:
    """Turns verdicts over some answers into verdicts over `self.answers`, which are folded."""

    def __init__(self, answers: Answers) -> None:
        self.answers = copy.copy(answers)
        self.answers.tags = tags = tuple(map(folded, answers.tags))
        # To name `ar` among the candidates is then to name `arz` too.
        candidates = set(map(folded, answers.said))
        self.answers.said = tuple(tag if tag in candidates else UNDETERMINED for tag in tags)
        self.answers.is_language = np.array(self.answers.said) != UNDETERMINED
        # Each takes the number of its language's first variety.
        firsts: dict[str, int] = {}
        numbers = [n if n < len(REASONS) else firsts.setdefault(t, n) for n, t in enumerate(tags)]
        self._numbers = np.array(numbers, np.int32)

    def verdicts(self, keys: Array) -> Array:
        """The keys of each text, with a language's varieties as one answer."""
        numbers = self._numbers.take(keys & self.answers.number_mask)
        same = numbers[:, :, None] == numbers[:, None, :]
        gaps = self.answers.gaps(keys).astype(np.float64)
        summed = -np.logaddexp.reduce(np.where(same, -gaps[:, None, :], -np.inf), axis=2)
        summed[np.tril(same, -1).any(axis=2)] = NEVER
        return self.answers.ranked(summed.round(_GAP_DECIMALS).astype(np.float32), numbers)
