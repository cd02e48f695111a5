"""What `identify`, `identify_many` and `explain` return."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, overload

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import UNDETERMINED, code
from pylid.decision.explanation import Contribution
from pylid.decision.ranking import NEVER, NOT_A_CANDIDATE, NOT_LANGUAGE, REASONS, Answers

UNSURE = "unsure"
_ROWS_AT_ONCE = 1 << 14


@dataclass(frozen=True, slots=True)
class Identification:
    """The language of one text."""

    language: str  # a BCP 47 tag, or "und"
    confidence: float  # the probability that `language` is right; 0 for "und"
    # Up to ten likeliest languages with their probabilities, best first. Empty for "und".
    ranking: list[tuple[str, float]] = field(default_factory=list, repr=False, hash=False)
    reason: str | None = None  # why it is "und": one of `REASONS`, or "unsure"
    nearest: str | None = None  # for "und", the language that came closest, if any did

    def code(self, codes: str) -> str:
        """The language in "iso639-1", "iso639-3" or "flores"."""
        return code(self.language, codes)

    def to_dict(self) -> dict[str, Any]:
        """The same as plain values, fit for JSON."""
        return asdict(self)


def identification(keys: Array, answers: Answers, min_confidence: float = 0.0) -> Identification:
    """The result that one verdict stands for."""
    numbers, gaps = (keys & answers.number_mask).tolist(), answers.gaps(keys).tolist()
    weights = [math.exp(-gap) for gap in gaps]
    total = math.fsum(weights)
    possible = [n for n, gap in zip(numbers, gaps, strict=True) if gap < NEVER / 2]
    ranking = [
        (answers.said[number], round(weight / total * 1e6) / 1e6)
        for number, weight in zip(possible, weights, strict=False)
        if answers.said[number] != UNDETERMINED
    ]
    if answers.said[numbers[0]] == UNDETERMINED:
        languages = (answers.tags[n] for n in possible if n >= len(REASONS))
        nearest = None if numbers[0] == NOT_LANGUAGE else next(languages, None)
        reason = REASONS[min(numbers[0], NOT_A_CANDIDATE)]
        return Identification(UNDETERMINED, 0.0, [], reason, nearest)
    language, confidence = ranking[0]
    if confidence < min_confidence:
        return Identification(UNDETERMINED, 0.0, [], UNSURE, language)
    return Identification(language, confidence, ranking)


class Identifications(Sequence[Identification]):
    """The languages of many texts, in 40 bytes a text."""

    def __init__(self, keys: Array, answers: Answers, min_confidence: float = 0.0) -> None:
        self._keys = keys
        self._answers = answers
        self._min_confidence = min_confidence

    @cached_property
    def languages(self) -> list[str]:
        """Each text's language."""
        numbers = self._keys[:, 0] & self._answers.number_mask
        if self._min_confidence:
            numbers *= self.confidences > 0
        return list(map(self._answers.said.__getitem__, numbers.data))

    @cached_property
    def confidences(self) -> Array:
        """Each text's confidence, as float64."""
        confidences = np.empty(len(self), np.float64)
        for start in range(0, len(self), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            confidences[rows] = self._answers.probabilities(self._keys[rows])[:, 0]
        confidences *= self._answers.is_language.take(self._keys[:, 0] & self._answers.number_mask)
        confidences *= confidences >= self._min_confidence
        return confidences

    def codes(self, codes: str) -> list[str]:
        """Each text's language in "iso639-1", "iso639-3" or "flores"."""
        spelt = {tag: code(tag, codes) for tag in {UNDETERMINED, *self.languages}}
        return [spelt[tag] for tag in self.languages]

    def to_dict(self) -> dict[str, list[Any]]:
        """Columns of plain values, for JSON or a data frame. Rankings are left out."""
        reasons: list[str | None] = [None] * len(self)
        nearest = reasons.copy()
        for row in np.flatnonzero(self.confidences == 0).tolist():
            found = self[row]
            reasons[row], nearest[row] = found.reason, found.nearest
        return {
            "language": list(self.languages),
            "confidence": self.confidences.tolist(),
            "reason": reasons,
            "nearest": nearest,
        }

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> Identification: ...
    @overload
    def __getitem__(self, index: slice) -> "Identifications": ...
    def __getitem__(self, index: int | slice) -> "Identification | Identifications":
        if isinstance(index, slice):
            return Identifications(self._keys[index], self._answers, self._min_confidence)
        return identification(self._keys[index], self._answers, self._min_confidence)

    def __iter__(self) -> Iterator[Identification]:
        return (identification(keys, self._answers, self._min_confidence) for keys in self._keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self[:5])) + (", ..." if len(self) > 5 else "")
        return f"Identifications([{shown}])"


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why the winner beat the runner-up. The parts' weights add up to the margin."""

    language: str
    runner_up: str | None  # None when no other candidate came into it
    margin: float  # ln(P(language) / P(runner_up))
    method: str
    parts: tuple[Contribution, ...]

    def to_dict(self) -> dict[str, Any]:
        """The same as plain values, fit for JSON."""
        return asdict(self)
