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
    trust: float = 0.58  # the share of one word's evidence that is believed: set by calibration
    decay: float = 0.08  # trust falls as the number of words to this power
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
            5.537, 0.205, -2.564, 0.585, 0.179, -0.514, -0.485, -0.018, -1.224,
            -2.849, -0.176, 13.493, 2.799, 3.221, -5.613, -4.824, 1.28, -1.511,
            -0.065, -0.83,
        ),
        (
            6.534, 0.597, -2.479, 0.518, 0.328, -1.008, -0.393, -0.095, -1.788,
            0.216, -0.266, 11.937, 3.127, 2.39, -3.209, -5.369, 1.997, -0.333,
            -0.044, -1.421,
        ),
    )  # fmt: skip
    # that no round has it,
    unknown: Weights = (
        -2.728, 0.545, -2.211, 0.622, 0.556, -0.785, -1.24, -0.168, -5.349,
        -0.509, -2.336, 0.027, 4.553, -1.752, -2.046, 0.618, 1.267, -1.374, 0.589,
        -0.185,
    )  # fmt: skip
    # and that the text is no language.
    rubbish: Weights = (
        -2.962, -2.672, 2.753, -1.691, 1.808, -2.39, 0.033, 0.949, -0.577, 0.696,
        -1.225, 1.946, 6.691, 1.67, -0.154, -1.24, -0.606, -3.697, -0.152, 0.235,
    )  # fmt: skip


FITTED = Constants()
