import json
from collections import defaultdict
from dataclasses import asdict

import pytest

import pylid
from pylid.catalogue import folded

TEXTS = [
    "Wo ist der Bahnhof?",
    "我們這個週末要去台北看電影，你們覺得怎麼樣？",
    "انا مش عايز اروح الشغل النهارده",
    "مش",
    "学校",
    "12",
    None,
]


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("de", "de deu deu_Latn"),
        ("ar", "ar ara arb_Arab"),
        ("arz", "arz arz arz_Arab"),
        ("zh", "zh zho zho_Hans"),
        ("ko", "ko kor kor_Hang"),
        ("fa-AF", "fa prs prs_Arab"),
        ("hi-Latn", "hi hin hin_Latn"),
        ("de-CH", "de deu deu_Latn"),
        ("x-mine", "mis mis mis_Zyyy"),
        ("und", "und und und"),
    ],
)
def test_each_system_of_codes(tag, expected):
    assert [pylid.code(tag, x) for x in ("iso639-1", "iso639-3", "flores")] == expected.split()


def test_results_give_codes_and_refuse_an_unknown_system():
    found = pylid.identify_many(TEXTS[:2])
    assert (
        found.codes("flores") == [one.code("flores") for one in found] == ["deu_Latn", "zho_Hant"]
    )
    with pytest.raises(pylid.PylidError, match="choose from bcp47, iso639-1"):
        pylid.identify_many([]).codes("iso")


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_folding_sums_the_probabilities_of_varieties(method):
    how = {"method": method}
    together = pylid.identify_many(TEXTS, fold=True, **how)
    assert together.languages[1:3] == ["zh", "ar"]
    for text, plain, found in zip(TEXTS, pylid.identify_many(TEXTS, **how), together, strict=True):
        sums = defaultdict(float)
        for tag, probability in plain.ranking:
            sums[folded(tag)] += probability
        assert dict(found.ranking) == pytest.approx(sums, abs=1e-3)
        assert len(found.ranking) == len(sums)
        assert found == pylid.identify(text or "", fold=True, **how)


def test_a_folded_candidate_stands_for_its_varieties():
    found = pylid.identify_many([TEXTS[2] * 3, TEXTS[1]], languages="ar,de", fold=True)
    assert found.languages == ["ar", "und"]
    assert found.confidences[0] > 0.9
    assert (found[1].reason, found[1].nearest) == ("not-a-candidate", "zh")


def test_the_least_confidence_is_asked_of_the_sum():
    least = pylid.identify("مش").confidence + 0.01
    assert pylid.identify("مش", min_confidence=least).reason == "unsure"
    assert pylid.identify("مش", min_confidence=least, fold=True).language == "ar"


def test_results_turn_into_json_and_data_frames():
    found = pylid.identify_many(TEXTS, min_confidence=0.9)
    columns = json.loads(json.dumps(found.to_dict()))
    rows = [json.loads(json.dumps(asdict(one))) for one in found]
    assert columns == {name: [row[name] for row in rows] for name in columns}
    assert json.loads(json.dumps(pylid.explain(TEXTS[0]).to_dict()))["language"] == "de"
    pd = pytest.importorskip("pandas")
    assert list(pd.DataFrame(found.to_dict())) == ["language", "confidence", "reason", "nearest"]


def test_a_tagging_turns_into_json_with_no_private_field():
    tagging = pylid.tag("ang schoolni thani thango, see you")
    assert "tokens" not in vars(tagging), "they are built only when asked for"
    found, expected = json.loads(json.dumps(asdict(tagging))), tagging.to_dict()
    expected["tokens"] = [{"parts": []} | token for token in expected["tokens"]]
    assert found == {"text": tagging.text, **expected}
