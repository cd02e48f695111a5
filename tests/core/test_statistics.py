import json
import random
from collections import Counter
from itertools import groupby, pairwise

import pytest

import pylid
from pylid import Tagging, Token


def tagged(labels):
    tokens = [Token("w", 2 * at, 2 * at + 1, label, 1.0) for at, label in enumerate(labels)]
    return Tagging.from_tokens(" ".join("w" * len(labels)), tokens)


def test_a_worked_example():
    said = ["en en zxx hi hi hi", "hi", "zxx", "en und en hi"]
    found = pylid.stats([tagged(labels.split()) for labels in said], ["A", "B", "B", "A"])
    total, a, b = found.total, *found.groups.values()
    assert (total.messages, total.mixed_messages, total.words) == (4, 2, 10)
    assert {tag: one.share for tag, one in total.languages.items()} == {
        "hi": 0.5,
        "en": 0.4,
        "und": 0.1,
    }
    assert total.languages["hi"].span_lengths == [[1, 2], [3, 1]]
    assert (total.languages["en"].spans, total.languages["en"].mean_span) == (2, 2)
    assert [(c.switches_within, c.switches_between) for c in (total, a, b)] == [
        (2, 1),
        (2, 1),
        (0, 0),
    ]
    assert (total.cmi, total.cmi_mixed) == pytest.approx(((40 + 100 / 3) / 4, (40 + 100 / 3) / 2))
    assert (total.m_index, total.i_index) == pytest.approx((40 / 41, 3 / 8))
    assert (b.cmi, b.m_index, b.i_index) == (0, 0, 0)
    assert json.loads(json.dumps(found.to_dict())) == found.to_dict()


@pytest.mark.parametrize("seed", range(20))
def test_each_measure_follows_its_published_formula(seed):
    rng = random.Random(seed)
    labels = ["en", "hi", "zxx", "bn"][: rng.randint(3, 4)]
    said = [["en", "hi"], *(rng.choices(labels, k=rng.randint(0, 9)) for _ in range(12))]
    found = pylid.stats(map(tagged, said), rng.choices("ABC", k=len(said)))

    def cmi(utterance):  # Das and Gambäck: n tokens, of which u belong to no language
        n, u = len(utterance), utterance.count("zxx")
        w = Counter(label for label in utterance if label != "zxx")
        return 100 * (1 - max(w.values()) / (n - u)) if n > u else 0

    words = [label for utterance in said for label in utterance if label != "zxx"]
    n, k = len(words), len(set(words))
    squares = sum((count / n) ** 2 for count in Counter(words).values())
    mixed = [index for index in map(cmi, said) if index]
    assert found.total.cmi == pytest.approx(sum(mixed) / len(said))
    assert found.total.cmi_mixed == pytest.approx(sum(mixed) / len(mixed))
    assert found.total.m_index == pytest.approx((1 - squares) / ((k - 1) * squares))
    assert found.total.i_index == pytest.approx(sum(a != b for a, b in pairwise(words)) / (n - 1))
    runs = [(tag, len([*run])) for u in said for tag, run in groupby(w for w in u if w != "zxx")]
    assert Counter(runs) == {
        (tag, length): count
        for tag, one in found.total.languages.items()
        for length, count in one.span_lengths
    }
    for figure in ("messages", "words", "switches_within", "switches_between"):
        assert sum(getattr(c, figure) for c in found.groups.values()) == getattr(
            found.total, figure
        )


def test_shares_across_scripts_are_the_taggings_own():
    tagging = pylid.tag(
        "วันนี้อากาศดีมากเราจะไปเที่ยวทะเลกันกับครอบครัวและเพื่อน but it is late", languages=["th", "en"]
    )
    total = pylid.stats(tagging).total
    assert {tag: one.share for tag, one in total.languages.items()} == pytest.approx(
        tagging.languages
    )
    assert total.cmi == pytest.approx(tagging.mixing_index)
    assert total.languages["th"].mean_span > total.languages["en"].mean_span == 4


def test_a_files_own_labels_are_counted(tmp_path):
    (path := tmp_path / "gold.csv").write_text(
        "sentence_id,village,token,label\n1,N,the,de\n1,N,Anna,name\n1,N,und,en\n2,S,house,de\n"
    )
    found = pylid.stats(path, "village")
    assert (found.group, [*found.groups], found.total.words) == ("village", ["N", "S"], 3)
    assert (found.groups["N"].switches_within, found.groups["S"].switches_between) == (1, 1)


def test_one_long_sentence_of_labelled_words_is_not_taken_for_a_table(tmp_path):
    (path := tmp_path / "gold.tsv").write_text("the\tde\nund\ten\n" * 200)
    assert pylid.stats(path).total.switches_within == 399


def test_nothing_and_misuse():
    assert pylid.stats([]).total.m_index == 0
    with pytest.raises(pylid.PylidError, match="one name for each"):
        pylid.stats([tagged(["en"])], ["A", "B"])
    with pytest.raises(TypeError, match="tag_many"):
        pylid.stats(["plain text"])
