"""Refit `pylid/decision/constants.py`: python -m tests.benchmarks.refit_decision

It uses the tuning halves alone, and prints the constants to put there.
"""

import argparse
from functools import cache

import numpy as np

import pylid
from pylid.catalogue import shipped
from pylid.catalogue.candidates import default_priors
from pylid.decision.constants import FITTED, Doubt
from pylid.decision.decider import Decider
from pylid.model.rounds import arrange
from pylid.results import Identifications
from tests.benchmarks import corpora, mixtures, outcomes

# How many rows of each language are used. Sets with many languages need fewer.
ROWS = {
    "lingua-single-words": 60, "lingua-word-pairs": 60, "lingua-sentences": 50, "flores": 15,
    "tatoeba": 25, "udhr": 15, "social": 100, "romanised-social": 200, "romanised-formal": 60,
    "relatives": 60, "arabic-dialects": 50, "sms": 600, "kokborok": 200, "unknown": 40,
}  # fmt: skip
SEARCHED = (
    "trust few_words decay mashing_prior chance_lead switch entry entry_per_word per_word_ahead"
)
# The share of `unknown` to call "und", and of the texts that need a later round to send there.
UNKNOWN_RECALL, ROUND_RECALL = 0.78, 0.994
STOP, GO_ON = Doubt(-1e3), Doubt(1e3)
TEXTS_AT_ONCE = 1000


@cache
def sets():
    return [corpora.load(name, "tuning").first(rows) for name, rows in ROWS.items()]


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
            found.clues.T[found.parts]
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
    decider = decider_of(constants._replace(go_on=go_on, unknown=STOP))
    found = [judged(decider, corpus) for corpus in sets()]
    columns = ((outcome.answers, outcome.right, clues) for outcome, clues in found)
    return [np.concatenate(column) for column in zip(*columns, strict=True)]


def logistic(clues, wanted, recall):
    """Weights by Newton's method, with the base moved to catch `recall` of the wanted rows."""
    wanted, clues = wanted[~np.isnan(clues[:, 0])], clues[~np.isnan(clues[:, 0])]
    weights, ridge = np.zeros(clues.shape[1]), 0.1 * np.eye(clues.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-clues @ weights))
        curvature = clues.T * (chances * (1 - chances)) @ clues + ridge
        weights += np.linalg.solve(curvature, clues.T @ (wanted - chances) - ridge @ weights)
    weights[0] -= np.quantile(clues[wanted] @ weights, 1 - recall)
    return Doubt(*weights.round(2).tolist())


def with_doubts(constants):
    unknown = np.concatenate([[corpus.name == "unknown"] * len(corpus.tags) for corpus in sets()])
    *early, (final, right, clues) = (
        at_depth(constants, n) for n in range(len(constants.go_on) + 1)
    )
    # Only a script that is scored in rounds has anything to learn about going on.
    scripts = {tag: language.script for tag, language in shipped().items()}
    in_rounds = np.array([scripts.get(tag) == "Latn" for tag in final])
    go_on = tuple(
        logistic(seen[in_rounds], (right & (answers != final) | unknown)[in_rounds], ROUND_RECALL)
        for answers, _, seen in early
    )
    kept = right | unknown
    return constants._replace(
        go_on=go_on, unknown=logistic(clues[kept], unknown[kept], UNKNOWN_RECALL)
    )


def loss(constants):
    """The mean over the sets of the errors, and of the Brier score of the confidence."""
    decider, losses = decider_of(constants), []
    for corpus in [*sets(), mixtures.sentences("tuning"), mixtures.documents("tuning")]:
        outcome, _ = judged(decider, corpus)
        errors = 0 if corpus.name == "unknown" else 1 - outcome.accuracy()
        losses.append(errors + np.mean((outcome.confidences - outcome.right) ** 2))
    return np.mean(losses)


def searched(constants, names, step):
    """Move one constant at a time, by a factor, for as long as that lowers the loss."""
    lowest = loss(constants)
    for name in names:
        for factor in (step, 1 / step):
            start = constants
            while True:
                trial = constants._replace(**{name: round(getattr(constants, name) * factor, 3)})
                if (found := loss(trial)) > lowest - 5e-5:
                    break
                constants, lowest = trial, found
            if constants is not start:
                break
        print(f"{name} = {getattr(constants, name)}, loss {lowest:.5f}", flush=True)
    return constants


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--search", nargs="*", default=SEARCHED.split(), metavar="CONSTANT")
    options.add_argument("--step", type=float, default=1.3)
    args = options.parse_args()
    constants = searched(FITTED, args.search, args.step) if args.search else FITTED
    print(with_doubts(constants))


if __name__ == "__main__":
    main()
