"""Floors half a point under the figures of docs/accuracy.md, on the same reporting halves."""

import numpy as np
import pytest

import pylid
from pylid.model import rounds
from tests.benchmarks import corpora, mixtures, outcomes, rubbish

pytestmark = pytest.mark.usefixtures("shared_data")

FLOORS = {
    "lingua-single-words": 77.8,
    "lingua-word-pairs": 89.8,
    "lingua-sentences": 96.3,
    "flores": 90.9,
    "tatoeba": 73.8,
    "udhr": 85.7,
    "social": 90.8,
    "romanised-social": 86.5,
    "romanised-formal": 96.0,
    "relatives": 88.1,
    "arabic-dialects": 48.9,
    "sms": 98.2,
    "kokborok": 99.4,
}


@pytest.mark.parametrize(("name", "floor"), FLOORS.items())
def test_accuracy_among_all_languages(name, floor):
    assert 100 * outcomes.of_pylid(name, "reporting").accuracy() >= floor


@pytest.mark.parametrize("name", corpora.LINGUA_SETS)
def test_confidence_is_calibrated(name):
    assert outcomes.of_pylid(name, "reporting").calibration_error() <= 0.021


@pytest.mark.parametrize(
    ("name", "sure_and_wrong", "undetermined"),
    [
        ("lingua-sentences", 0.018, 0.005),
        ("social", 0.043, 0.008),
        ("romanised-social", 0.037, 0.011),
    ],
)
def test_a_known_language_is_seldom_missed_with_confidence(name, sure_and_wrong, undetermined):
    outcome = outcomes.of_pylid(name, "reporting")
    assert outcome.sure_and_wrong() <= sure_and_wrong
    assert outcome.undetermined() <= undetermined


def test_languages_that_pylid_lacks_are_mostly_und():
    outcome = outcomes.of_pylid("unknown", "reporting")
    assert outcome.undetermined() >= 0.730
    assert np.mean(outcome.confidences >= outcomes.SURE) <= 0.067


@pytest.mark.parametrize(
    ("texts", "floor"), [(mixtures.sentences, 94.3), (mixtures.documents, 98.8)]
)
def test_mixed_text_gets_the_language_of_most_words(texts, floor):
    assert (
        100 * outcomes.of_identifier(pylid.Identifier(), texts("reporting")).right.mean() >= floor
    )


@pytest.mark.parametrize("kind", ["Scanning noise", "Wrongly decoded into another script"])
def test_rubbish_seldom_gets_a_sure_answer(kind):
    found = pylid.identify_many(rubbish.kinds("reporting")[kind])
    assert np.mean(found.confidences >= outcomes.SURE) <= 0.015


def test_the_first_stage_alone_names_most_sentences(monkeypatch):
    monkeypatch.setattr(rounds, "stages_present", lambda: (1, 3))
    outcome = outcomes.of_identifier(pylid.Identifier(), corpora.load("lingua-sentences"))
    assert 100 * outcome.accuracy() >= 96.2
