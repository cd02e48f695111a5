"""The totals of a run: each language's share, and what got none."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from pylid.files.labelled import Labelled


@dataclass(slots=True)
class Summary:
    """Each language's share: of records, or of words where these were tagged."""

    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    total: int = 0  # records, the broken ones included
    broken: int = 0
    empty: int = 0  # blank answers, which are in no language's share
    reasons: Counter[str] = field(default_factory=Counter)  # of the other records that are "und"

    def add(self, batch: Sequence[Labelled]) -> None:
        sound = [item for item in batch if not item.record.problem]
        self.total += len(batch)
        self.broken += len(batch) - len(sound)
        for item in sound:
            if item.record.text.strip():
                self._count(item, 1)
                if item.reason:
                    self.reasons[item.reason] += 1
            else:
                self.empty += 1

    def merge(self, other: Summary) -> None:
        self.total += other.total
        self.broken += other.broken
        self.empty += other.empty
        self.reasons += other.reasons
        for tag, count in other.counts.items():
            self.counts[tag] += count

    def replace(self, old: Labelled, new: Labelled) -> None:
        self._count(old, -1)
        self._count(new, 1)

    def _count(self, item: Labelled, sign: int) -> None:
        if item.tokens is None or item.tagging is None:
            self.counts[item.language] += sign
            return
        for tag, words in item.tagging.word_counts.items():
            self.counts[tag] = round(self.counts[tag] + sign * words, 6)

    def shares(self) -> list[tuple[str, int, float]]:
        """(tag, count, share), largest first."""
        total = sum(self.counts.values())
        largest = sorted(self.counts.items(), key=lambda pair: -pair[1])
        return [(tag, max(round(count), 1), count / total) for tag, count in largest if count > 0]
