"""Viterbi and forward-backward on arrays, for many sentences at once.

emissions    (words, states)          ln P(word | state)
start        (states,)                ln P(first state)
transitions  (kinds, states, states)  ln P(next state | state), for each kind of word break
kinds        (words,)                 which transitions lead into each word
"""

from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, ranges, run_sizes


class Lanes:
    """Lays sentences side by side, longest first, so that one step does a word of each."""

    def __init__(self, firsts: Array, total: int) -> None:
        """`firsts` are the indices of the words, out of `total`, that begin a sentence."""
        lengths = run_sizes(firsts, total)
        widths = len(firsts) - np.bincount(lengths).cumsum(dtype=np.intp)[:-1]
        longest_first = firsts[(-lengths).argsort(kind="stable")]
        # The word at each place: all first words, then all second words, and so on.
        self.order = longest_first[ranges(np.zeros_like(widths), widths)]
        self.order += np.arange(len(widths), dtype=np.intp).repeat(widths)
        ends = widths.cumsum().tolist()
        self.first = slice(0, len(firsts))
        # For each later step: the places of the words before, and of the words themselves.
        self.steps = [
            (slice(before, before + end - start), slice(start, end))
            for before, start, end in zip([0, *ends], ends, ends[1:], strict=False)
        ]

    def restored(self, values: Array) -> Array:
        """Values by place, put back in the order of the words."""
        by_word = np.empty_like(values)
        by_word[self.order] = values
        return by_word


class Paths(NamedTuple):
    """What Viterbi found, by word."""

    states: Array  # the best path
    scores: Array  # ln P of the best path to each cell
    previous: Array  # the state before on that path; -1 for a first word


def viterbi(
    lanes: Lanes, emissions: Array, start: Array, transitions: Array, kinds: Array
) -> Paths:
    """The likeliest state sequence of each sentence."""
    scores, kinds = emissions[lanes.order], kinds[lanes.order]
    previous = np.full(scores.shape, -1, np.intp)
    scores[lanes.first] += start
    into = np.ascontiguousarray(transitions.swapaxes(1, 2))
    for before, here in lanes.steps:
        options = into.take(kinds[here], 0)
        options += scores[before, None, :]
        options.argmax(2, out=previous[here])
        scores[here] += np.maximum.reduce(options, 2)
    states = scores.argmax(1)
    rows = np.arange(len(states), dtype=np.intp)
    for before, here in reversed(lanes.steps):
        states[before] = previous[rows[here], states[here]]
    return Paths(*map(lanes.restored, (states, scores, previous)))


def forward_backward(
    lanes: Lanes, emissions: Array, start: Array, transitions: Array, kinds: Array
) -> Array:
    """P(state | sentence) for each word."""
    likelihoods = np.exp(emissions[lanes.order])
    moves = np.exp(transitions)
    of_kind = (kinds[lanes.order] == np.arange(len(moves))[:, None])[:, :, None].astype(np.float64)
    forward = likelihoods.copy()
    forward[lanes.first] *= np.exp(start)
    forward[lanes.first] /= np.add.reduce(forward[lanes.first], 1, keepdims=True)
    totals = np.ones((len(forward), 1), np.float64)
    for before, here in lanes.steps:
        forward[here] *= np.add.reduce(forward[before] @ moves * of_kind[:, here], 0)
        forward[here] /= np.add.reduce(forward[here], 1, keepdims=True, out=totals[here])

    backward, reverse = np.ones_like(forward), np.ascontiguousarray(moves.swapaxes(1, 2))
    ahead = likelihoods / totals
    for before, here in reversed(lanes.steps):
        ahead[here] *= backward[here]
        backward[before] = np.add.reduce(ahead[here] @ reverse * of_kind[:, here], 0)
    return lanes.restored(forward * backward)
