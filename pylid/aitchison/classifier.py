"""Score texts against languages: weighted Aitchison distances, less the diacritic bonus."""

import copy
from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from pylid.aitchison import references
from pylid.aitchison.comparison import Comparison, Compositions
from pylid.aitchison.counting import Tally, tallies
from pylid.aitchison.geometry import diacritic_bonus
from pylid.aitchison.space import Simplex, Space, Sparse
from pylid.arrays import Array
from pylid.catalogue import Language
from pylid.decision.decider import Decider
from pylid.decision.explanation import Contribution
from pylid.decision.ranking import NEVER, NO_TEXT
from pylid.profile import Profile
from pylid.settings import Settings
from pylid.text.characters import script_group

# Nats of cost for each unit of score: fitted for the likelihood of the right language on the
# tuning halves of Lingua's sets, FLORES and Tatoeba. Letting it grow with length fitted no better.
NATS_PER_SCORE = 2.8
# Costs are rounded, so that the last bits of a platform's logarithm cannot break a tie.
_COST_DECIMALS = 9
# A profile that extends a shipped language counts as much as it once it has this many words.
_WORDS_FOR_EQUAL_SAY = 10_000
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
        members = defaultdict(list)
        for index, language in enumerate(languages):
            members[script_group(language.script)].append(index)
        self._members = {script: np.array(found, np.intp) for script, found in members.items()}
        self._spaces: dict[str, Space] = {}

    def verdicts(self, texts: Sequence[str], decider: Decider) -> Array:
        """The keys of each text's likeliest answers among the decider's candidates."""
        tags = [language.tag for language in self._languages]
        costs = self.costs(texts, np.array([tag in decider.priors for tag in tags]))
        costs -= [decider.priors.get(tag, 0) for tag in tags]
        costs = np.pad(np.minimum(costs, 2 * NEVER), ((0, 0), (1, 0)), constant_values=NEVER)
        costs -= costs.min(axis=1, keepdims=True)
        numbers = np.array([NO_TEXT, *map(decider.answers.numbers.get, tags)], np.int32)
        return decider.answers.ranked(costs.astype(np.float32), numbers)

    def costs(self, texts: Sequence[str], candidates: Array) -> Array:
        """Texts x languages, such that softmax(-cost) is roughly a calibrated probability.

        The cost is infinite outside the mask `candidates`, and outside the text's main script.
        """
        costs = np.full((len(texts), len(self._languages)), np.inf, np.float64)
        for row, tally in zip(costs, tallies(texts, self._space), strict=True):
            if tally:
                row[self._members[tally.script]] = self._scores(tally)[-1] * NATS_PER_SCORE
        costs[:, ~candidates] = np.inf
        return costs.round(_COST_DECIMALS, out=costs)

    def compare(self, text: str, candidates: Array) -> Comparison | None:
        """Every step from counts to scores, or None if no candidate is in the text's script."""
        tally = next(tallies([text], self._space))
        if tally is None:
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
        if tally is None:
            return {}
        letters, bigrams, _, _ = self._scores(tally)
        tags = (self._languages[index].tag for index in self._members[tally.script].tolist())
        return dict(zip(tags, (letters + bigrams).tolist(), strict=True))

    def with_settings(self, settings: Settings) -> "Classifier":
        """The same languages under other settings. The spaces are slow to make, so are shared."""
        other = copy.copy(self)
        other._settings = settings
        return other

    def explain(self, text: str, winner: int, runner_up: int) -> list[Contribution]:
        """The runner-up's cost less the winner's, shared among letters, bigrams and the bonus.

        Empty unless both languages are in the text's main script.
        """
        pair = np.zeros(len(self._languages), np.bool_)
        pair[[winner, runner_up]] = True
        comparison = self.compare(text, pair)
        if comparison is None or len(comparison.languages) != 2:
            return []
        settings = self._settings
        scale = NATS_PER_SCORE if winner < runner_up else -NATS_PER_SCORE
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
        return [*shown, Contribution("rest", "other letters and bigrams", rest)]

    def _scores(self, tally: Tally) -> tuple[Array, Array, Array, Array]:
        """For each language of the script: d_letters, d_bigrams, B, and λc·dc + λb·db - B."""
        settings, space = self._settings, tally.space
        letters = space.letters.distances(tally.letters, settings.laplace)
        bigrams = space.bigrams.distances(tally.bigrams, settings.laplace)
        marked = tally.letters.counts @ space.diacritics.take(tally.letters.parts, axis=0)
        bonus = diacritic_bonus(marked, tally.length, settings.bonus_strength, settings.bonus_decay)
        scores = settings.letter_weight * letters + settings.bigram_weight * bigrams - bonus
        return letters, bigrams, bonus, scores

    def _space(self, script: str) -> Space | None:
        if script in self._members and script not in self._spaces:
            tags = [self._languages[index].tag for index in self._members[script].tolist()]
            self._spaces[script] = Space([self._reference(tag, script) for tag in tags])
        return self._spaces.get(script)

    def _reference(self, tag: str, script: str) -> references.Reference:
        allowed = self._shipped is None or tag in self._shipped
        shipped = references.shipped(script).get(tag) if allowed else None
        own = [
            (references.from_counts(profile.counts), profile.words)
            for profile in self._profiles
            if profile.tag == tag
        ]
        if shipped is None:
            return references.blended(own)
        if not own:
            return shipped
        own_words = sum(words for _, words in own)
        return references.blended([*own, (shipped, max(own_words, _WORDS_FOR_EQUAL_SAY))])
