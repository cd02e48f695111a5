"""Judge the parts of a reading, round by round, until each is settled."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.decision import fit, mixture, scores
from pylid.decision.constants import Constants
from pylid.decision.ranking import NEVER, Answers
from pylid.model.reading import Reading, column_sums, joined
from pylid.model.rounds import Rounds

# Words times columns that are scored at once, which bounds memory.
_CELLS_AT_ONCE = 1 << 20


class Sides(NamedTuple):
    """Every part is one side, and a part in two languages has a second."""

    parts: Array
    is_second: Array
    counts: Array  # how many words each has
    weights: Array  # the weight of those
    sums: Array  # (sides, columns): their losses


class Judgement(NamedTuple):
    """A verdict for each side of the parts that a round has settled."""

    reading: Reading
    depth: int
    field: scores.Field
    losses: Array  # (words, columns)
    clues: Array | None  # (clues, parts), as `fit` measures them
    division: mixture.Division | None
    sides: Sides
    keys: Array

    def words_of(self, side: int) -> tuple[list[str], Array]:
        """The words of one side, and their losses."""
        part = self.sides.parts[side]
        chosen = self.reading.firsts[part] + np.arange(self.reading.sizes[part])
        if self.division:
            in_second = np.isin(chosen, self.division.words[self.division.second])
            chosen = chosen[in_second == self.sides.is_second[side]]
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
        self._ceiling = constants.ceiling if rounds.spaced else 0.0
        self._go_on = np.array(constants.go_on)
        self._doubts = np.array([constants.unknown, constants.rubbish])
        last = len(rounds.widths) - 1
        self._field = cache(
            lambda depth: scores.field(
                rounds.tags[: rounds.widths[depth]], depth == last, answers, priors, defaults
            )
        )
        named = () if priors is defaults else priors
        # The languages that a caller names are always scored.
        self.first_depth = max((rounds.depths.get(tag, 0) for tag in named), default=0)

    def judgements(self, reading: Reading, depth: int | None = None) -> Iterator[Judgement]:
        """Judgements that between them settle every part."""
        depth = self.first_depth if depth is None else depth
        waiting = []
        for group in reading.in_groups(_CELLS_AT_ONCE // self.rounds.widths[depth]):
            judgement, unsettled = self._judge(group.scored(self.rounds, depth), depth)
            if len(judgement.keys):
                yield judgement
            if len(unsettled):
                waiting.append(judgement.reading.only(unsettled))
        if waiting:
            yield from self.judgements(joined(waiting), depth + 1)

    def _judge(self, reading: Reading, depth: int) -> tuple[Judgement, Array]:
        """The judgement after one round, and the parts that it leaves unsettled."""
        field = self._field(depth)
        losses, least = scores.losses_of(reading, self._caps, self._ceiling)
        parts = np.arange(len(reading.firsts))
        counts, weights = reading.totals(reading.counted), reading.totals(reading.weights)
        sides = Sides(parts, parts < 0, counts, weights, column_sums(losses, reading.firsts))
        scored = self._scored(field, sides)
        winners = scored.totals.argmin(1)
        own = losses[np.arange(len(losses)), winners.repeat(reading.sizes)]

        division = None
        if self.rounds.spaced:
            division = mixture.divide(reading, losses, own, scored, field.guest, self._constants)
        if division:
            own[division.words] = division.own
            sides = _divided(sides, division, reading, losses)
            scored = self._scored(field, sides)
        clues = None
        if field.background is not None:
            clues = fit.clues_of(reading, field, losses, least, own, winners)
        keys = self._verdicts(field, sides, scored, clues)

        unsettled = parts[:0]
        if clues is not None and not field.last:
            going_on = self._go_on[depth] @ clues > 0
            if field.outsiders is not None:
                going_on &= field.outsiders.take(winners) == 0  # it is "und" whatever comes later
            if len(unsettled := going_on.nonzero()[0]):
                settled = ~going_on.take(sides.parts)
                sides, keys = Sides(*(values[settled] for values in sides)), keys[settled]
        return Judgement(reading, depth, field, losses, clues, division, sides, keys), unsettled

    def _scored(self, field: scores.Field, sides: Sides) -> scores.Scored:
        scales = self._scales.take(sides.counts)
        handicaps = scores.handicaps_of(field, sides.counts, scales, self._constants)
        return scores.Scored(scores.scores_of(sides.sums, scales, handicaps), scales, handicaps)

    def _verdicts(
        self, field: scores.Field, sides: Sides, scored: scores.Scored, clues: Array | None
    ) -> Array:
        """Rank the languages, and beside them the reasons for "und". Uses `scored` up."""
        totals, mashing = scored.totals, field.mashing
        if mashing is not None:
            totals[:, mashing] = (
                sides.sums[:, mashing] * scored.scales - self._constants.mashing_prior
            )
        if clues is not None and field.last:
            # Each reason leads the winner by its log odds.
            doubts = (self._doubts @ clues).astype(np.float32).take(sides.parts, 1)
            totals[:, field.background], rubbish = np.minimum.reduce(totals, 1) - doubts
            if mashing is not None:
                np.minimum(totals[:, mashing], rubbish, out=totals[:, mashing])
        if field.outsiders is not None:
            # Only the best outsider is kept, so that they cannot crowd the candidates out.
            cells = np.arange(len(totals)), (totals + (1 - field.outsiders) * NEVER).argmin(1)
            kept = totals[cells]
            totals += field.outsiders * NEVER
            totals[cells] = kept
        return self._answers.ranked(totals, field.numbers)


def _divided(whole: Sides, division: mixture.Division, reading: Reading, losses: Array) -> Sides:
    """The sides of the parts, once some are divided."""
    mixed, words, firsts, second, _ = division
    counts, weights = (
        np.add.reduceat(by_word.take(words) * second, firsts, dtype=np.int32)
        for by_word in (reading.counted, reading.weights)
    )
    return Sides(
        np.concatenate([whole.parts, mixed]),
        np.concatenate([whole.is_second, mixed >= 0]),
        division.split(whole.counts, counts),
        division.split(whole.weights, weights),
        division.split(whole.sums, column_sums(losses.take(words, 0) * second[:, None], firsts)),
    )
