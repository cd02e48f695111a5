"""Train one script's languages, and keep what earns its room."""

from collections.abc import Mapping

import numpy as np

from profiles.sources import Frequencies
from pylid.arrays import Array, run_sizes, run_starts
from pylid.model import lexicon, ngrams
from pylid.model.hashing import word_hashes
from pylid.model.markov import UNITS_PER_NAT, train_chain
from pylid.model.script_model import lexicon_ratios
from pylid.settings import Settings
from pylid.text.characters import UNSPACED
from pylid.text.words import LONGEST_PIECE, Words, from_strings

# By tier: how many n-grams a language keeps, and how much its words count when room is shared out.
NGRAMS = (14_000, 11_000, 11_000, 9_000, 9_000, 9_000, 5_000, 4_000, 2_000)
IMPORTANCE = (4.0, 2.0, 2.0, 1.5, 1.0, 1.0, 0.4, 0.25, 0.05)
# A language alone in its script needs only enough to stand beside a user's own profile.
NGRAMS_ALONE = 2_500
WORDS_ALONE = 2_000
NGRAMS_HAN = 25_000
# A word stays if it is worth this much for its room. This sets the size of the wheel.
LEAST_WORTH = 1.275e-5
KEYS_PER_WORD = 24
COMMON, CLASH_RATIO = 1e-4, 3
# Frequencies count to this power: the rare words are the ones that short texts turn on.
FLATTENING = 0.8
SOFTENING = 0.5
RAREST = 1e-8
# Rare words' levels are rounded to a multiple of this, which saves over a bit an entry.
COARSE_STEP, COARSE_BELOW = 3, 2e-5
HIGHEST_LEVEL = 42
_MASHING_TIER = 4
_WORDS_AT_ONCE = 1 << 14


def _ngram_budget(script: str, tier: int, languages: int) -> int:
    if script == "Hani":
        return NGRAMS_HAN
    return NGRAMS_ALONE if languages == 1 else NGRAMS[tier]


def _log_posteriors(costs: Array, log_priors: Array, words: Array, columns: Array) -> Array:
    """ln P(language | word) for some entries, softened since the models are too sure."""
    scores = log_priors - (costs - costs.min(axis=1, keepdims=True)) * np.float32(
        SOFTENING / UNITS_PER_NAT
    )
    logs: Array = scores[words, columns] - np.log(np.exp(scores).sum(axis=1))[words]
    return logs


