"""The fitted constants of the decision, in nats unless a comment says otherwise.

`python -m tests.benchmarks.refit_decision` refits them on the tuning halves of the evaluation sets.
"""

from typing import NamedTuple


class Doubt(NamedTuple):
    """The weights of a logistic regression on what `fit.clues_of` measures."""

    base: float = 0.0
    rarity: float = 0.0  # the winner's -ln prior
    gain: float = 0.0  # its lead over the background, for each letter
    loss: float = 0.0  # its mean loss
    background: float = 0.0  # the background's mean loss
    names: float = 0.0  # the share of the words that may be names
    brevity: float = 0.0  # 1 / words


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
    switch: float = 2.5
    entry: float = 2.0
    entry_per_word: float = 0.1

    # vote
    per_word_ahead: float = 3.5

    # fit: whether to go on after each round but the last, and whether to say "und" after that
    go_on: tuple[Doubt, ...] = (
        Doubt(2.84, 0.07, -2.56, 0.53, -0.05, -3.12, -6.05),
        Doubt(4.86, 0.17, -4.28, 0.26, -0.05, -4.26, -7.8),
    )
    unknown: Doubt = Doubt(-2.92, 0.66, -9.25, 0.08, 0.47, -6.75, -11.06)


FITTED = Constants()
