from itertools import pairwise, product

import numpy as np
import pytest

from pylid.tagging.hmm import Lanes, forward_backward, viterbi


class Problem:
    """A few random sentences, and every path through each."""

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        self.states = int(rng.integers(1, 4))
        lengths = rng.integers(1, 6, rng.integers(1, 5))
        ends = lengths.cumsum()
        self.sentences = [range(a, b) for a, b in pairwise([0, *ends])]
        self.emissions = rng.normal(size=(ends[-1], self.states)) * 2
        self.start = np.log(rng.dirichlet(np.ones(self.states)))
        self.transitions = np.log(rng.dirichlet(np.ones(self.states), (2, self.states)))
        self.kinds = rng.integers(0, 2, ends[-1])
        lanes = Lanes(ends - lengths, int(ends[-1]))
        self.arguments = (lanes, self.emissions, self.start, self.transitions, self.kinds)

    def paths(self, words):
        return list(product(range(self.states), repeat=len(words)))

    def score(self, words, path):
        moves = self.transitions[self.kinds[words[1:]], list(path[:-1]), list(path[1:])]
        return self.start[path[0]] + self.emissions[words, path].sum() + moves.sum()


@pytest.mark.parametrize("seed", range(60))
def test_viterbi_matches_exhaustive_search(seed):
    problem = Problem(seed)
    found = viterbi(*problem.arguments)
    for words in problem.sentences:
        best = max(problem.score(words, path) for path in problem.paths(words))
        assert problem.score(words, found.states[words]) == pytest.approx(best)
        assert found.scores[words[-1]].max() == pytest.approx(best)


@pytest.mark.parametrize("seed", range(40))
def test_forward_backward_matches_summing_over_all_paths(seed):
    problem = Problem(seed)
    posteriors = np.zeros_like(problem.emissions)
    for words in problem.sentences:
        paths = problem.paths(words)
        weights = np.exp([problem.score(words, path) for path in paths])
        for path, weight in zip(paths, weights / weights.sum(), strict=True):
            posteriors[words, path] += weight
    assert forward_backward(*problem.arguments) == pytest.approx(posteriors)
