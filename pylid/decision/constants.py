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
    """Grouped by the module that uses them."""

    # scores
    trust: float = 0.55  # the share of the evidence that is believed
    few_words: float = 6.0  # past this many words,
    decay: float = 0.15  # trust falls as their number to this power
    ceiling: float = 5.5  # not searched: as mild as lets greetings go to the likeliest language
    mashing_prior: float = -5.0  # the log prior of keys hit at random
    outsider: float = 6.0  # the lead that overrules the caller's list: a policy, not fitted
    outsider_per_word: float = 0.6

    # mixture
    chance_lead: float = 1.25  # a smaller lead on a word is no reason to look for a partner
    least_hope: float = 0.6  # the mean lead a word that makes it worth looking
    guest: Mixing = Mixing(2.0, 0.5, 1.75, 1.0)  # when one of the two is the catalogue's guest
    other: Mixing = Mixing(6.5, 0.25, 4.0, 0.0)

    # vote
    per_word_ahead: float = 2.5  # k, in the gap between two languages by their counts

    # fit: the weights of its clues, for the log odds that a later round has the language,
    go_on: tuple[Weights, ...] = (
        (
            5.458, 0.119, -2.75, 0.648, 0.108, -0.51, -0.69, 0.03, -1.162,
            -4.994, -0.157, 14.313, 2.108, 3.751, -5.33, -3.203, 1.002, 0.261,
            -0.025, -0.743,
        ),
        (
            6.327, 0.59, -2.614, 0.569, 0.316, -0.973, -0.444, -0.084, -1.717,
            -0.556, -0.27, 13.238, 2.461, 2.584, -3.05, -4.317, 1.923, 0.532,
            -0.089, -1.443,
        ),
    )  # fmt: skip
    # that no round has it,
    unknown: Weights = (
        -2.634, 0.508, -2.463, 0.601, 0.594, -0.8, -1.324, -0.155, -5.347,
        -0.451, -2.273, -0.162, 4.81, -1.813, -2.121, 0.746, 1.166, -1.347,
        0.609, -0.183,
    )  # fmt: skip
    # and that the text is no language.
    rubbish: Weights = (
        -4.452, -2.868, 2.075, -1.74, 1.6, -2.345, -0.587, 1.051, 0.318,
        0.368, -3.384, 1.864, 7.704, 1.153, 0.6, -1.322, -1.298, -3.903,
        -0.049, 1.066,
    )  # fmt: skip


FITTED = Constants()
