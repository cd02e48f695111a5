"""Score texts against languages: weighted Aitchison distances, less the diacritic bonus."""

import copy
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache

import numpy as np

from pylid.aitchison import odds, references
from pylid.aitchison.comparison import Comparison, Compositions
from pylid.aitchison.counting import Tally, tallies
from pylid.aitchison.geometry import diacritic_bonus
from pylid.aitchison.references import Reference
from pylid.aitchison.space import Simplex, Space, Sparse
from pylid.arrays import Array
from pylid.catalogue import Language
from pylid.decision.decider import Decider
from pylid.decision.explanation import Contribution, prior_contribution
from pylid.decision.ranking import NEVER, NO_TEXT, NOT_LANGUAGE, UNKNOWN_LANGUAGE
from pylid.profile import Profile
from pylid.settings import Settings
from pylid.text.characters import UNSPACED, script_group

# Costs are rounded, so that the last bits of a platform's logarithm cannot break a tie.
_COST_DECIMALS = 9
# A profile that extends English counts as much as it once it has this many words. A rarer language
# was learnt from less, and takes fewer, but never so few that a sentence could reshape it.
_WORDS_FOR_EQUAL_SAY, _FEWEST_FOR_EQUAL_SAY = 10_000, 300
_PARTS_EXPLAINED = 16


