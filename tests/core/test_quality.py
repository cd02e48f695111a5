"""Floors under accuracy, on the evaluation data. The benchmarks give the figures themselves."""

import pytest

import pylid
from tests.benchmarks import corpora, outcomes


def test_kokborok_words_with_the_pair_given(shared_data):
    scores = pylid.evaluate(shared_data / "mixed" / "trp-en.tsv")
    assert scores.accuracy >= 0.98
    assert scores.mcc >= 0.90


@pytest.mark.usefixtures("shared_data")
@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("lingua-single-words", 0.72),
        ("lingua-word-pairs", 0.88),
        ("lingua-sentences", 0.966),
        ("flores", 0.88),
        ("kokborok", 0.99),
    ],
)
def test_accuracy_among_all_languages(name, floor):
    assert outcomes.of_identifier(pylid.Identifier(), corpora.load(name)).accuracy() >= floor
