"""A sure answer is a right one: mixed text, the reasons for "und", and the caller's list."""

import json
import math
import random
from dataclasses import asdict

import pytest

import pylid
from pylid.model import building
from pylid.model.block import Block
from tests.core.texts import FIXTURES, SENTENCES

MESSY = map(json.loads, (FIXTURES / "cases-messy.jsonl").read_text("utf-8").splitlines())
# Model-written, in no real language.
INVENTED = "Zorvath kelumi drasko venthuli omrak tesivun plaghori nuzemka tholvir askemundo"


@pytest.mark.parametrize("case", [c for c in MESSY if "call" not in c], ids=lambda c: c["kind"])
def test_messy_text_is_named_rightly_or_left_in_doubt(case):
    found = pylid.identify(case["text"])
    assert found.language in case["expect"] or (case.get("or_unsure") and found.confidence < 0.5)


@pytest.mark.parametrize(("most", "rest"), [("de", "en"), ("en", "de"), ("tr", "ru"), ("ru", "tr")])
@pytest.mark.parametrize("size", [40, 3000])
def test_a_mixed_text_is_in_the_language_of_most_of_its_words(most, rest, size):
    def lines(tag, count):
        words = (SENTENCES[tag].lower().split() * size)[:count]
        return [" ".join(words[start : start + 6]) for start in range(0, count, 6)]

    parts = lines(most, size * 11 // 20) + lines(rest, size * 9 // 20)
    random.Random(0).shuffle(parts)
    analysis = pylid.Identifier().read("\n".join(parts))
    assert analysis.identification.language == next(iter(analysis.tagging.languages)) == most
    why = analysis.explanation
    assert sum(part.weight for part in why.parts) == pytest.approx(why.margin)
    if size == 40:
        (_, first), (second_tag, second) = analysis.identification.ranking[:2]
        assert (second_tag, [part.kind for part in why.parts]) == (rest, ["share", "share"])
        assert why.margin == pytest.approx(math.log(first / second), abs=0.003)


@pytest.mark.parametrize(
    ("text", "languages", "reason", "nearest"),
    [
        ("12:30 🎉", None, "no-text", None),
        ("sdfjkl kjhsdf lkjhgf", None, "not-language", None),
        ("ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺ", None, "unknown-language", None),
        (SENTENCES["tr"], "en,es", "not-a-candidate", "tr"),
        ("Watoto wanacheza mpira nje ya shule kila siku", "ru,fr", "not-a-candidate", "sw"),
        (SENTENCES["ru"], "en,es", "not-a-candidate", "ru"),
    ],
)
def test_und_says_why(text, languages, reason, nearest):
    found = pylid.identify(text, languages=languages)
    assert (found.language, found.reason, found.nearest) == ("und", reason, nearest)


def test_a_language_that_pylid_lacks_is_und_with_the_nearest_that_it_has():
    found = pylid.identify(INVENTED)
    assert (found.language, found.reason) == ("und", "unknown-language")
    assert found.nearest in {language.tag for language in pylid.languages()}


@pytest.mark.parametrize(
    ("text", "saved_as", "read_as"),
    [
        ("我们明天早上在火车站见面，不要迟到。", "utf-8", "gbk"),
        ("明日の朝、駅の前で会いましょう。", "utf-8", "shift-jis"),
        (SENTENCES["en"], "ascii", "utf-16-le"),
        (SENTENCES["ru"], "utf-8", "cp1251"),
    ],
)
def test_text_decoded_into_another_script_is_no_language(text, saved_as, read_as):
    found = pylid.identify(text.encode(saved_as).decode(read_as, "ignore"))
    assert (found.language, found.reason) == ("und", "not-language")


def test_an_answer_under_min_confidence_is_und():
    texts = ["hotel", SENTENCES["de"]]
    batch = pylid.identify_many(texts, min_confidence=0.95)
    assert (batch.languages, batch.confidences[0]) == (["und", "de"], 0)
    assert list(batch) == [pylid.identify(text, min_confidence=0.95) for text in texts]
    assert (batch[0].reason, batch[0].nearest) == ("unsure", pylid.identify("hotel").language)
    assert json.loads(json.dumps(asdict(batch[1])))["language"] == "de"
    with pytest.raises(pylid.PylidError, match="from 0 to 1"):
        pylid.identify("hotel", min_confidence=90)


def test_the_verdict_tags_and_explanation_score_each_word_once(monkeypatch):
    scored, costs = [], Block.costs

    def watched(block, words, *others):
        scored.extend((block, word) for word in words.strings())
        return costs(block, words, *others)

    monkeypatch.setattr(Block, "costs", watched)
    analysis = pylid.Identifier().read("Wir treffen uns morgen vor dem Haus, see you there then")
    assert analysis.identification.language == analysis.explanation.language == "de"
    assert list(analysis.tagging.languages) == ["de", "en"]
    assert len(scored) == len(set(scored)) >= 11


@pytest.mark.parametrize(
    "settings", [{"lexicon_weight": 0.5}, {"word_cap": 8}, {"word_cap": 30, "name_cap": 30}]
)
def test_other_settings_do_not_make_plain_text_und(settings):
    identifier = pylid.Identifier(settings=pylid.Settings(**settings))
    assert identifier.identify_many(SENTENCES.values()).languages == list(SENTENCES)


@pytest.mark.parametrize("tag", ["tok", "bn-Latn"])
@pytest.mark.parametrize(
    "text",
    ["zu'ku wawa'ni tokpe zuwa'm pekto wazu", "зуку вавани токпе зувам пекто вазу"],
    ids=["Latn", "Cyrl"],
)
def test_an_old_profile_whose_tag_is_now_shipped_knows_its_text(tag, text):
    counts = dict.fromkeys(text.replace("'", " ").split(), 40)
    script = "Latn" if text.isascii() else "Cyrl"
    saved = pylid.Profile(tag, "Mine", script, counts, version=1).to_bytes()
    identifier = pylid.Identifier(profiles=[pylid.Profile.from_bytes(saved)])
    assert identifier.identify(text).language == tag
    assert identifier.tag(text).languages == {tag: 1.0}
    assert identifier.identify(text, method="aitchison").language == tag


def test_romanised_hindi_and_urdu_share_the_probability():
    ranking = dict(pylid.identify("tum kal ghar aa rahe ho kya").ranking)
    assert min(ranking["hi-Latn"], ranking["ur-Latn"]) > 0.1


def test_chinese_in_both_scripts_is_in_the_one_that_it_has_more_of():
    traditional, simplified = "他們說這個問題很難，還沒有辦法。", "他们说这个问题很难，还没有办法。"
    texts = [traditional * 2 + simplified, simplified * 2 + traditional, simplified * 40 + "這"]
    batch = pylid.identify_many(texts)
    assert batch.languages == ["zh-Hant", "zh", "zh"]
    assert list(batch) == list(map(pylid.identify, texts))
    taggings = pylid.tag_many([traditional, simplified])
    assert [list(tagging.languages) for tagging in taggings] == [["zh-Hant"], ["zh"]]


def test_a_tiny_weight_does_not_make_plain_text_an_unknown_language():
    assert pylid.identify(SENTENCES["ru"], languages={"en": 1, "ru": 1e-3}).language == "ru"
    found = pylid.identify(SENTENCES["pl"] * 9, languages={"zh": 1, "pl": 1e-12})
    assert found.language == "pl"


def test_each_of_many_profiles_is_trained_once(monkeypatch):
    words = ["qx" + "zj" * number for number in range(1, 19)]
    profiles = [pylid.train(f"x-n{n}", f"{word} {word}a " * 30) for n, word in enumerate(words)]
    trained, train = [], building.train
    monkeypatch.setattr(building, "train", lambda *a, **k: trained.append(1) or train(*a, **k))
    identifier = pylid.Identifier(profiles=profiles)
    assert [identifier.identify(word).language for word in words[:2]] == ["x-n0", "x-n1"]
    assert len(trained) == len(profiles)