class Classifier:
    """The Aitchison classifier over some languages. Each script's space is made on first use.

    `shipped` holds the tags whose shipped references may be used; None means all of them.
    """

    def __init__(
        self,
        languages: Sequence[Language],
        profiles: Sequence[Profile],
        settings: Settings,
        shipped: Collection[str] | None = None,
    ) -> None:
        self._languages = languages
        self._profiles = profiles
        self._settings = settings
        self._shipped = shipped
        self._places = {language.tag: place for place, language in enumerate(languages)}
        self._taught = {profile.tag for profile in profiles}
        members = defaultdict(set)
        # A user's profile may be in another script than the shipped language with its tag.
        for tag, script in [(x.tag, x.script) for x in languages] + [
            (p.tag, p.script) for p in profiles
        ]:
            if tag in self._places:
                members[script_group(script)].add(self._places[tag])
        self._members = {script: np.array(sorted(found)) for script, found in members.items()}
        self._spaces: dict[str, Space] = {}

    def verdicts(self, texts: Sequence[str], decider: Decider) -> Array:
        """The keys of each text's likeliest answers, best first."""
        answers = decider.answers

        @cache
        def field_of(script: str) -> tuple[odds.Field, Array]:
            tags = self._tags(script)
            numbers = [NOT_LANGUAGE, UNKNOWN_LANGUAGE, *(answers.numbers[tag] for tag in tags)]
            return odds.Field(tags, decider.priors, decider.defaults), np.array(numbers, np.int32)

        keys = answers.certain(NO_TEXT, len(texts))
        for row, tally in zip(keys, tallies(texts, self._space), strict=True):
            if isinstance(tally, Tally):
                field, numbers = field_of(tally.script)
                row[:] = answers.ranked(self._gaps(tally, field)[None], numbers)
            else:
                row[0] = tally
        return keys

    def _gaps(self, tally: Tally, field: odds.Field) -> Array:
        """How far the two rivals of "und", and then each language, are behind the best language."""
        scores = self._scores(tally)[-1]
        costs, likeliest = field.costs(scores, tally.length), field.likeliest(scores)
        rivals = [NEVER, NEVER]
        # Neither a user's sample nor the reference of an unspaced script has every real bigram.
        if tally.script not in UNSPACED and field.tags[likeliest] not in self._taught:
            misfit = tally.space.bigrams.misfit(tally.bigrams, likeliest)
            rivals = odds.rival_gaps(misfit, tally.bigrams.counts.sum())
        gaps = np.concatenate([rivals, np.minimum(costs - costs.min(), NEVER)])
        return gaps.round(_COST_DECIMALS).astype(np.float32)

    def compare(self, text: str, candidates: Array) -> Comparison | None:
        """Every step from counts to scores, or None if no candidate is in the text's script."""
        tally = next(tallies([text], self._space))
        if not isinstance(tally, Tally):
            return None
        members = self._members[tally.script]
        columns = candidates[members].nonzero()[0]
        if not len(columns):
            return None

        def compositions(simplex: Simplex, counts: Sparse, distances: Array) -> Compositions:
            return Compositions(simplex.names, *simplex.dense(counts, columns), distances)

        letters, bigrams, bonus, scores = (values[columns] for values in self._scores(tally))
        return Comparison(
            [self._languages[index] for index in members[columns].tolist()],
            compositions(tally.space.letters, tally.letters, letters),
            compositions(tally.space.bigrams, tally.bigrams, bigrams),
            bonus,
            scores,
        )

    def mask(self, tags: Collection[str]) -> Array:
        """Some tags as a mask of candidates."""
        return np.array([language.tag in tags for language in self._languages], np.bool_)

    def distances(self, text: str) -> dict[str, float]:
        """d_letters + d_bigrams by tag, for every language of the text's main script."""
        tally = next(tallies([text], self._space))
        if not isinstance(tally, Tally):
            return {}
        letters, bigrams, _, _ = self._scores(tally)
        return dict(zip(self._tags(tally.script), (letters + bigrams).tolist(), strict=True))

    def with_settings(self, settings: Settings) -> "Classifier":
        """The same languages under other settings. The spaces are slow to make, so are shared."""
        other = copy.copy(self)
        other._settings = settings
        return other

    def explain(
        self, text: str, winner: str, runner_up: str, decider: Decider
    ) -> list[Contribution]:
        """The runner-up's cost less the winner's, shared among its causes."""
        pair = np.zeros(len(self._languages), np.bool_)
        pair[[self._places[winner], self._places[runner_up]]] = True
        comparison = self.compare(text, pair)
        assert comparison  # both were ranked, so they are in the text's main script
        settings = self._settings
        scale = odds.NATS_PER_SCORE * (1 if comparison.languages[0].tag == winner else -1)
        shown, rest = [], 0.0
        for kind, weight, compositions in (
            ("letter", settings.letter_weight, comparison.letters),
            ("bigram", settings.bigram_weight, comparison.bigrams),
        ):
            shares = compositions.shares_of_gap(settings.laplace) * weight * scale
            rest += float(shares.sum())
            shown += [
                Contribution(kind, compositions.names[part], float(shares[part]))
                for part in compositions.text.nonzero()[0].tolist()
                if shares[part]
            ]
        shown.sort(key=lambda part: -round(abs(part.weight), _COST_DECIMALS))
        del shown[_PARTS_EXPLAINED:]
        rest -= sum(part.weight for part in shown)
        if bonus := float(comparison.bonus[0] - comparison.bonus[1]) * scale:
            shown.append(Contribution("bonus", "diacritics", bonus))
        shown.append(Contribution("rest", "other letters and bigrams", rest))
        ahead, behind = (
            odds.handicap(tag, decider.priors, decider.defaults) for tag in (winner, runner_up)
        )
        return shown + prior_contribution(behind - ahead)

    def _scores(self, tally: Tally) -> tuple[Array, Array, Array, Array]:
        """For each language of the script: d_letters, d_bigrams, B, and λc·dc + λb·db - B."""
        settings, space = self._settings, tally.space
        letters = space.letters.distances(tally.letters, settings.laplace)
        bigrams = space.bigrams.distances(tally.bigrams, settings.laplace)
        marked = tally.letters.counts @ space.diacritics.take(tally.letters.parts, axis=0)
        bonus = diacritic_bonus(marked, tally.length, settings.bonus_strength, settings.bonus_decay)
        scores = settings.letter_weight * letters + settings.bigram_weight * bigrams - bonus
        return letters, bigrams, bonus, scores

    def _tags(self, script: str) -> list[str]:
        return [self._languages[place].tag for place in self._members[script].tolist()]

    def _space(self, script: str) -> Space | None:
        if script in self._members and script not in self._spaces:
            tags = self._tags(script)
            stored = references.shipped(script) if self._shipped is None or self._shipped else {}
            self._spaces[script] = Space([self._reference(tag, script, stored) for tag in tags])
        return self._spaces.get(script)

    def _reference(self, tag: str, script: str, stored: Mapping[str, Reference]) -> Reference:
        shipped = stored.get(tag) if self._shipped is None or tag in self._shipped else None
        own = [
            (references.from_counts(profile.counts), profile.words)
            for profile in self._profiles
            if profile.tag == tag and script_group(profile.script) == script
        ]
        if shipped is None:
            return references.blended(own)
        if not own:
            return shipped
        own_words = sum(words for _, words in own)
        prior = self._languages[self._places[tag]].prior
        shipped_words = max(_WORDS_FOR_EQUAL_SAY * math.exp(prior), _FEWEST_FOR_EQUAL_SAY)
        return references.blended([*own, (shipped, max(own_words, shipped_words))])
