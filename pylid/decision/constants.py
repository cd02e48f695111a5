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
    few_words: float = 8.0  # past this many words,
    decay: float = 0.15  # trust falls as their number to this power
    mashing_prior: float = -5.0
    outsider: float = 6.0
    outsider_per_word: float = 0.6

    # mixture
    chance_lead: float = 2.0
    least_hope: float = 0.8
    guest: Mixing = Mixing(0.0, 0.0, 1.75, 0.5)
    other: Mixing = Mixing(5.0, 0.25, 3.0, 0.0)

    # vote
    per_word_ahead: float = 2.5

    # fit: the weights of its clues, for the log odds that a later round has the language,
    go_on: tuple[Weights, ...] = (
        (
            5.402, 0.107, 0.826, -0.016, -0.3, -0.915, 0.017, -0.709,
            2.11, -0.175, 1.492, 5.676, -7.877, -1.742, 0.884, 2.246,
            -0.089, -0.812,
        ),
        (
            6.225, 0.513, 0.529, 0.038, -0.629, -0.434, -0.076, -0.686,
            5.775, -0.31, 2.724, 5.198, -5.621, -4.135, 1.959, 0.883,
            0.028, -1.643,
        ),
    )  # fmt: skip
    # that no round has it,
    unknown: Weights = (
        -5.075, 0.994, 1.066, 1.031, -1.363, -1.674, -0.277, -7.933,
        -1.539, -4.482, 5.518, -1.922, -2.565, 0.915, 2.084, -1.878,
        0.86, -0.351,
    )  # fmt: skip
    # and that the text is no language.
    rubbish: Weights = (
        -5.181, -2.463, -1.747, 1.199, -2.434, -0.607, 0.937, -0.303,
        0.183, -3.702, 7.72, 2.511, 0.382, -0.969, -0.464, -6.428,
        0.015, 1.411,
    )  # fmt: skip


FITTED = Constants()