def _judge(
    table: ngrams.NgramTable,
    words: Words,
    entries: tuple[Array, Array, Array],
    importance: Array,
) -> tuple[Array, Array]:
    """Each entry's level, and its word's worth: how much the lexicon helps to name its language."""
    rows, columns, frequencies = entries
    costs = table.costs(words)[:, : len(importance)]
    levels = lexicon.ratio_levels(
        lexicon_ratios(frequencies, costs[rows, columns], words.sizes[rows])
    )
    coarse = (levels + COARSE_STEP // 2) // COARSE_STEP * COARSE_STEP
    levels = np.where(frequencies < COARSE_BELOW, coarse, levels).clip(0, HIGHEST_LEVEL)

    log_priors = np.log(importance).astype(np.float32)
    before = _log_posteriors(costs, log_priors, rows, columns)
    costs[rows, columns] -= lexicon.level_bonuses(Settings().lexicon_weight)[levels]
    after = _log_posteriors(costs, log_priors, rows, columns)
    levels[after < -8] = 0  # too far behind to matter

    weights = importance[columns] * frequencies**FLATTENING
    # The weight is shared among a word's languages as their real frequencies are.
    shares = importance[columns] * frequencies
    shares /= np.bincount(rows, shares)[rows]
    gains = np.bincount(rows, weights * shares * np.minimum(after - before, 4))
    # A word's later entries take less room than its first, as they share its key.
    return levels, (gains / np.sqrt(np.maximum(1, np.bincount(rows, levels > 0))))[rows]


def lexicon_candidates(
    table: ngrams.NgramTable, vocabularies: Mapping[str, Frequencies], importance: Array
) -> dict[str, Array]:
    """Every entry that a lexicon could hold, with its level and its worth."""
    numbers: dict[str, int] = {}
    parts = []
    for column, vocabulary in enumerate(vocabularies.values()):
        listed = {w: f for w, f in vocabulary.items() if f > RAREST and len(w) < LONGEST_PIECE}
        rows = np.array([numbers.setdefault(word, len(numbers)) for word in listed], np.intp)
        parts.append((rows, np.full(len(rows), column), np.array(list(listed.values()))))
    rows, columns, frequencies = map(np.concatenate, zip(*parts, strict=True))
    order = rows.argsort(kind="stable")
    rows, columns, frequencies = rows[order], columns[order], frequencies[order]

    strings, judged = list(numbers), []
    for first in range(0, len(strings), _WORDS_AT_ONCE):
        words = from_strings(strings[first : first + _WORDS_AT_ONCE])
        part = slice(*rows.searchsorted([first, first + _WORDS_AT_ONCE]))
        entries = (rows[part] - first, columns[part], frequencies[part])
        hashes = word_hashes(words).repeat(run_sizes(run_starts(entries[0]), len(entries[0])))
        judged.append((hashes, *_judge(table, words, entries, importance)))
    hashes, levels, worths = map(np.concatenate, zip(*judged, strict=True))
    return {
        "hashes": hashes, "columns": columns, "levels": levels, "worths": worths,
        "frequencies": frequencies, "rows": rows,
    }  # fmt: skip


def pack_lexicon(candidates: Mapping[str, Array], alone: bool) -> dict[str, Array]:
    """The stored form of the entries that are worth their room."""
    rows, hashes, frequencies = (candidates[name] for name in ("rows", "hashes", "frequencies"))
    firsts = run_starts(rows)
    highest = np.maximum.reduceat(frequencies, firsts)
    if alone:
        kept = highest >= np.sort(highest)[-WORDS_ALONE:][0]
    else:
        # Common words stay regardless, for the tagger and for a user's own language to be held to.
        kept = (highest > COMMON) | (candidates["worths"][firsts] > LEAST_WORTH)
    divisor = lexicon.key_divisor(int(kept.sum()), KEYS_PER_WORD)

    # A rare word's entry would mislead about a commoner word of the same key, listed or not.
    keys = hashes[firsts] // np.uint32(divisor)
    order = keys.argsort(kind="stable")
    starts = run_starts(keys[order])
    commonest = np.maximum.reduceat(highest[order], starts).repeat(run_sizes(starts, len(order)))
    kept[order] &= highest[order] * CLASH_RATIO >= commonest

    entries = kept[rows] & (candidates["levels"] > 0)
    columns, levels = candidates["columns"][entries], candidates["levels"][entries]
    return lexicon.pack(hashes[entries], columns, levels, divisor)


def pack_ngrams(
    script: str, vocabularies: Mapping[str, Frequencies], tiers: list[int], settings: Settings
) -> dict[str, Array]:
    """The stored form of every language's character model."""
    chains = [
        train_chain(
            from_strings(list(vocabulary)),
            np.array(list(vocabulary.values())),
            order=min(settings.ngram_order, 3) if script == "Hani" else settings.ngram_order,
            smoothing=settings.ngram_smoothing,
            size=_ngram_budget(script, tier, len(tiers)),
        )
        for vocabulary, tier in zip(vocabularies.values(), tiers, strict=True)
    ]
    arrays = ngrams.pack(chains)
    return arrays | ngrams.NgramTable(arrays).shortcuts()


def pack_script(
    script: str,
    vocabularies: Mapping[str, Frequencies],
    mashing: Frequencies | None,
    tiers: list[int],
    settings: Settings,
) -> dict[str, Array]:
    """The arrays of one script's file. Keyboard mashing, if any, is a last language."""
    if mashing:
        arrays = pack_ngrams(
            script, {**vocabularies, "": mashing}, [*tiers, _MASHING_TIER], settings
        )
    else:
        arrays = pack_ngrams(script, vocabularies, tiers, settings)
    if script not in UNSPACED:
        importance = np.array(IMPORTANCE)[tiers]
        candidates = lexicon_candidates(ngrams.NgramTable(arrays), vocabularies, importance)
        arrays |= pack_lexicon(candidates, alone=len(tiers) == 1)
    return arrays
