"""How a text moves between its languages: as the settings say, or as the text itself shows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.settings import Settings
from pylid.tagging.hmm import Lanes, forward_backward

# Before any text is read, a word keeps the language of the last with this probability, and
# otherwise draws one by the languages' shares. That belief is worth this many words.
KEEP, KEEP_WORDS = 0.55, 18.0
SHARE_WORDS = 1.6
# After punctuation, the language is drawn afresh this much more often.
REDRAW_AFTER_PUNCTUATION = 0.2
ROUNDS = 2
# Nothing is impossible, and rounding keeps a platform's last bits from breaking a tie.
_LEAST, _DECIMALS = 1e-12, 6


class Switching(NamedTuple):
    """Log probabilities, in the shapes that `hmm` takes."""

    start: Array
    transitions: Array


def _logs(probabilities: Array) -> Array:
    logs: Array = np.log(np.maximum(probabilities, _LEAST)).round(_DECIMALS)
    return logs


def _start(shares: Array, tags: Sequence[str], settings: Settings) -> Array:
    bias = np.array([settings.first_word_bias.get(tag, -1.0) for tag in tags])
    free = np.where(bias < 0, shares, 0)
    start = np.where(bias < 0, free / (free.sum() or 1) * (1 - bias[bias > 0].sum()), bias)
    return _logs(start / start.sum() if start.sum() > 0 else shares)


def fixed(shares: Array, stay: float, tags: Sequence[str], settings: Settings) -> Switching:
    """A word keeps the language with probability `stay`; a switch goes by the others' shares."""
    moves = np.outer((1 - stay) / np.maximum(1 - shares, _LEAST), shares)
    np.fill_diagonal(moves, stay if len(shares) > 1 else 1)
    return Switching(_start(shares, tags, settings), _logs(np.stack([moves, moves])))


def inferred(
    lanes: Lanes,
    emissions: Array,
    kinds: Array,
    prior_shares: Array,
    tags: Sequence[str],
    settings: Settings,
) -> Switching:
    """The shares and switch rates that fit the text, by expectation-maximisation."""
    if settings.stay is not None:
        return fixed(prior_shares, settings.stay, tags, settings)

    def estimate(words: Array, transitions: Array) -> Switching:
        shares = SHARE_WORDS * prior_shares + words
        shares /= shares.sum()
        moves = KEEP_WORDS * (KEEP * np.eye(len(shares)) + (1 - KEEP) * shares) + transitions
        moves /= moves.sum(axis=1, keepdims=True)
        loosened = moves + REDRAW_AFTER_PUNCTUATION * (shares - moves)
        return Switching(_start(shares, tags, settings), _logs(np.stack([moves, loosened])))

    switching = estimate(np.zeros(1), np.zeros(1))
    for _ in range(ROUNDS):
        posteriors, transitions = forward_backward(lanes, emissions, *switching, kinds)
        switching = estimate(posteriors.sum(axis=0), transitions)
    return switching
