"""How a text moves between its languages, and the best labels by that account.

Writers mix in two ways: they change the language of the clause, or they borrow one word into it.
The hidden state is the clause's language m, and a word is its own or is borrowed:

    P(word | m) = P_m(word) + sum over other languages l of b(m, l) P_l(word)

With `Settings.stay` there is no borrowing, and this is the published protocol's model.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.catalogue.mixing import wider_than
from pylid.settings import Settings
from pylid.tagging import constants as fitted
from pylid.tagging.hmm import Paths, forward_backward, viterbi
from pylid.tagging.passage import OUT_OF_SCRIPT, RARE, Passage

# Once a language is known to be in the text, a capitalised word may say more for it.
_NAME_CAP_RAISED = 1.5
# No run of switches costs as much as a word in another script, and nothing else is impossible.
_OTHER_SCRIPT, _LEAST = -600.0, 1e-12
# Rounding keeps a platform's last bits from breaking a tie.
_DECIMALS = 6
_ROUNDS = 3
# A lead over the background counts up to this, in nats, and a token as up to this many words.
_WIDEST_LEAD, _MOST_WORDS = 4.0, 10


class Beliefs(NamedTuple):
    """What is known of some languages before the passage is read."""

    shares: Array
    transitions: Array  # (from, to): counted in labelled text


class Model(NamedTuple):
    """A passage's hidden Markov model. The first three are logs, in the shapes that `hmm` takes."""

    emissions: Array
    start: Array
    transitions: Array
    own: Array  # (words, languages): P_l(word), relative to the likeliest
    lent: Array  # (words, languages): the same, times how readily such a word is borrowed
    borrowing: Array  # (languages, languages): the rate at which each borrows from each


def _logs(probabilities: Array, least: float = _LEAST) -> Array:
    logs: Array = np.log(np.maximum(probabilities, least)).round(_DECIMALS)
    return logs


def _wider(tags: Sequence[str]) -> Array:
    """[m, l]: whether l is of wider use where m is spoken."""
    return np.array([[tag in wider for tag in tags] for wider in map(wider_than, tags)])


def _loan_leans(passage: Passage, relative: Array) -> Array:
    """What each spelling gains in each language, if that is one of wider use.

    A local lexicon holds the loans that its sources used, so a long word that both have is a loan.
    """
    _, best, _, background = passage.scores
    listed = relative + best[:, None] > RARE
    leads = np.clip(relative - background[:, None], -_WIDEST_LEAD, _WIDEST_LEAD)
    leans: Array = fitted.LOAN_LENGTH * passage.lengthiness[:, None] * listed
    leans += fitted.LOAN_PER_LEAD * leads * np.isfinite(background)[:, None]
    leans -= fitted.WIDER_HANDICAP
    leans[passage.shapes.han | passage.shapes.neutral] = 0
    return leans


def word_nats(passage: Passage, present: list[int], settings: Settings) -> Array:
    """(words, languages): how far each language is behind the word's likeliest, with caps."""
    relative = passage.scores.relative.take(present, 1).astype(np.float64)
    highest = relative.max(axis=1)
    nats = relative - highest[:, None]
    other_script = nats < OUT_OF_SCRIPT
    nats[other_script] = _OTHER_SCRIPT
    nats *= passage.trust()[:, None]
    if settings.stay is None:
        lends = _wider([passage.tags[column] for column in present]).any(axis=0)
        nats += _loan_leans(passage, relative) * lends
        nats -= nats.max(axis=1, keepdims=True)
    # A run of an unspaced script is one token, but many words.
    caps = settings.word_cap * np.clip(passage.scores.counts / 2, 1, _MOST_WORDS)
    capped = np.where(other_script, _OTHER_SCRIPT, np.maximum(nats, -caps[:, None]))
    by_word: Array = capped.take(passage.types, 0)
    return by_word


