"""Seeded text in a language that does not exist, so no shipped profile can know it."""

import random
from itertools import product


def sentences(count, seed=0, consonants=("zv", "q", "thl", "x", "gb", "r"), vowels="aeuö"):
    syllables = ["".join(pair) for pair in product(consonants, vowels)]
    maker = random.Random(1)
    words = ["".join(maker.choices(syllables, k=maker.randint(1, 4))) for _ in range(1500)]
    zipf = [1 / rank for rank in range(1, len(words) + 1)]
    rng = random.Random(seed)
    return [" ".join(rng.choices(words, zipf, k=8)).capitalize() + "." for _ in range(count)]
