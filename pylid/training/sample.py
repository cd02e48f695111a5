"""Training text is read once, and only counted. A sample keeps some of it in context."""

import re
import zlib
from collections.abc import Iterator

from pylid.text.cleaning import clean, slices

_SIZE = 2500
_LONGEST_PASSAGE = 300
_PASSAGE_END = re.compile(r"(?<=[.!?])\s|[\n\r。！？।॥؟።။]")


class Sample:
    """A bounded sample of the passages that stream by.

    A hash picks them, so the copies of a repeated passage are held back together, and cannot
    flatter the accuracy.
    """

    def __init__(self) -> None:
        self._copies: dict[tuple[int, str], float] = {}
        self._highest_hash = 1 << 32

    def watch(self, weighted: Iterator[tuple[str, float]]) -> Iterator[tuple[str, float]]:
        for text, weight in weighted:
            for sentence in _PASSAGE_END.split(clean(text)):
                for passage in slices(sentence.strip(), _LONGEST_PASSAGE):
                    self._add(passage, weight)
            yield text, weight

    def _add(self, passage: str, weight: float) -> None:
        key = (zlib.crc32(passage.lower().encode(errors="replace")), passage)
        if key[0] <= self._highest_hash and any(map(str.isalpha, passage)):
            self._copies[key] = self._copies.get(key, 0) + weight
            if len(self._copies) > 2 * _SIZE:
                self._copies = dict(sorted(self._copies.items())[:_SIZE])
                self._highest_hash = max(self._copies)[0]

    def passages(self) -> dict[str, float]:
        """Each sampled passage and its number of copies, in an order that looks random."""
        return {key[1]: copies for key, copies in sorted(self._copies.items())[:_SIZE]}
