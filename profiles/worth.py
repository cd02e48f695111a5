"""How much listing a word helps to name its language, beyond what its characters say."""

from collections.abc import Mapping, Sequence

import numpy as np

from pylid.arrays import Array
from pylid.model import lexicon, tree
from pylid.model.building import Trained
from pylid.model.ngrams import NgramTable
from pylid.model.units import UNITS_PER_NAT
from pylid.settings import Settings
from pylid.text.words import from_strings

# Frequencies count to this power: the rare words are the ones that short texts turn on.
_FLATTENING = 0.8
_SOFTENING = 0.5  # the models are too sure
_MOST_GAIN, _TOO_FAR_BEHIND = 4.0, -8.0
_WORDS_AT_ONCE = 1 << 13


def word_worths(languages: Mapping[str, Trained], importance: Sequence[float]) -> dict[str, Array]:
    """The worth of each language's entries. A word's entries stay or go together."""
    trained = list(languages.values())
    sizes = [len(language.levels) for language in trained]
    if not sum(sizes) or not any(importance):
        return {tag: np.zeros(size) for tag, size in zip(languages, sizes, strict=True)}
    strings = [word for language in trained for word in language.words]
    hashes = np.concatenate([language.hashes for language in trained])
    _, firsts, rows = np.unique(hashes, return_index=True, return_inverse=True)
    columns = np.arange(len(trained)).repeat(sizes)
    levels = np.concatenate([language.levels for language in trained])
    bonuses = lexicon.level_bonuses(Settings().lexicon_weight)[levels]
    table = NgramTable(tree.pack([language.chain for language in trained]))
    log_priors = np.log(importance).astype(np.float32)

    before, after = np.empty((2, len(rows)), np.float32)
    order = rows.argsort(kind="stable")
    starts = range(0, len(firsts), _WORDS_AT_ONCE)
    for start, entries in zip(
        starts, np.split(order, rows[order].searchsorted(starts[1:])), strict=True
    ):
        words = from_strings([strings[n] for n in firsts[start : start + _WORDS_AT_ONCE].tolist()])
        costs = table.costs(words)[:, : len(trained)]
        cells = rows[entries] - start, columns[entries]
        before[entries] = _log_posteriors(costs, log_priors, cells)
        costs[cells] -= bonuses[entries]
        after[entries] = _log_posteriors(costs, log_priors, cells)

    frequencies = np.concatenate([language.frequencies for language in trained])
    weights = np.take(importance, columns) * frequencies**_FLATTENING
    # The weight is shared among a word's languages as their real frequencies are.
    shares = np.take(importance, columns) * frequencies
    shares /= np.bincount(rows, shares)[rows]
    gains = np.bincount(rows, weights * shares * np.minimum(after - before, _MOST_GAIN))
    # A word's later entries take less room than its first, as they share its key.
    useful = (after > _TOO_FAR_BEHIND) & (levels > 0)
    worths = (gains / np.sqrt(np.maximum(1, np.bincount(rows, useful))))[rows] * useful
    return dict(zip(languages, np.split(worths, np.cumsum(sizes)[:-1]), strict=True))


def _log_posteriors(costs: Array, log_priors: Array, cells: tuple[Array, Array]) -> Array:
    """ln P(language | word) for some cells."""
    gaps = costs - costs.min(axis=1, keepdims=True)
    scores = log_priors - gaps * np.float32(_SOFTENING / UNITS_PER_NAT)
    logs: Array = scores[cells] - np.log(np.exp(scores).sum(axis=1))[cells[0]]
    return logs