def _shares(nats: Array, weights: Array) -> Array:
    """Each language's share of these words, by expectation-maximisation, ignoring their order."""
    likelihoods, shares = np.exp(nats), weights
    for _ in range(_ROUNDS):
        words = shares * ((1 / (likelihoods @ shares)) @ likelihoods)
        shares = (words + fitted.SHARE_WORDS * weights) / (len(nats) + fitted.SHARE_WORDS)
    return shares


def _with_names_capped(nats: Array, names: Array, caps: Array) -> Array:
    """A name says no more for its likeliest language than that language's cap."""
    floors = np.where(names, -caps[nats.argmax(axis=1)], _OTHER_SCRIPT)
    return np.where(nats > _OTHER_SCRIPT, np.maximum(nats, floors[:, None]), nats)


def _start(shares: Array, tags: Sequence[str], settings: Settings) -> Array:
    if not settings.first_word_bias:
        return _logs(shares)
    bias = np.array([settings.first_word_bias.get(tag, -1.0) for tag in tags])
    free = np.where(bias < 0, shares, 0)
    start = np.where(bias < 0, free / (free.sum() or 1) * (1 - bias[bias > 0].sum()), bias)
    return _logs(start / start.sum() if start.sum() > 0 else shares)


def model(
    passage: Passage, present: list[int], nats: Array, beliefs: Beliefs, settings: Settings
) -> Model:
    """The model for words with these `nats`."""
    weights, counted = beliefs
    tags = [passage.tags[column] for column in present]
    names = passage.names > 0
    shares = _shares(nats[~names], weights)
    caps = settings.name_cap * _NAME_CAP_RAISED * shares / np.maximum(shares, fitted.QUOTED_SHARE)
    nats = _with_names_capped(nats, names, caps)
    own, others = np.exp(nats), 1 - np.eye(len(present))
    if settings.stay is not None:
        moves = np.outer((1 - settings.stay) / np.maximum(1 - weights, _LEAST), weights)
        np.fill_diagonal(moves, settings.stay if len(present) > 1 else 1)
        emissions, start = np.maximum(nats, math.log(_LEAST)), _start(weights, tags, settings)
        return Model(emissions, start, _logs(np.stack([moves, moves])), own, own, 0 * others)

    redraws = np.exp([-fitted.SWITCH, -fitted.SWITCH_AT_PUNCTUATION])[:, None, None]
    transitions = (1 - redraws) * (1 - others) + redraws * shares
    costs = np.where(_wider(tags), fitted.BORROW_WIDER, fitted.BORROW_OTHER)
    borrowing = np.exp(-costs) * others * shares**fitted.BORROW_BY_SHARE
    # Counted transitions take over as they grow, and they include the borrowing of single words.
    unseen = fitted.MODEL_TRANSITIONS / (fitted.MODEL_TRANSITIONS + counted.sum(axis=1)[:, None])
    transitions = unseen * (transitions + counted / fitted.MODEL_TRANSITIONS)
    borrowing *= unseen
    # A Han character is a part of a word, so it is never borrowed alone.
    readiness = np.exp(fitted.BORROW_SHORT * (passage.lengthiness - 1)) * ~passage.shapes.han
    lent = own * readiness[passage.types, None]
    emissions = _logs(own + lent @ borrowing.T, math.exp(_OTHER_SCRIPT))
    start = _start(shares, tags, settings)
    return Model(emissions, start, _logs(transitions), own, lent, borrowing)


def best_labels(passage: Passage, hmm: Model) -> tuple[Paths, Array]:
    """The likeliest path of clause languages, and each word's own language on that path."""
    paths = viterbi(passage.lanes, *hmm[:3], passage.kinds)
    sources = hmm.lent * hmm.borrowing[paths.states]
    on_path = np.arange(len(sources)), paths.states
    sources[on_path] = hmm.own[on_path]
    return paths, _logs(sources, 1e-300).argmax(axis=1)


def posteriors(passage: Passage, hmm: Model) -> Array:
    """P(word's language | sentence), for each word."""
    clauses = forward_backward(passage.lanes, *hmm[:3], passage.kinds) / np.exp(hmm.emissions)
    words: Array = clauses * hmm.own + (clauses @ hmm.borrowing) * hmm.lent
    return words
