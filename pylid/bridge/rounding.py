"""Figures for display that add up as they are shown."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pylid.bridge.session import Json

if TYPE_CHECKING:
    from pylid.aitchison import Comparison


def rounded_together(parts: Sequence[float], places: int = 1) -> list[float]:
    """Round each part up or down, so that their sum is the true sum, rounded.

    Those with the largest remainders go up.

    >>> rounded_together([0.14, 0.13, 0.13, 0.0])
    [0.2, 0.1, 0.1, 0.0]
    """
    scale = 10**places
    units = [math.floor(part * scale) for part in parts]
    by_remainder = sorted(range(len(parts)), key=lambda at: units[at] - parts[at] * scale)
    for at in by_remainder[: round(sum(parts) * scale) - sum(units)]:
        units[at] += 1
    return [unit / scale for unit in units]


def distance_rows(comparison: "Comparison") -> list[Json]:
    """Each language's Aitchison distances, less its bonus, which make its score."""
    columns = comparison.letters.distances, comparison.bigrams.distances, -comparison.bonus
    rows = []
    for language, *parts in zip(comparison.languages, *map(list, columns), strict=True):
        letters, pairs, penalty = rounded_together([*map(float, parts)])
        figures = {"letters": letters, "pairs": pairs, "bonus": abs(penalty)}
        rows.append({"tag": language.tag, **figures, "score": round(letters + pairs + penalty, 1)})
    return rows
