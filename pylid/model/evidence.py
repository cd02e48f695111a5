"""Turn words into evidence for each language, and add it up over each text.

Evidence is a gain, in units: 0 is what a word gives a language of another script, and the word's
likeliest language gains most. No word sets one language more than a cap behind another.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pylid.arrays import Array, run_sizes, run_starts
from pylid.catalogue import UNDETERMINED, shipped
from pylid.errors import PylidError
from pylid.model.hashing import distinct, word_identities
from pylid.model.lexicon import bonus_table, level_bonuses
from pylid.model.markov import COST_OFFSET, UNITS_PER_NAT
from pylid.model.script_model import ScriptModel, shipped_model, trained_model
from pylid.text.characters import UNSPACED, script_codes, script_group
from pylid.text.words import BATCH_SIZE, LONGEST_PIECE, Words, batches, split

if TYPE_CHECKING:
    from pylid.profile import Profile

MAX_COLUMNS = 1024
# The gain of a language whose script a text does not use at all.
ABSENT = -1e12
# These scripts' files end with a model of keyboard mashing.
MASHED_SCRIPTS = ("Latn", "Cyrl")
# What a word of each script says against languages written otherwise, in nats. Latin words turn up
# everywhere, and one Han character is less than a word. Names count half.
_SCRIPT_NATS = {"Latn": 7.0, "Hani": 8.0}
_OTHER_SCRIPT_NATS = 13.0
# Words that a user adds to a shipped language are taken as this much rarer than in their sample.
_EXTENSION_NATS = 1.0
# Two standards of one language. A rare word that only one's lists have is mostly chance, so in the
# other a word costs at most _TWIN_NATS more, or as much as a rare word if that is higher.
_TWINS, _TWIN_NATS, _RARE_NATS = ("nb", "nn"), 2.0, 16.0
_EXCLUDED = 30_000
# Among fewer words than this, finding the repeats costs more than scoring them.
_FEW_WORDS = 128
_FIRST = np.zeros(1, np.intp)
_WIDEST_CAP = 30.0
_OFFSET_UNITS = round(COST_OFFSET * UNITS_PER_NAT)
# ln(1 - λ) at the default λ: costs leave it out, since it is the same for every language.
_UNLISTED_NATS = -2.3
_TWIN_UNITS = np.array(_TWIN_NATS * UNITS_PER_NAT, np.int16)
_RARE_UNITS = np.arange(LONGEST_PIECE + 2, dtype=np.int16) * _OFFSET_UNITS + round(
    (_RARE_NATS + _UNLISTED_NATS) * UNITS_PER_NAT
)


class Sums(NamedTuple):
    """The evidence in some texts."""

    gains: Array  # (texts, columns): whole units, as floats; ABSENT where the script is
    counts: Array  # how many words each text has


class Likelihoods(NamedTuple):
    """ln P(token | language) is `best + relative`, but for a constant that depends on λ."""

    relative: Array  # (tokens, columns): float32 nats, 0 for the likeliest; ABSENT as in `Sums`
    best: Array
    counts: Array  # how many words or pieces each token has; 0 if cleaning left nothing


class ScriptGains(NamedTuple):
    """The evidence in the words of one script."""

    words: Words  # those that were scored
    owners: Array  # the text of each occurrence
    places: Array | None  # each occurrence's index into `words`; None if they are the same
    columns: slice
    gains: Array  # int16, (words, columns and padding)
    worths: Array  # for each word, a gain that all these columns share
    least_costs: Array  # each word's cost in its likeliest language

    def each(self, by_word: Array) -> Array:
        """Values by scored word, spread over the occurrences."""
        return by_word if self.places is None else by_word.take(self.places, 0, mode="clip")


@lru_cache(maxsize=32)
def _cap_units(caps: tuple[float, float]) -> Array:
    return np.array([round(cap * UNITS_PER_NAT) for cap in caps], np.int16)


def _level(first: Array, second: Array, sizes: Array) -> None:
    """Bring the costs of twins near each other for rare words, in place."""
    most = np.minimum(first, second)
    most += _TWIN_UNITS
    np.maximum(most, _RARE_UNITS.take(sizes), out=most)
    np.minimum(first, most, out=first)
    np.minimum(second, most, out=second)


@dataclass(frozen=True)
class _Script:
    """One script's columns: the shipped languages that are in use, then the user's own."""

    code: str
    columns: slice
    shipped_columns: Array | None  # which of the shipped file's columns; None for all
    own: tuple[tuple[int, ScriptModel], ...]  # each profile's column, counted within the script
    shipped_count: int
    twins: tuple[int, ...]  # their columns within the script, if both are here

    def costs(self, pieces: Words, bonuses: Array) -> Array:
        width = self.columns.stop - self.columns.start
        if self.shipped_columns is None and not self.own:
            return shipped_model(self.code).costs(pieces, bonuses)
        costs = np.full((len(pieces.starts), -(-width // 4) * 4), _EXCLUDED, np.int16)
        if self.shipped_count:
            kept = (
                slice(self.shipped_count) if self.shipped_columns is None else self.shipped_columns
            )
            costs[:, : self.shipped_count] = shipped_model(self.code).costs(pieces, bonuses)[
                :, kept
            ]
        for column, model in self.own:
            own = model.costs(pieces, bonuses)[:, 0]
            if column < self.shipped_count:
                own += round(_EXTENSION_NATS * UNITS_PER_NAT)
            np.minimum(costs[:, column], own, out=costs[:, column])
        return costs


class Evidence:
    """Scores words for the shipped languages in `shipped_tags`, and for a user's profiles."""

    def __init__(
        self, shipped_tags: Collection[str], profiles: Sequence["Profile"], lexicon_weight: float
    ) -> None:
        self._bonuses = bonus_table(level_bonuses(lexicon_weight))
        # Each column's language. The first stands for every script that has no profile.
        self.tags = [UNDETERMINED]
        self._scripts: dict[int, _Script] = {}
        in_file: dict[str, list[str]] = {}
        for language in shipped().values():
            in_file.setdefault(script_group(language.script), []).append(language.tag)
        for code in dict.fromkeys([*in_file, *(script_group(p.script) for p in profiles)]):
            own = [profile for profile in profiles if script_group(profile.script) == code]
            self._add_script(code, in_file.get(code, []), shipped_tags, own)
        if len(self.tags) > MAX_COLUMNS:
            raise PylidError(f"an Identifier holds at most {MAX_COLUMNS - 3} languages")
        nats = np.array([_SCRIPT_NATS.get(code, _OTHER_SCRIPT_NATS) for code in script_codes()])
        self._worths = (np.outer(nats, (1, 0.5)) * UNITS_PER_NAT).astype(np.int16)

    def _add_script(
        self, code: str, in_file: list[str], wanted: Collection[str], own: Sequence["Profile"]
    ) -> None:
        kept = [column for column, tag in enumerate(in_file) if tag in wanted]
        whole = bool(kept) and len(kept) == len(in_file)
        if kept and code in MASHED_SCRIPTS:
            kept.append(len(in_file))
        tags = [[*in_file, UNDETERMINED][column] for column in kept]
        tags += dict.fromkeys(profile.tag for profile in own if profile.tag not in tags)
        if tags:
            models = tuple(
                (tags.index(p.tag), trained_model(p.counts, p.ngram_order, p.ngram_smoothing))
                for p in own
            )
            columns = slice(len(self.tags), len(self.tags) + len(tags))
            twins = tuple(map(tags.index, _TWINS)) if set(_TWINS) <= set(tags) else ()
            self._scripts[script_codes().index(code)] = _Script(
                code, columns, None if whole else np.array(kept, np.intp), models, len(kept), twins
            )
            self.tags += tags

    def by_script(self, pieces: Words, caps: tuple[float, float]) -> Iterator[ScriptGains]:
        """The gains of each script's words. `caps` are in nats: for ordinary words, for names."""
        if not len(pieces.starts):
            return
        names = pieces.capitalised
        names[1:] &= pieces.owners[1:] == pieces.owners[:-1]  # any text may start with a capital
        names[0] = False
        present = np.bincount(pieces.scripts.astype(np.intp)).nonzero()[0].tolist()
        identities = word_identities(pieces) if len(names) > _FEW_WORDS else None
        for index in present:
            if len(present) == 1 and identities is None:
                yield ScriptGains(pieces, pieces.owners, None, *self._gains(index, pieces, caps))
                continue
            chosen, places = (pieces.scripts == index).nonzero()[0], None
            owners = pieces.owners.take(chosen)
            # Pieces of an unspaced run depend on their neighbours; other words are scored once.
            if identities is not None and script_codes()[index] not in UNSPACED:
                firsts, places = distinct(identities.take(chosen))
                chosen, places = firsts, places.take(chosen)
            words = pieces.select(chosen)
            yield ScriptGains(words, owners, places, *self._gains(index, words, caps))

    def _gains(
        self, index: int, words: Words, caps: tuple[float, float]
    ) -> tuple[slice, Array, Array, Array]:
        worths = self._worths[index].take(words.capitalised)
        script = self._scripts.get(index)
        columns = script.columns if script else slice(0, 1)
        width = columns.stop - columns.start
        if script is None or width == 1:
            return (
                columns,
                np.zeros((len(worths), 4), np.int16),
                worths,
                words.sizes * _OFFSET_UNITS,
            )
        costs = script.costs(words, self._bonuses)
        if script.twins:
            _level(costs[:, script.twins[0]], costs[:, script.twins[1]], words.sizes)
        limits = _cap_units(caps).take(words.capitalised)
        worths -= limits
        least_costs = np.minimum.reduce(costs[:, :width], 1)
        limits += least_costs
        limits = limits[:, None]
        gains = np.subtract(limits, np.minimum(costs, limits, out=costs), out=costs)
        return columns, gains, worths, least_costs

    def _sum(
        self, words: Words, texts: int, caps: tuple[float, float], best: Array | None = None
    ) -> Sums:
        """`best`, if given, gets each text's log likelihood with every word at its likeliest."""
        pieces = words.pieces()
        totals = np.full((texts, len(self.tags)), ABSENT, np.float32)
        totals[:, 0] = ABSENT / 2  # so that a text with no words is undetermined
        for found in self.by_script(pieces, caps):
            if best is not None:
                likeliest = found.words.sizes * _OFFSET_UNITS - found.least_costs
                best += np.bincount(found.owners, found.each(likeliest), texts)
            gains = found.each(found.gains)
            firsts = run_starts(found.owners) if texts > 1 else _FIRST
            if len(gains) == len(firsts):
                sums = gains
            elif len(gains) < 256 or run_sizes(firsts, len(gains)).max() < 256:
                # No sum can overflow its 16 bits, so four columns go at once.
                sums = np.add.reduceat(gains.view(np.uint64), firsts, 0).view(np.int16)
            else:
                sums = np.add.reduceat(gains, firsts, 0, np.int32)
            shared = np.add.reduceat(found.each(found.worths), firsts, dtype=np.float32)
            sums = sums[:, : found.columns.stop - found.columns.start].astype(np.float32)
            sums += shared[:, None]
            totals[found.owners.take(firsts), found.columns] = sums
        return Sums(totals, np.bincount(pieces.owners, minlength=texts))

    def sums(
        self, texts: Sequence[str], caps: tuple[float, float], best: Array | None = None
    ) -> Sums:
        """The evidence in each text. Memory goes with the number of texts, not their length."""
        if sum(map(len, texts)) <= BATCH_SIZE:
            return self._sum(split(texts), len(texts), caps, best)
        totals = np.zeros((len(texts), len(self.tags)), np.float64)
        present = np.zeros(totals.shape, np.bool_)
        counts = np.zeros(len(texts), np.intp)
        for numbers, words in batches(texts):
            part_best = np.zeros(len(numbers), np.float64)
            part = self._sum(words, len(numbers), caps, part_best)
            if best is not None:
                np.add.at(best, numbers, part_best)
            found = part.gains > ABSENT / 4
            np.add.at(totals, numbers, np.where(found, part.gains, 0))
            np.logical_or.at(present, numbers, found)
            np.add.at(counts, numbers, part.counts)
        totals[~present] = ABSENT
        totals[~present[:, 0], 0] = ABSENT / 2
        return Sums(totals.astype(np.float32), counts)

    def likelihoods(self, tokens: Sequence[str]) -> Likelihoods:
        """The evidence in each token, all but uncapped, so that any two languages compare."""
        best = np.zeros(len(tokens), np.float64)
        gains, counts = self.sums(tokens, (_WIDEST_CAP, _WIDEST_CAP), best)
        gains -= gains.max(axis=1, keepdims=True)
        gains /= UNITS_PER_NAT
        return Likelihoods(gains, best / UNITS_PER_NAT + _UNLISTED_NATS, counts)
