"""The panels of the Identify view never contradict each other."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from pylid.bridge import answer
from pylid.bridge.rounding import rounded_together
from tests.bridge.samples import ARABIC, ENGLISH, FRENCH, GERMAN, MIXED, RUSSIAN

KOKBOROK = "Next week o phaisidi do, ang school o thangnai"
TURKISH = "Yarın sabah erkenden arkadaşlarımla birlikte denize gideceğiz"
CHOICES = [None, ["en", "de"], ["ru", "fr", "trp"], ["es"]]


def many_texts():
    cases = Path(__file__).parents[1] / "core" / "fixtures" / "cases.jsonl"
    yield from (json.loads(line)["text"] for line in cases.read_bytes().splitlines())
    yield "Καλημέρα σε όλους τους φίλους".encode().decode("cp1252", "replace")
    sources = [
        GERMAN,
        ENGLISH,
        FRENCH,
        RUSSIAN,
        ARABIC,
        KOKBOROK,
        TURKISH,
        "今日は いい 天気",
        "qzx vvk",
    ]
    rng = random.Random(0)
    for _ in range(60):
        chosen = rng.sample(sources, rng.randint(1, 3))
        yield " ".join(word for text in chosen for word in text.split()[: rng.randint(1, 7)])


def check_agreement(seen):
    language, shares, why = seen["language"], dict(seen["shares"]), seen["why"]
    marks = Counter(token["language"] for token in seen["words"]["tokens"])
    assert set(marks) - {"zxx"} == set(shares)
    assert shares.get(language, 0) == max(shares.values(), default=0)
    assert set(seen["mixedWith"]) <= set(shares) - {language}
    if language == "und":
        assert seen["reason"] and not (why or seen["ranking"] or seen["mixedWith"])
        return
    assert seen["ranking"][0][0] == language
    assert bool(seen["mixedWith"]) == (why is not None and why["kind"] == "count")
    if why is None:
        assert len(seen["ranking"]) == 1
    elif why["kind"] == "points":
        assert why["runnerUp"] == seen["ranking"][1][0]
        assert sum(row["weight"] for row in why["rows"]) == pytest.approx(why["lead"])
        assert why["lead"] >= 0
    elif why["kind"] == "count":
        assert [row["tag"] for row in why["rows"]] == list(shares)
        assert why["rows"][0]["count"] == max(row["count"] for row in why["rows"])
    else:
        assert [row["tag"] for row in why["rows"]] == [tag for tag, _ in seen["ranking"][:3]]
        for row in why["rows"]:
            assert row["letters"] + row["pairs"] - row["bonus"] == pytest.approx(row["score"])


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_headline_bars_marks_and_reasons_agree(call, method):
    for at, text in enumerate(many_texts()):
        for languages in None, CHOICES[1 + at % 3]:
            check_agreement(call("inspect", text=text, languages=languages, method=method))


def test_mixed_text_is_named_by_its_words(call):
    seen = call("inspect", text=KOKBOROK)
    assert (seen["language"], seen["mixedWith"]) == ("trp", ["en"])
    assert sum(row["count"] for row in seen["why"]["rows"]) == len(KOKBOROK.split())
    assert call("inspect", text=MIXED, method="aitchison")["mixedWith"] == []


def test_writing_without_spaces_is_quoted_whole_and_said_to_count_by_length(call):
    why = call("inspect", text="我们明天下午在学校门口见面 see you there my friend")["why"]
    examples = {row["tag"]: row["examples"] for row in why["rows"]}
    assert why["byLength"] and examples["zh"] == ["我们明天下午在学校门口见面"]
    assert not call("inspect", text=KOKBOROK)["why"]["byLength"]


def test_a_few_words_of_another_language_stay_out_of_the_headline(call):
    seen = call("inspect", text=f"{FRENCH} " * 9 + "Thank you very much!")
    assert (seen["mixedWith"], [*dict(seen["shares"])]) == ([], ["fr", "en"])


def test_an_undetermined_answer_says_why_and_marks_no_word(call):
    seen = call("inspect", text=TURKISH, languages=["de", "en"])
    assert (seen["reason"], seen["nearest"]) == ("not-a-candidate", "tr")
    assert seen["shares"] == [["und", 1]]


def test_the_reasons_quote_words_as_typed_and_name_what_won(call):
    why = call("inspect", text="Καλημέρα σας")["why"]
    assert {"Καλημέρα", "σας"} <= {row["text"] for row in why["rows"]}
    assert call("inspect", text=GERMAN)["why"]["cause"] == "words"
    assert call("inspect", text="no", languages={"en": 1, "es": 99})["why"]["cause"] == "prior"


def test_a_long_text_is_judged_whole_and_marked_in_part(call, monkeypatch):
    monkeypatch.setattr(answer, "MAX_MARKED_TOKENS", 5)
    seen = call("inspect", text=f"{ENGLISH} {GERMAN * 9}")
    assert seen["language"] == "de"
    assert seen["words"]["text"] == "The library closes early on "
    assert not seen["words"]["whole"]


def test_rounding_together_moves_no_part_by_a_whole_step():
    rng = random.Random(0)
    for _ in range(200):
        parts = [rng.uniform(-9, 9) for _ in range(rng.randint(1, 8))]
        assert rounded_together(parts) == pytest.approx(parts, abs=0.1)
        assert sum(rounded_together(parts)) == pytest.approx(sum(parts), abs=0.05)
