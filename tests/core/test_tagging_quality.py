"""Floors half a point under the figures of docs/tagging.md, on the reporting halves."""

import pytest

import pylid
from tests.benchmarks import mixed
from tests.benchmarks import tagging as benchmark

pytestmark = pytest.mark.usefixtures("shared_data")

# Word accuracy, a sentence a call: with the pair given, and with none.
FLOORS = {
    "trp-en": (99.3, 98.8),
    "tr-de": (98.3, 97.3),
    "de-en": (98.2, 97.8),
    "es-en": (97.8, 96.6),
    "tl-en": (97.5, 95.6),
    "tr-en": (96.7, 96.7),
    "bn-en": (95.5, 94.4),
    "ar-en": (97.7, 95.5),
    "hi-en": (96.2, 94.3),
    "fy-nl": (88.6, 83.0),
    "id-jv-en": (92.1, 90.3),
}


def percent_right(labelled, given):
    return 100 * mixed.accuracy(labelled.answers(pylid.Identifier(), given))


@pytest.mark.parametrize("pair", mixed.PAIRS)
def test_every_pair_keeps_its_accuracy(pair):
    given, alone = FLOORS[pair]
    assert percent_right(mixed.load(pair), given=True) >= given
    assert percent_right(mixed.load(pair), given=False) >= alone


def test_synthetic_sets_keep_their_accuracy():
    assert percent_right(mixed.kokborok_chat(), given=True) >= 98.5
    assert percent_right(mixed.kokborok_chat(), given=False) >= 94.8
    assert percent_right(mixed.chinese_japanese(), given=False) >= 98.5


def test_text_in_one_language_seldom_gets_another():
    assert 100 * benchmark.word_share("en", mixed.english_sms()) >= 98.0
    assert 100 * benchmark.split_share(mixed.in_one_language("tatoeba")[::2]) <= 0.9
    assert 100 * benchmark.split_share(mixed.in_one_language("flores")) <= 4.8
