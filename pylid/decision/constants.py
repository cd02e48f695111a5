"""The fitted constants of the decision, in nats unless a comment says otherwise.

`python -m tests.benchmarks.refit_decision` refits them on the tuning halves of the evaluation sets.
"""

from typing import NamedTuple

Weights = tuple[float, ...]


class Mixing(NamedTuple):
    """What it costs to read a text as two languages, beside their priors."""

    entry: float
    per_word: float
    switch: float
    lean: float  # taken from the guest on each word, so that one of both goes to the host


class Constants(NamedTuple):
    """Each is explained where it is used, in the module named above it."""

    # scores
    trust: float = 0.55  # the share of the evidence that is believed
    few_words: float = 6.0  # past this many words,
    decay: float = 0.15  # trust falls as their number to this power
    ceiling: float = 5.5  # not searched: the lowest that the everyday phrases of the tests allow
    mashing_prior: float = -5.0
    outsider: float = 6.0
    outsider_per_word: float = 0.6

    # mixture
    chance_lead: float = 1.25
    least_hope: float = 0.8
    guest: Mixing = Mixing(0.0, 0.0, 1.75, 0.5)
    other: Mixing = Mixing(6.5, 0.25, 4.0, 0.0)

    # vote
    per_word_ahead: float = 2.75

    # fit: the weights of its clues, for the log odds that a later round has the language,
    go_on: tuple[Weights, ...] = (
        (
            5.534, -0.094, -3.189, 0.923, 0.068, -0.444, -1.045, 0.071, -0.436,
            -3.998, -0.103, 15.44, 0.435, 4.31, -6.026, -0.974, 0.704, -2.761,
            -0.073, -0.477,
        ),
        (
            6.349, 0.35, -3.025, 0.871, 0.262, -0.846, -0.721, -0.033, -0.802,
            1.779, -0.261, 14.678, 0.903, 3.318, -3.873, -2.633, 1.581, -0.613,
            -0.006, -1.383,
        ),
    )  # fmt: skip
    # that no round has it,
    unknown: Weights = (
        -4.607, 0.93, -3.528, 0.842, 0.797, -1.245, -1.778, -0.244, -8.319,
        -0.921, -3.947, -0.215, 6.68, -2.132, -2.687, 0.906, 1.707, -1.932,
        0.886, -0.17,
    )  # fmt: skip
    # and that the text is no language.
    rubbish: Weights = (
        -4.443, -3.016, 1.775, -1.655, 1.438, -2.378, -0.673, 1.113, 0.206,
        0.169, -3.262, 1.649, 7.647, 1.553, 0.711, -1.197, -1.53, -3.961,
        -0.045, 1.172,
    )  # fmt: skip


FITTED = Constants()
