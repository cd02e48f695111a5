"""Refit `pylid/decision/constants.py`: python -m tests.benchmarks.refit_decision

It uses the tuning halves alone, and prints the constants to put there.
"""

import argparse
from functools import cache
from operator import attrgetter

import numpy as np

import pylid
from pylid.catalogue import shipped
from pylid.catalogue.candidates import default_priors
from pylid.decision.constants import FITTED
from pylid.decision.decider import Decider
from pylid.model.rounds import arrange
from pylid.results import Identifications
from tests.benchmarks import corpora, mixtures, outcomes, rubbish

# How many rows of each language are used. Sets with many languages need fewer.
ROWS = {
    "lingua-single-words": 60, "lingua-word-pairs": 60, "lingua-sentences": 50, "flores": 15,
    "tatoeba": 25, "udhr": 15, "social": 100, "romanised-social": 200, "romanised-formal": 60,
    "relatives": 60, "arabic-dialects": 50, "sms": 600, "kokborok": 200, "unknown": 40,
}  # fmt: skip
SEARCHED = (
    "decay", "mashing_prior", "chance_lead", "least_hope", "guest.switch",
    "guest.entry", "guest.per_word", "guest.lean", "other.entry", "other.per_word", "other.switch",
    "per_word_ahead",
)  # fmt: skip
# The shares to catch of `unknown`, of rubbish, and of the texts that need a later round.
UNKNOWN_RECALL, RUBBISH_RECALL, ROUND_RECALL = 0.77, 0.94, 0.996
# Forty languages stand for all that pylid lacks, so that regression is believed only this far.
UNKNOWN_TRUST = 0.7
# The first clue is always 1, so its weight is the regression's base.
STOP, GO_ON = ((base, *[0.0] * (len(FITTED.unknown) - 1)) for base in (-1e3, 1e3))
TEXTS_AT_ONCE = 1000


@cache
def sets():
    mixed = mixtures.sentences("tuning").first(150), mixtures.lines("tuning").first(200)
    plain = (corpora.load(name, "tuning").first(rows) for name, rows in ROWS.items())
    documents = mixtures.documents("tuning").first(5)
    return [*plain, *mixed, documents, openings(), rubbish.corpus("tuning")]


def openings():
    """A word or two from the start of everyday sentences: Lingua's single words are all long."""
    whole = corpora.load("tatoeba", "tuning").only(corpora.load("lingua-sentences").languages)
    whole = whole.first(40)
    texts = (" ".join(text.split()[: 1 + number % 2]) for number, text in enumerate(whole.texts))
    return corpora.Corpus("openings", whole.tags, tuple(texts))


@cache
def model():
    return arrange(shipped(), (), pylid.Settings.lexicon_weight), default_priors(shipped(), ())


def decider_of(constants):
    scripts, priors = model()
    return Decider(scripts, priors, priors, pylid.Settings(), constants)


def judged(decider, corpus):
    """The outcome, and the clues of each text's deciding part: NaN where it has none."""
    keys, clues = [], []
    for start in range(0, len(corpus.texts), TEXTS_AT_ONCE):
        texts = corpus.texts[start : start + TEXTS_AT_ONCE]
        ballots = list(decider.ballots(texts))
        count = decider.count(ballots, len(texts))
        by_vote = [
            found.clues.T[found.sides.parts]
            if found and found.clues is not None
            else np.full((len(votes.texts), len(STOP)), np.nan)
            for _, votes, found in ballots
        ]
        keys.append(count.keys)
        clues.append(np.concatenate(by_vote)[count.deciders])
    results = Identifications(np.concatenate(keys), decider.answers)
    return outcomes.of_results(results, corpus), np.concatenate(clues)


def at_depth(constants, depth):
    """Over all the sets, stopping after one round: answers, which are right, and their clues."""
    go_on = tuple(GO_ON if n < depth else STOP for n in range(len(constants.go_on)))
    decider = decider_of(constants._replace(go_on=go_on, unknown=STOP, rubbish=STOP))
    found = [judged(decider, corpus) for corpus in sets()]
    columns = ((outcome.answers, outcome.right, clues) for outcome, clues in found)
    return [np.concatenate(column) for column in zip(*columns, strict=True)]


def logistic(clues, wanted, among, recall, costs=1):
    """Weights by Newton's method, with the base moved to catch `recall` of the wanted rows.

    `costs` weigh the other rows.
    """
    among = among & (clues[:, 0] == 1)
    wanted, clues, counts = wanted[among], clues[among], np.where(wanted, 1, costs)[among]
    weights, ridge = np.zeros(clues.shape[1]), 0.3 * np.eye(clues.shape[1])
    for _ in range(25):
        chances = (1 + np.tanh(clues @ weights / 2)) / 2
        curvature = clues.T * (counts * chances * (1 - chances)) @ clues + ridge
        weights += np.linalg.solve(
            curvature, clues.T * counts @ (wanted - chances) - ridge @ weights
        )
    weights[0] -= np.quantile(clues[wanted] @ weights, 1 - recall)
    return tuple(weights.round(3).tolist())


def with_doubts(constants):
    names = np.concatenate([[corpus.name] * len(corpus.tags) for corpus in sets()])
    unknown, nonsense = names == "unknown", names == "rubbish"
    depths = range(len(constants.go_on) + 1)
    *early, (final, right, clues) = (at_depth(constants, depth) for depth in depths)
    # Only where the later rounds changed the clues is there anything to learn about going on.
    in_rounds = early[0][2][:, -1] < clues[:, -1]
    # Going on in vain takes time by the word.
    words = np.array([len(text.split()) for corpus in sets() for text in corpus.texts]).clip(1, 40)
    go_on = tuple(
        logistic(
            seen, right & (answers != final) | unknown | nonsense, in_rounds, ROUND_RECALL, words
        )
        for answers, _, seen in early
    )
    lacking = logistic(clues, unknown, right | unknown, UNKNOWN_RECALL)
    return constants._replace(
        go_on=go_on,
        unknown=tuple(round(UNKNOWN_TRUST * weight, 3) for weight in lacking),
        rubbish=logistic(clues, nonsense, names != "", RUBBISH_RECALL),
    )


def loss(constants):
    """The mean over the sets of the errors, and of the Brier score of the confidence."""
    decider, losses = decider_of(constants), []
    for corpus in sets():
        outcome, _ = judged(decider, corpus)
        errors = 0 if corpus.name in ("unknown", "rubbish") else 1 - outcome.accuracy()
        losses.append(errors + np.mean((outcome.confidences - outcome.right) ** 2))
    return np.mean(losses)


def scaled(constants, name, factor):
    outer, _, inner = name.partition(".")
    value = getattr(constants, outer)
    changed = scaled(value, inner, factor) if inner else round(value * factor, 2)
    return constants._replace(**{outer: changed})


def searched(constants, names, step):
    """Move one constant at a time, by a factor, for as long as that lowers the loss."""
    lowest = loss(constants)
    for name in names:
        for factor in (step, 1 / step):
            start = constants
            while True:
                trial = scaled(constants, name, factor)
                if (found := loss(trial)) > lowest - 5e-5:
                    break
                constants, lowest = trial, found
            if constants is not start:
                break
        print(f"{name} = {attrgetter(name)(constants)}, loss {lowest:.5f}", flush=True)
    return constants


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--search", nargs="*", default=SEARCHED, metavar="CONSTANT")
    options.add_argument("--step", type=float, default=1.3)
    args = options.parse_args()
    constants = searched(FITTED, args.search, args.step) if args.search else FITTED
    print(with_doubts(constants))


if __name__ == "__main__":
    main()
