"""The fast decision against plain versions that read like its formulas."""

import math
import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

import pylid
from pylid.catalogue import shipped
from pylid.decision import vote
from pylid.decision.constants import FITTED
from pylid.decision.mixture import swayed
from pylid.decision.ranking import Answers
from pylid.model.hashing import word_hashes
from pylid.model.rounds import arrange
from pylid.model.units import UNITS_PER_NAT
from pylid.text.characters import LATIN, WORD_WEIGHT
from pylid.text.words import from_strings
from tests.core.texts import SENTENCES

SETTINGS = pylid.Settings()
ROUNDS = arrange(shipped(), (), SETTINGS.lexicon_weight)[LATIN]


def plain_scores(words, tags, depth):
    """-ln of each language's odds, a word at a time."""
    sums, count = Counter(), 0
    for place, word in enumerate(words):
        if word.lower() in [earlier.lower() for earlier in words[max(0, place - 3) : place]]:
            continue
        alone = from_strings([word.lower()])
        costs = (ROUNDS.costs(alone, word_hashes(alone), depth)[0] / UNITS_PER_NAT).tolist()
        cap = SETTINGS.name_cap if place and word.istitle() else SETTINGS.word_cap
        count += 1
        for tag in tags:
            sums[tag] += min(costs[ROUNDS.tags.index(tag)] - min(costs), cap)
    scale = FITTED.trust * count**-FITTED.decay
    return {tag: scale * sums[tag] - shipped()[tag].prior for tag in tags}


def test_rankings_follow_the_formula():
    rng, identifier, depths = random.Random(0), pylid.Identifier(), Counter()
    latin = [text for tag, text in SENTENCES.items() if shipped()[tag].script == "Latn"]
    latin += ["kinuwa mbalani tokwe nawasi yelo kumbe", "ta ni ka wo ye mba na ku"] * 3
    for _ in range(80):
        pool = [word for word in rng.choice(latin).split() if word.isalpha() and len(word) > 1]
        words = rng.choices(pool, k=rng.randint(3, 12))
        text = " ".join(words)
        (ballot,) = identifier._default_decider.ballots([text])
        ranking = [entry for entry in identifier.identify(text).ranking if entry[1] > 0.002]
        if not ballot.judgement.division and ranking:
            depths[ballot.judgement.depth] += 1
            scores = plain_scores(words, [tag for tag, _ in ranking], ballot.judgement.depth)
            for tag, share in ranking:
                expected = scores[tag] - scores[ranking[0][0]]
                assert math.log(ranking[0][1] / share) == pytest.approx(expected, abs=0.005)
    assert depths[0] >= 30 and depths[2] >= 3


@pytest.mark.parametrize("seed", range(30))
def test_swayed_leads_match_a_search_of_every_path(seed):
    rng = np.random.default_rng(seed)
    leads, switch = rng.integers(-20, 20, rng.integers(1, 5)), int(rng.integers(0, 12))

    def best(place, side):
        paths = (p for p in product((0, 1), repeat=len(leads)) if p[place] == side)
        return max(leads @ p - switch * sum(a != b for a, b in pairwise(p)) for p in paths)

    expected = [best(place, 1) - best(place, 0) for place in range(len(leads))]
    assert swayed(leads, np.full(len(leads), switch)).tolist() == expected


@pytest.mark.parametrize("seed", range(10))
def test_votes_are_counted_as_a_counter_would(seed):
    rng, answers = np.random.default_rng(seed), Answers("abcde", "abcde")
    texts, choices = rng.integers(0, 12, 30), rng.integers(4, 9, 30)
    weights = rng.permutation(1 << np.arange(30))  # no two sums of these tie
    keys = np.concatenate([answers.certain(choice, 1) for choice in choices])
    count = vote.count(vote.Votes(texts, weights, keys), 12, answers, guest=0, per_word=2.0)
    for text in set(texts.tolist()):
        tally = Counter()
        for choice, weight in zip(choices[texts == text], weights[texts == text], strict=True):
            tally[choice] += weight / WORD_WEIGHT
        (first, ahead), *others = tally.most_common(2)
        assert count.keys[text, 0] == first == choices[count.deciders[text]]
        for second, behind in others:
            gap = 2 * (ahead - behind) / math.sqrt(max(ahead + behind, 1))
            assert count.keys[text, 1] & answers.number_mask == second
            assert answers.gaps(count.keys[text])[1] == pytest.approx(gap, rel=1e-4)
