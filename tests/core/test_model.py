"""The fast tables against the formulas, worked out with dictionaries."""

import math
import random
from collections import Counter

import numpy as np
import pytest

from pylid import Profile
from pylid.model import archive, lexicon, markov, ngrams, tree, units
from pylid.model.block import own_block
from pylid.model.building import SHORT_WORD_NATS
from pylid.model.hashing import VALUE_BITS, PerfectTable, distinct, word_hashes
from pylid.text.words import from_strings


def vocabulary(seed, size=300):
    rng = random.Random(seed)
    syllables = [rng.choice("bdgklmnprst") + rng.choice("aeiou") for _ in range(25)]
    found = {"".join(rng.choices(syllables, k=rng.randint(1, 4))) for _ in range(size)}
    return sorted(found)


def chain_of(words, order, size=10**6, smoothing=None):
    return markov.train_chain(
        from_strings(words), np.ones(len(words)), order=order, smoothing=smoothing, size=size
    )


def nats(table, words, column=0):
    found = from_strings(words)
    return units.nats_of(table.costs(found)[:, column], found.sizes)


def witten_bell(training, order):
    counts = Counter(
        padded[start : end + 1]
        for padded in (f" {word} " for word in training)
        for end in range(1, len(padded))
        for start in range(max(0, end - order + 1), end + 1)
    )
    uniform = 1 / (4 * sum(len(gram) == 1 for gram in counts) + 256)

    def probability(context, letter):
        shorter = probability(context[1:], letter) if context else uniform
        seen = [count for gram, count in counts.items() if gram[:-1] == context]
        spare = markov.BACK_OFF_WEIGHT * len(seen)
        return (
            (counts[context + letter] + spare * shorter) / (sum(seen) + spare) if seen else shorter
        )

    def cost(word):
        padded = f" {word} "
        contexts = ((padded[max(0, n - order + 1) : n], padded[n]) for n in range(1, len(padded)))
        return -sum(math.log(probability(*pair)) for pair in contexts)

    return cost


@pytest.mark.parametrize("order", [1, 2, 4, 5])
def test_table_gives_the_interpolated_probability(order):
    training, unseen = vocabulary(1), [*vocabulary(2, 10), *vocabulary(1, 10), "xyz"]
    table = ngrams.NgramTable(tree.pack([chain_of(training, order)]))
    cost = witten_bell(training, order)
    for word, found in zip(unseen, nats(table, unseen), strict=True):
        rounding = (len(word) + 1) * 0.5 / units.UNITS_PER_NAT
        expected = cost(word) + markov.unknown_word_nats(np.ones(len(training)))
        assert found == pytest.approx(expected, abs=rounding)


def test_additive_smoothing_gives_the_protocols_probability():
    table = ngrams.NgramTable(tree.pack([chain_of(["ab", "abb", "b"], 2, smoothing=0.001)]))
    # " a" is 2 of 3 starts, "ab" is all that follows "a", and "b " is 3 of the 4 after "b".
    expected = -math.log(2 / 3 * 1 * 3 / 4) + markov.unknown_word_nats(np.ones(3))
    assert nats(table, ["ab"])[0] == pytest.approx(expected, abs=0.4)


# Among 200 languages, most n-grams have no row of their own.
@pytest.mark.parametrize("languages", [5, 200])
@pytest.mark.parametrize("count", [5, 400])
def test_languages_packed_together_score_as_they_do_alone(count, languages):
    chains = [chain_of(vocabulary(n), 4, size=300 + 200 * (n % 5)) for n in range(languages)]
    arrays = archive.unpacked(archive.packed(tree.pack(chains)))
    together = ngrams.NgramTable(arrays | ngrams.NgramTable(arrays).shortcuts())
    probes = [word for seed in range(5) for word in vocabulary(seed, count)]
    for column, chain in enumerate(chains[:5]):
        alone = ngrams.NgramTable(tree.pack([chain]))
        one_by_one = [nats(alone, [word])[0] for word in probes]
        # A hash table finds about one absent n-gram in ten thousand.
        assert np.mean(nats(together, probes, column) == one_by_one) > 0.99


def test_perfect_table_finds_all_its_keys_and_hardly_any_other():
    rng = np.random.default_rng(0)
    hashes = rng.permutation(np.unique(rng.integers(0, 1 << 32, 60_000, np.uint32)))
    known, absent = hashes[:20_000], hashes[20_000:]
    table = PerfectTable(known, np.arange(len(known), dtype=np.uint32))
    assert table.find(known).tolist() == list(range(len(known)))
    assert np.mean(table.find(absent) < (1 << VALUE_BITS) - 1) < 0.001


def test_a_words_hash_does_not_depend_on_its_place_and_near_words_hash_far_apart():
    near = [a + b for a in "abcdefgh" for b in "abcdefgh"]
    hashes = word_hashes(from_strings(near))
    assert hashes.tolist() == [word_hashes(from_strings([word]))[0] for word in near]
    assert np.diff(np.sort(hashes)).min() > 1 << 42


def test_distinct_words_come_shortest_first_and_can_be_spread_back():
    strings = random.Random(0).choices(vocabulary(4), k=1000)
    words = from_strings(strings)
    firsts, places = distinct(word_hashes(words), words.sizes)
    assert [strings[first] for first in firsts[places]] == strings
    assert [len(strings[first]) for first in firsts] == sorted(map(len, set(strings)))


@pytest.mark.parametrize("keys_per_word", [2, 40, 5000])
def test_lexicon_matches_a_dictionary(keys_per_word):
    rng = np.random.default_rng(keys_per_word)
    hashes = rng.integers(0, 1 << 64, 500, np.uint64).repeat(2)
    columns, levels = rng.integers(0, 8, 1000), rng.integers(1, 40, 1000, np.uint8)
    divisor = lexicon.key_divisor(500, keys_per_word)
    entries = {}
    for key, column, level in zip(hashes // divisor, columns, levels, strict=True):
        entries[key, column] = max(level, entries.get((key, column), 0))
    queries = np.concatenate([hashes, rng.integers(0, 1 << 64, 500, np.uint64)])
    costs = np.zeros((len(queries), 8), np.int16)
    table = lexicon.Lexicon(lexicon.pack(hashes, columns, levels, divisor))
    table.lower(costs, queries, lexicon.bonus_table(np.arange(64, dtype=np.int16)))
    assert (-costs).tolist() == [
        [entries.get((q // divisor, c), 0) for c in range(8)] for q in queries
    ]


@pytest.mark.parametrize("weight", [0.0, 0.5, 0.9])
def test_costs_are_the_mixture_of_lexicon_and_characters(weight):
    counts = {word: 1.0 + n % 7 for n, word in enumerate(vocabulary(3))}
    model = own_block(Profile("x-toy", "Toy", "Latn", counts, ngram_order=3))
    words = from_strings([word for word in counts if len(word) >= len(SHORT_WORD_NATS)])

    def log_probabilities(weight):
        bonuses = lexicon.bonus_table(lexicon.level_bonuses(weight))
        costs = model.costs(words, word_hashes(words), bonuses)[:, 0]
        return math.log1p(-weight) - units.nats_of(costs, words.sizes)

    listed = np.array([counts[word] for word in words.strings()]) / (
        sum(counts.values()) + len(counts)
    )
    expected = np.log(weight * listed + (1 - weight) * np.exp(log_probabilities(0.0)))
    assert log_probabilities(weight) == pytest.approx(expected, abs=0.4)
