"""What `identify`, `identify_many` and `explain` return."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import overload

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import UNDETERMINED
from pylid.decision.ranking import (
    COLUMN_MASK,
    OUT_OF_SCRIPT,
    RANKED,
    confidence,
    gaps_of,
    probabilities,
)

_ROWS_AT_ONCE = 1 << 14


@dataclass(frozen=True, slots=True)
class Identification:
    """The language of one text."""

    language: str  # a BCP 47 tag, or "und"
    confidence: float  # the probability that `language` is right; 0 for "und"
    _keys: Array = field(repr=False, compare=False)
    _tags: tuple[str, ...] = field(repr=False, compare=False)

    @property
    def ranking(self) -> list[tuple[str, float]]:
        """Up to ten likeliest languages with their probabilities, best first. Empty for "und"."""
        if self.language == UNDETERMINED:
            return []
        tags = (self._tags[key & COLUMN_MASK] for key in self._keys.tolist())
        # Of many candidates, those written in another script are not worth listing.
        listed = (gaps_of(self._keys) < OUT_OF_SCRIPT) | (len(self._tags) <= RANKED)
        ranked = zip(tags, probabilities(self._keys).tolist(), listed.tolist(), strict=True)
        return [(tag, share) for tag, share, shown in ranked if shown and tag != UNDETERMINED]


def identification(keys: Array, tags: tuple[str, ...]) -> Identification:
    """The result that one row of keys stands for."""
    language = tags[keys.item(0) & COLUMN_MASK]
    sure = 0.0 if language == UNDETERMINED else confidence(keys)
    return Identification(language, sure, keys, tags)


class Identifications(Sequence[Identification]):
    """The languages of many texts, in 40 bytes a text."""

    def __init__(self, keys: Array, tags: tuple[str, ...]) -> None:
        self._keys = keys
        self._tags = tags

    @cached_property
    def languages(self) -> list[str]:
        """Each text's language."""
        tags: list[str] = np.array(self._tags, object).take(self._keys[:, 0] & COLUMN_MASK).tolist()
        return tags

    @cached_property
    def confidences(self) -> Array:
        """Each text's confidence, as float64."""
        confidences = np.empty(len(self), np.float64)
        for start in range(0, len(self), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            confidences[rows] = probabilities(self._keys[rows])[:, 0]
        confidences *= (np.array(self._tags) != UNDETERMINED).take(self._keys[:, 0] & COLUMN_MASK)
        return confidences

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> Identification: ...
    @overload
    def __getitem__(self, index: slice) -> "Identifications": ...
    def __getitem__(self, index: int | slice) -> "Identification | Identifications":
        if isinstance(index, slice):
            return Identifications(self._keys[index], self._tags)
        return identification(self._keys[index], self._tags)

    def __iter__(self) -> Iterator[Identification]:
        for language, sure, keys in zip(self.languages, self.confidences, self._keys, strict=True):
            yield Identification(language, float(sure), keys, self._tags)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self[:5])) + (", ..." if len(self) > 5 else "")
        return f"Identifications([{shown}])"


@dataclass(frozen=True, slots=True)
class Contribution:
    """One part of the winner's lead."""

    kind: str  # "word", "letter", "bigram", "bonus", "prior" or "rest"
    text: str
    weight: float  # in nats; positive favours the winner


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why the winner beat the runner-up. The parts' weights add up to the margin."""

    language: str
    runner_up: str | None  # None when no other candidate is written in the text's script
    margin: float  # ln(P(language) / P(runner_up))
    method: str
    parts: tuple[Contribution, ...]
