"""A text is in the language that most of its words are in.

Each side of each part votes for its own winner, with the weight of its words. The text takes the
verdict of the heaviest voter for the leading answer, and the second answer joins that verdict at

    gap = k · (words for the first - words for the second) / √(words for both)
"""

from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, run_starts
from pylid.decision.ranking import NO_TEXT, RANKED, Answers
from pylid.text.characters import WORD_WEIGHT


class Votes(NamedTuple):
    """By vote."""

    texts: Array
    weights: Array
    keys: Array


class Count(NamedTuple):
    """By text."""

    keys: Array  # its verdict
    deciders: Array  # the vote that the verdict came from
    # By text whose votes differ: (its number, the second answer, the two answers' parts of the gap)
    contests: tuple[Array, Array, Array, Array] | None = None


def count(votes: Votes, texts: int, answers: Answers, guest: int, per_word: float) -> Count:
    """Count the votes of some texts. The answer `guest` loses a tie."""
    keys, deciders = answers.certain(NO_TEXT, texts), np.zeros(texts, np.intp)
    keys[votes.texts], deciders[votes.texts] = votes.keys, np.arange(len(votes.texts))
    shared = (np.bincount(votes.texts).take(votes.texts) > 1).nonzero()[0]
    if not len(shared):
        return Count(keys, deciders)

    owners, weights = votes.texts[shared], votes.weights[shared]
    chosen, runners_up = votes.keys[shared, 0], votes.keys[shared, 1]
    order = np.lexsort((runners_up, -weights, chosen, owners))
    parties = run_starts(owners[order].astype(np.int64) << 32 | chosen[order])
    leaders = order[parties]
    totals = np.add.reduceat(weights[order], parties) - (chosen[leaders] == guest)

    order = np.lexsort((-totals, owners[leaders]))
    leaders, totals = leaders[order], totals[order]
    owners = owners[leaders]
    firsts = run_starts(owners)
    deciders[owners[firsts]] = shared[leaders[firsts]]
    keys[owners[firsts]] = votes.keys[shared[leaders[firsts]]]

    firsts = firsts[np.append(owners[1:], -1)[firsts] == owners[firsts]]
    ahead, behind = totals[firsts] / WORD_WEIGHT, totals[firsts + 1] / WORD_WEIGHT
    scales = per_word / np.sqrt(np.maximum(ahead + behind, 1))
    contested, rivals = owners[firsts], chosen[leaders[firsts + 1]]
    gaps = (scales * (ahead - behind)).astype(np.float32)
    # A gap of exactly 0 would let the lower number overturn the count.
    entries = answers.keys(np.maximum(gaps, np.float32(1e-6)), rivals)
    keys[contested] = _with_entry(keys[contested], entries, answers)
    return Count(keys, deciders, (contested, rivals, scales * ahead, scales * behind))


def _with_entry(keys: Array, entries: Array, answers: Answers) -> Array:
    """Each verdict with one more key, in place of its last or of a worse one for that answer."""
    same = (keys ^ entries[:, None]) & answers.number_mask == 0
    cells = np.arange(len(keys)), np.where(same.any(axis=1), same.argmax(axis=1), RANKED - 1)
    keys[cells] = np.minimum(keys[cells], entries)
    keys.sort(1)
    return keys
