"""One text, scored once. Its verdict, tags and explanation are worked out when first asked for."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pylid.arrays import Array
from pylid.decision.decider import Ballot, Decider
from pylid.decision.explanation import Contribution, contributions
from pylid.decision.vote import Count
from pylid.model.likelihoods import Evidence
from pylid.results import Explanation, Identification, identification
from pylid.settings import Settings
from pylid.tagging.habits import Habits
from pylid.tagging.results import Tagging
from pylid.tagging.tagger import Brief, Tagger
from pylid.text.characters import scripts_in

if TYPE_CHECKING:
    from pylid.aitchison import Classifier

# The scores of a longer text are not kept, as they would take much memory. It is scored again.
_LONGEST_KEPT = 50_000


class Analysis:
    """What `Identifier.read` returns for the words method."""

    method = "words"

    def __init__(self, text: str, decider: Decider, settings: Settings, habits: Habits) -> None:
        self.text = text
        self._decider, self._settings, self._habits = decider, settings, habits
        # The deepest round that each script needed.
        self._depths: dict[int, int] = {}

    @cached_property
    def identification(self) -> Identification:
        """The text's language."""
        return identification(self._keys, self._decider.answers)

    @cached_property
    def tagging(self) -> Tagging:
        """The language of each word."""
        return self.tagger().tag([self.text])[0]

    @cached_property
    def explanation(self) -> Explanation:
        """What set the winner apart from the runner-up."""
        found = self.identification
        if len(found.ranking) < 2:
            return Explanation(found.language, None, 0.0, self.method, ())
        runner_up = found.ranking[1][0]
        parts = tuple(self._contributions(found.language, runner_up))
        margin = sum(part.weight for part in parts)
        return Explanation(found.language, runner_up, margin, self.method, parts)

    def tagger(self) -> Tagger:
        """A tagger for the words of this text, with the languages in play that it needed."""
        decider = self._decider
        found = identification(self._count.keys[0], decider.answers)
        depths = {script: decider.first_depth(script) for script in scripts_in(self.text)}
        depths |= self._depths
        for script in depths.keys() & decider.scripts.keys():
            named = (found.language, *self._habits.totals)
            needed = (decider.scripts[script].depths.get(tag, 0) for tag in named)
            depths[script] = max(depths[script], decider.first_depth(script), *needed)
        readings = {
            ballot.script: ballot.judgement.reading
            for ballot in self._kept or ()
            if ballot.judgement and ballot.judgement.depth == depths[ballot.script]
        }
        evidence = Evidence(
            decider.scripts, depths, readings, decider.priors if decider.given else ()
        )
        tags = evidence.tags
        priors = np.array([decider.priors.get(tag, -np.inf) for tag in tags])
        candidates = np.isfinite(priors).nonzero()[0]
        brief = Brief(
            tags=tags,
            score=evidence.likelihoods,
            candidates=candidates,
            priors=priors[candidates],
            given=decider.given,
            verdict=tags.index(found.language),
            confidence=found.confidence,
        )
        return Tagger(brief, self._settings, self._habits)

    @cached_property
    def _keys(self) -> Array:
        keys: Array = self._count.keys[0]
        return keys

    def _contributions(self, winner: str, runner_up: str) -> Sequence[Contribution]:
        return contributions(self._decider, self._ballots(), self._count, winner, runner_up)

    @cached_property
    def _kept(self) -> list[Ballot] | None:
        return list(self._scored()) if len(self.text) <= _LONGEST_KEPT else None

    @cached_property
    def _count(self) -> Count:
        return self._decider.count(self._ballots(), 1)

    def _ballots(self) -> Iterable[Ballot]:
        return self._scored() if self._kept is None else self._kept

    def _scored(self) -> Iterable[Ballot]:
        for ballot in self._decider.ballots([self.text]):
            if ballot.judgement:
                deepest = self._depths.get(ballot.script, 0)
                self._depths[ballot.script] = max(deepest, self._depth_needed(ballot))
            yield ballot

    def _depth_needed(self, ballot: Ballot) -> int:
        """A doubt about one stretch of a long text need not widen the tagging of all of it."""
        scored = ballot.judgement.depth if ballot.judgement else 0
        if not scored or len(self.text) <= _LONGEST_KEPT:
            return scored
        depths, answers = self._decider.scripts[ballot.script].depths, self._decider.answers
        winners = (identification(keys, answers).language for keys in ballot.votes.keys)
        return max((depths.get(tag, 0) for tag in winners), default=0)


class AitchisonAnalysis(Analysis):
    """The same with the Aitchison classifier's verdict. Tags come from the words in any case."""

    method = "aitchison"

    def __init__(
        self,
        text: str,
        decider: Decider,
        settings: Settings,
        habits: Habits,
        classifier: "Classifier",
    ) -> None:
        super().__init__(text, decider, settings, habits)
        self._classifier = classifier

    @cached_property
    def _keys(self) -> Array:
        keys: Array = self._classifier.verdicts([self.text], self._decider)[0]
        return keys

    def _contributions(self, winner: str, runner_up: str) -> Sequence[Contribution]:
        return self._classifier.explain(self.text, winner, runner_up, self._decider)
