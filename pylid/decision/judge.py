"""Judge the parts of a reading, round by round, until each is settled."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.decision import fit, mixture, scores
from pylid.decision.constants import Constants
from pylid.decision.ranking import NEVER, Answers
from pylid.model.reading import REPEAT, Reading, column_sums
from pylid.model.rounds import Rounds

# Words times columns that are scored at once, which bounds memory.
_CELLS_AT_ONCE = 1 << 21


class Judgement(NamedTuple):
    """A verdict for each side of each settled part. A part in two languages has two sides."""

    reading: Reading
    depth: int
    field: scores.Field
    losses: Array  # (words, columns)
    clues: Array | None  # (clues, parts), as `fit` measures them
    second: Array | None  # by word: whether it is on a second side
    parts: Array  # by side: its part
    is_second: Array  # by side
    counts: Array  # by side: how many words it has
    weights: Array  # by side: the weight of those
    keys: Array  # by side: its verdict

    def words_of(self, side: int) -> tuple[list[str], Array]:
        """The words of one side, and their losses."""
        first, size = self.reading.firsts[self.parts[side]], self.reading.sizes[self.parts[side]]
        chosen = np.arange(first, first + size)
        if self.second is not None:
            chosen = chosen[self.second[chosen] == self.is_second[side]]
        return self.reading.words.select(chosen).strings(), self.losses[chosen]


class Judge:
    """Judges the readings of one script, among the candidates that have `priors`."""

    def __init__(
        self,
        rounds: Rounds,
        answers: Answers,
        priors: Mapping[str, float],
        defaults: Mapping[str, float],
        caps: Array,
        constants: Constants,
    ) -> None:
        self.rounds = rounds
        self._answers, self._caps, self._constants = answers, caps, constants
        self._scales = scores.scales_by_count(constants)
        last = len(rounds.widths) - 1
        self._field = cache(
            lambda depth: scores.field(
                rounds.tags[: rounds.widths[depth]], depth == last, answers, priors, defaults
            )
        )
        named = () if priors is defaults else priors
        # The languages that a caller names are always scored.
        self.first_depth = max((rounds.depths.get(tag, 0) for tag in named), default=0)

    def judgements(self, reading: Reading) -> Iterator[Judgement]:
        """Judgements that between them settle every part."""
        return self._from(reading, np.arange(len(reading.firsts)), self.first_depth)

    def _from(self, reading: Reading, parts: Array, depth: int) -> Iterator[Judgement]:
        for group in reading.in_groups(parts, _CELLS_AT_ONCE // self.rounds.widths[depth]):
            judgement, unsettled = self.judge(group.scored(self.rounds, depth), depth)
            if len(judgement.parts):
                yield judgement
            if len(unsettled):
                yield from self._from(judgement.reading, unsettled, depth + 1)

    def judge(self, reading: Reading, depth: int) -> tuple[Judgement, Array]:
        """The judgement after one round, and the parts that it leaves unsettled."""
        assert reading.costs is not None
        field, constants = self._field(depth), self._constants
        losses = scores.losses_of(reading.costs, self._caps.take(reading.roles))
        counted = reading.roles != REPEAT
        counts, weights = reading.totals(counted), reading.totals(reading.weights)
        sums = column_sums(losses, reading.firsts)
        scales, handicaps, totals = self._scored(field, sums, counts)
        parts, winners = np.arange(len(sums)), totals.argmin(1)
        own = losses[np.arange(len(losses)), winners.repeat(reading.sizes)]
        best = totals[parts, winners]

        division = None
        if self.rounds.spaced:
            division = mixture.divide(
                reading, losses, own, best, counts, scales, handicaps, constants
            )
        clues = None
        if field.background is not None:
            own, background = division.own if division else own, sums[:, field.background]
            clues = fit.clues_of(reading, counts, own, background, field.handicaps.take(winners))
        unsettled = np.zeros(len(parts), np.bool_)
        if clues is not None and not field.last:
            unsettled = fit.log_odds(clues, constants.go_on[depth]) > 0

        if division:
            mixed, second = division.parts, division.second
            parts = np.concatenate([parts, mixed])
            sums = _divided(sums, column_sums(losses * second[:, None], reading.firsts), mixed)
            counts = _divided(counts, reading.totals(counted * second), mixed)
            weights = _divided(weights, reading.totals(reading.weights * second), mixed)
            scales, _, totals = self._scored(field, sums, counts)
        if field.mashing is not None:
            totals[:, field.mashing] = sums[:, field.mashing] * scales - constants.mashing_prior
        if clues is not None and field.last:
            doubts = fit.log_odds(clues, constants.unknown).take(parts)
            _add_doubts(totals, doubts, sums, field)
        is_second = np.arange(len(parts)) >= len(unsettled)
        by_side = [parts, is_second, counts, weights, self._ranked(field, totals)]
        if len(waiting := unsettled.nonzero()[0]):
            by_side = [values[~unsettled.take(parts)] for values in by_side]
        sides = division.second if division else None
        return Judgement(reading, depth, field, losses, clues, sides, *by_side), waiting

    def _scored(
        self, field: scores.Field, sums: Array, counts: Array
    ) -> tuple[Array, Array, Array]:
        scales = self._scales.take(counts)
        handicaps = scores.handicaps_of(field, counts, scales, self._constants)
        return scales, handicaps, scores.scores_of(sums, scales, handicaps)

    def _ranked(self, field: scores.Field, totals: Array) -> Array:
        if field.outsiders is not None:
            # Only the best outsider is kept, so that they cannot crowd the candidates out.
            rows = np.arange(len(totals))
            outside = np.where(field.outsiders, totals, np.float32(np.inf)).argmin(1)
            kept = totals[rows, outside]
            totals += field.outsiders * NEVER
            totals[rows, outside] = kept
        return self._answers.ranked(totals, field.numbers)


def _divided(whole: Array, second: Array, mixed: Array) -> Array:
    """Totals by side, from those of whole parts and of their second sides."""
    return np.concatenate([whole - second, second.take(mixed, 0)])


def _add_doubts(totals: Array, doubts: Array, sums: Array, field: scores.Field) -> None:
    """Let "und" lead each winner by its doubt: as rubbish, if that beats the background."""
    columns = np.full(len(totals), field.background)
    if field.mashing is not None:
        columns[sums[:, field.mashing] < sums[:, field.background]] = field.mashing
    cells = np.arange(len(totals)), columns
    totals[cells] = np.minimum(totals[cells], np.minimum.reduce(totals, 1) - doubts)
