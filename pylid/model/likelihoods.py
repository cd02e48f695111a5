"""The likelihood of any token in the languages that are in play for a text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, run_starts
from pylid.catalogue import UNDETERMINED
from pylid.model.hashing import word_hashes
from pylid.model.reading import Reading
from pylid.model.rounds import BACKGROUND, Rounds
from pylid.model.units import UNITS_PER_NAT, UNLISTED_NATS, nats_of
from pylid.text.words import Words, batches

# Relative likelihood in a language whose script a token does not use at all.
ABSENT = -1e12
# No word sets a language further behind than this, so a token of two scripts costs both the same.
_WIDEST_GAP = 30.0


class Likelihoods(NamedTuple):
    """ln P(token | language) is `best + relative`, but for a constant that depends on λ."""

    relative: Array  # (tokens, columns): float32 nats, 0 for the likeliest
    best: Array
    counts: Array  # how many words or pieces each token has; 0 if cleaning left nothing
    background: Array  # like a column of `relative`; -inf in a script that has no background


class Evidence:
    """Scores tokens in each script of `depths`, up to that round.

    `tags` names the columns: "und", for scripts that have no language, and then the languages.
    Words that `readings` hold are not scored again.
    """

    def __init__(
        self,
        scripts: Mapping[int, Rounds],
        depths: Mapping[int, int],
        readings: Mapping[int, Reading],
        also: Iterable[str] = (),
    ) -> None:
        self._scripts, self._depths, self._readings = scripts, depths, readings
        numbers = {UNDETERMINED: 0}
        # For each script: its languages' columns in the costs, and where they go here.
        self._columns: dict[int, tuple[Array, Array | slice]] = {}
        for script in sorted(depths.keys() & scripts.keys()):
            sources, tags = scripts[script].languages(depths[script])
            start = len(numbers)
            places = [numbers.setdefault(tag, len(numbers)) for tag in tags]
            together = len(numbers) - start == len(tags)
            if tags:
                targets = slice(start, len(numbers)) if together else np.array(places, np.intp)
                self._columns[script] = sources, targets
        self.tags = list(numbers | dict.fromkeys(also))

    def likelihoods(self, tokens: Sequence[str]) -> Likelihoods:
        """The evidence in each token, all but uncapped, so that any two languages compare."""
        # Gains over a language of another script, which add up over a token's words.
        gains = np.zeros((len(tokens), len(self.tags)), np.float32)
        used = np.zeros(gains.shape, np.bool_)
        best, background = np.zeros((2, len(tokens)))
        counts = np.zeros(len(tokens), np.intp)
        for numbers, words in batches(tokens):
            pieces = words.pieces()
            scripts = np.bincount(pieces.scripts.astype(np.intp)).nonzero()[0].tolist()
            for script in scripts:
                own = pieces
                if len(scripts) > 1:
                    own = pieces.select((pieces.scripts == script).nonzero()[0])
                owners = numbers.take(own.owners)
                targets, nats, likeliest, behind = self._scored(script, own)
                firsts = run_starts(owners)
                rows = owners.take(firsts)
                cells = (rows if isinstance(targets, slice) else rows[:, None]), targets
                gains[cells] += nats if len(rows) == len(nats) else np.add.reduceat(nats, firsts)
                used[cells] = True
                best += np.bincount(owners, likeliest, len(tokens))
                background += np.bincount(owners, behind, len(tokens))
                counts += np.bincount(owners, minlength=len(tokens))
        used[counts == 0, 0] = True
        highest = gains.max(axis=1)
        relative = np.where(used, gains - highest[:, None], np.float32(ABSENT))
        return Likelihoods(relative, best + UNLISTED_NATS, counts, background)

    def _scored(self, script: int, words: Words) -> tuple[Array | slice, Array, Array, Array]:
        """The columns, each word's gains in them, its highest ln P, and the background's lag."""
        count = len(words.starts)
        behind = np.full(count, -np.inf)
        if script not in self._columns:
            return (
                slice(0, 1),
                np.full((count, 1), _WIDEST_GAP, np.float32),
                np.zeros(count),
                behind,
            )
        sources, targets = self._columns[script]
        costs = self._costs(script, words)
        of_languages = costs.take(sources, 1)
        least = np.minimum.reduce(of_languages, 1)
        if BACKGROUND in self._scripts[script].depths:
            behind = (
                least - costs[:, self._scripts[script].tags.index(BACKGROUND)]
            ) / UNITS_PER_NAT
        gains = np.maximum(least[:, None] + round(_WIDEST_GAP * UNITS_PER_NAT) - of_languages, 0)
        return targets, gains * np.float32(1 / UNITS_PER_NAT), -nats_of(least, words.sizes), behind

    def _costs(self, script: int, words: Words) -> Array:
        rounds, depth, hashes = self._scripts[script], self._depths[script], word_hashes(words)
        reading = self._readings.get(script)
        if reading is None or reading.costs is None or not rounds.spaced:
            return rounds.costs(words, hashes, depth)
        order = reading.hashes.argsort()
        places = order.take(reading.hashes.searchsorted(hashes, sorter=order), mode="clip")
        costs: Array = reading.costs.take(places, 0)
        if len(new := (reading.hashes.take(places) != hashes).nonzero()[0]):
            costs[new] = rounds.costs(words.select(new), hashes.take(new), depth)
        return costs
