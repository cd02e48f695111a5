"""From what words cost to what a text costs each language, as -ln of unscaled odds.

    loss(w, ℓ) = min(cost(w, ℓ) - the word's lowest cost, cap)
    score(ℓ)   = scale(n) · Σ loss(w, ℓ) - ln prior(ℓ)

The cap keeps one word from outweighing a sentence. The models are too sure, and words are not
independent witnesses, so the scale is below 1 and falls as their number n grows.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import guest
from pylid.decision.constants import Constants
from pylid.decision.ranking import NEVER, NO_TEXT, NOT_LANGUAGE, UNKNOWN_LANGUAGE, Answers
from pylid.model.reading import LONGEST_PART, Reading
from pylid.model.rounds import BACKGROUND, MASHING
from pylid.model.units import UNITS_PER_NAT, cost_of

# A brief text's words, and the factor on its caps. More gains nothing on the tuning halves.
_BRIEF, _BRIEF_CAPS = 2, 1.5


class Field(NamedTuple):
    """The columns of one script, up to some round, as the caller's list sees them."""

    numbers: Array  # each column's answer
    handicaps: Array  # -ln prior; NEVER for what is no language
    outsiders: Array | None  # 1 for a language that the caller left out; None if there is none
    standing: Array  # (2, columns): the handicap, up to the rarest language's; ln of the width
    background: int | None
    mashing: int | None
    guest: int  # the language whose words turn up in every other; -1 if it is not here
    last: bool  # whether no round follows


class Scored(NamedTuple):
    """The scores of some parts, and the terms that went into them."""

    totals: Array  # (parts, columns)
    scales: Array
    handicaps: Array  # (parts, columns), or one row for all


def field(
    tags: list[str],
    last: bool,
    answers: Answers,
    priors: Mapping[str, float],
    defaults: Mapping[str, float],
) -> Field:
    """The field of some columns, whose candidates have `priors`."""
    columns = {tag: column for column, tag in enumerate(tags)}
    numbers = answers.numbers | {BACKGROUND: UNKNOWN_LANGUAGE, MASHING: NOT_LANGUAGE}
    outsiders = np.array([tag in defaults and tag not in priors for tag in tags], np.float32)
    handicaps = -np.array([priors.get(tag, defaults.get(tag, -NEVER)) for tag in tags], np.float32)
    return Field(
        np.array([numbers.get(tag, NO_TEXT) for tag in tags], np.int32),
        handicaps,
        outsiders if outsiders.any() else None,
        np.array(
            [
                np.minimum(handicaps, -min(defaults.values())),
                np.full(len(tags), math.log(len(tags))),
            ]
        ),
        columns.get(BACKGROUND),
        columns.get(MASHING),
        columns.get(guest(), -1),
        last,
    )


def losses_of(reading: Reading, caps: Array, ceiling: float) -> tuple[Array, Array]:
    """How far each column is behind each word's likeliest, up to its cap; and that lowest cost.

    A language's very commonest words are its grammar, which seldom stands alone: `hi` is a
    greeting, though it is far commoner as a preposition of Tsonga. So in a text of a word or two,
    no word is taken as likelier than e^-ceiling. And with no sentence to outweigh, caps are higher.
    """
    assert reading.costs is not None
    least = np.minimum.reduce(reading.costs, 1)
    losses: Array = reading.costs - least[:, None]
    limits = caps.take(reading.roles)
    if np.count_nonzero(brief := reading.sizes <= _BRIEF):
        words = brief.repeat(reading.sizes).nonzero()[0]
        excess = np.maximum(cost_of(ceiling, reading.words.sizes[words]) - least[words], 0)
        losses[words] = np.maximum(losses[words] - excess.astype(np.int16)[:, None], 0)
        limits[words] = limits[words] * _BRIEF_CAPS
    return np.minimum(losses, limits[:, None], out=losses), least


@lru_cache(maxsize=4)
def scales_by_count(constants: Constants) -> Array:
    """The nats of score that one unit of loss is worth."""
    counts = (max(count, 1) for count in range(LONGEST_PART + 1))
    scales = [constants.trust * count**-constants.decay / UNITS_PER_NAT for count in counts]
    return np.array(scales, np.float32)


def handicaps_of(field: Field, counts: Array, scales: Array, constants: Constants) -> Array:
    """What each language starts behind, in parts of `counts` words: (parts, columns).

    The caller is usually right, so a language outside their list must lead by a margin, and by
    more for each word, or a close relative would overrule them.
    """
    if field.outsiders is None:
        return field.handicaps[None]
    margins = np.float32(constants.outsider_per_word * UNITS_PER_NAT) * scales
    margins *= counts.astype(np.float32)
    margins += np.float32(constants.outsider)
    handicaps: Array = field.handicaps + field.outsiders * margins[:, None]
    return handicaps


def scores_of(sums: Array, scales: Array, handicaps: Array) -> Array:
    """(parts, columns), from the sums of losses."""
    scores: Array = sums * scales[:, None]
    scores += handicaps
    return scores
