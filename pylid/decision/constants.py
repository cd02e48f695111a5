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
            5.306, -0.016, 1.0, 0.039, -0.247, -1.104, 0.123, -1.033,
            7.978, -0.291, 0.362, 4.72, -6.235, -0.831, 0.506, 1.614,
            -0.017, -1.352,
        ),
        (
            6.274, 0.307, 1.083, -0.043, -0.509, -1.24, 0.06, -1.285,
            10.084, -0.358, 0.345, 5.825, -6.04, -0.618, 1.363, 0.549,
            0.102, -1.912,
        ),
    )  # fmt: skip
    # that no round has it,
    unknown: Weights = (
        -4.228, 0.876, 1.086, 0.838, -1.089, -1.439, -0.222, -8.898,
        -1.511, -3.714, 5.369, -2.044, -2.451, 0.04, 1.614, -1.952,
        0.734, -0.434,
    )  # fmt: skip
    # and that the text is no language.
    rubbish: Weights = (
        -5.159, -2.432, -1.939, 1.053, -1.945, -0.213, 0.921, -0.882,
        0.683, -3.53, 8.267, 1.767, 0.518, -0.373, -0.748, -5.922,
        -0.086, 1.244,
    )  # fmt: skip


FITTED = Constants()
