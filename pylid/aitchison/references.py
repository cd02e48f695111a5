"""Each language's reference compositions: made from word counts, stored, and read back.

A share is stored as a one-byte level on a logarithmic scale, and 0 stands for a part that the
language lacks. `aitchison.npz` holds three arrays for each script:

    <script>/tags     the languages
    <script>/gaps     the differences between the ascending keys of the script's parts
    <script>/levels   languages x parts
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pylid.aitchison.parts import FIRST_BIGRAM, Totals, occurrences
from pylid.arrays import Array, narrowed
from pylid.errors import PylidError
from pylid.resources import DATA
from pylid.text.words import batches

# Rarer parts cost room and changed no accuracy figure. Han needs the most letters.
_RAREST_LETTER = 2e-5
_RAREST_BIGRAM = 1e-4
_MOST_PARTS = 3000

_LEVEL_STEP = 0.2  # in nats, so a stored share is within about 10% of the true one
_TOP_LEVEL = 56
SHARE_OF_LEVEL: Array = np.exp(np.arange(-_TOP_LEVEL, 1, dtype=np.float64) * _LEVEL_STEP)
SHARE_OF_LEVEL[0] = 0
_LEVEL_BOUNDS = SHARE_OF_LEVEL[1:] * np.exp(-_LEVEL_STEP / 2)


class Reference(NamedTuple):
    """One language's parts. The letters' shares add up to one, and so do the bigrams'."""

    keys: Array
    shares: Array


def from_counts(counts: Mapping[str, float]) -> Reference:
    """The reference of the language whose words have these counts."""
    weights = np.array(list(counts.values()), np.float64)
    totals = Totals()
    for numbers, words in batches(counts):
        for script in np.unique(words.scripts).tolist():
            keys, owners = occurrences(words, script)
            totals.add(keys, weights[numbers[owners]])
    return _pruned(totals)


def blended(weighted: Iterable[tuple[Reference, float]]) -> Reference:
    """The weighted mean of references."""
    totals = Totals()
    for reference, weight in weighted:
        totals.add(reference.keys, reference.shares * weight)
    return _pruned(totals)


def _pruned(totals: Totals) -> Reference:
    shares = np.zeros(len(totals.keys), np.float64)
    is_letter = totals.keys < FIRST_BIGRAM
    for kind, rarest in ((is_letter, _RAREST_LETTER), (~is_letter, _RAREST_BIGRAM)):
        counts = np.where(kind, totals.counts, 0.0)
        commonest = np.argsort(-counts, kind="stable")[:_MOST_PARTS]
        kept = commonest[counts[commonest] > rarest * counts.sum()]
        shares[kept] = counts[kept] / counts[kept].sum()
    return Reference(totals.keys[shares > 0], shares[shares > 0])


def aligned(references: Sequence[Reference]) -> tuple[Array, Array]:
    """The keys of all the references' parts, and a languages x parts table of their levels."""
    keys = np.unique(np.concatenate([reference.keys for reference in references]))
    levels = np.zeros((len(references), len(keys)), np.uint8)
    for row, reference in zip(levels, references, strict=True):
        row[keys.searchsorted(reference.keys)] = _LEVEL_BOUNDS.searchsorted(reference.shares)
    return keys, levels


def build(counts_by_tag: Mapping[str, Mapping[str, float]]) -> dict[str, Array]:
    """The arrays to ship for one script, from the word counts of its languages."""
    keys, levels = aligned([from_counts(counts) for counts in counts_by_tag.values()])
    gaps = narrowed(np.diff(keys, prepend=0))
    by_part = np.asfortranarray(levels)  # most languages agree about a part, so this packs smaller
    return {"tags": np.array(list(counts_by_tag)), "gaps": gaps, "levels": by_part}


def shipped(script: str) -> dict[str, Reference]:
    """The shipped references of one script group, by tag."""
    path = DATA / "aitchison.npz"
    if not path.exists():
        raise PylidError("the Aitchison method's tables have not arrived yet")
    with np.load(path) as archive:
        if f"{script}/tags" not in archive:
            return {}
        tags, gaps, levels = (archive[f"{script}/{name}"] for name in ("tags", "gaps", "levels"))
    keys = gaps.cumsum(dtype=np.int64)
    return {
        tag: Reference(keys[row > 0], SHARE_OF_LEVEL[row[row > 0]])
        for tag, row in zip(tags.tolist(), np.ascontiguousarray(levels), strict=True)
    }
