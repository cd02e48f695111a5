"""From texts to verdicts, among one list of candidates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, run_starts
from pylid.catalogue import guest
from pylid.decision import vote
from pylid.decision.constants import FITTED, Constants
from pylid.decision.folding import Folding
from pylid.decision.judge import Judge, Judgement
from pylid.decision.ranking import NO_TEXT, UNKNOWN_LANGUAGE, Answers
from pylid.decision.scripts import Portion, portions
from pylid.model.reading import unscored
from pylid.model.rounds import NOTHING, Rounds
from pylid.model.units import UNITS_PER_NAT
from pylid.settings import Settings
from pylid.text.words import batches


class Ballot(NamedTuple):
    """Some votes from one script, and the judgement behind them unless the script said it all."""

    script: int
    votes: vote.Votes
    judgement: Judgement | None


class Decider:
    """`priors` are the candidates' log priors, and `defaults` those of every known language."""

    def __init__(
        self,
        scripts: Mapping[int, Rounds],
        priors: Mapping[str, float],
        defaults: Mapping[str, float],
        settings: Settings,
        constants: Constants = FITTED,
    ) -> None:
        self.scripts, self.priors, self.defaults = scripts, priors, defaults
        self.constants = constants
        self.given = priors is not defaults  # whether the caller named the candidates
        self.answers = Answers(defaults, priors)
        nats = (settings.word_cap, settings.name_cap, 0)  # by `Reading.roles`
        caps = np.array([round(cap * UNITS_PER_NAT) for cap in nats], np.int16)
        self._guest = self.answers.numbers.get(guest(), NO_TEXT)
        self.judge_of = cache(
            lambda script: Judge(scripts[script], self.answers, priors, defaults, caps, constants)
        )
        self._sole_answer = cache(self._find_sole_answer)

    @cached_property
    def folding(self) -> Folding:
        """The same answers, with varieties and scripts as their language."""
        return Folding(self.answers)

    def verdicts(self, texts: Sequence[str]) -> Array:
        """The keys of each text's likeliest answers, best first."""
        return self.count(self.ballots(texts), len(texts)).keys

    def ballots(self, texts: Sequence[str]) -> Iterator[Ballot]:
        """Read and judge the texts. Memory goes with their number, and not with their length."""
        for numbers, words in batches(texts):
            for portion in portions(words):
                yield from self._ballots(portion, numbers)

    def count(self, ballots: Iterable[Ballot], texts: int) -> vote.Count:
        """The verdicts that the ballots of so many texts give."""
        cast = [ballot.votes for ballot in ballots]
        if not cast:
            return vote.Count(self.answers.certain(NO_TEXT, texts), np.zeros(texts, np.intp))
        if texts == len(cast) == len(cast[0].texts) == 1:
            return vote.Count(cast[0].keys, cast[0].texts)
        votes = vote.Votes(*map(np.concatenate, zip(*cast, strict=True)))
        return vote.count(votes, texts, self.answers, self._guest, self.constants.per_word_ahead)

    def first_depth(self, script: int) -> int:
        """The round that a script's words are scored up to at the least."""
        return self.judge_of(script).first_depth if script in self.scripts else 0

    def _ballots(self, portion: Portion, numbers: Array) -> Iterator[Ballot]:
        script, words, names, weights = portion
        if (answer := self._sole_answer(script)) is not None:
            firsts = run_starts(words.owners)
            keys = self.answers.certain(answer, len(firsts))
            totals = np.add.reduceat(weights, firsts, dtype=np.int32)
            yield Ballot(script, vote.Votes(numbers[words.owners[firsts]], totals, keys), None)
            return
        reading = unscored(words, names, weights, self.scripts[script].spaced)
        for found in self.judge_of(script).judgements(reading):
            firsts = found.reading.firsts.take(found.sides.parts)
            texts = numbers.take(found.reading.words.owners.take(firsts))
            yield Ballot(script, vote.Votes(texts, found.sides.weights, found.keys), found)

    def _find_sole_answer(self, script: int) -> int | None:
        """The answer for a script that has one language or none, which needs no scoring."""
        columns = set(self.scripts[script].tags) - {NOTHING} if script in self.scripts else set()
        if not columns & self.defaults.keys():
            return UNKNOWN_LANGUAGE
        return self.answers.numbers[columns.pop()] if len(columns) == 1 else None
