import json
from dataclasses import replace

import numpy as np
import pytest

import pylid
from pylid.errors import UnknownLanguageError
from pylid.evaluation import GoldError, Mistake, parse_gold, tune_with_report
from pylid.evaluation.scores import score
from pylid.evaluation.trial import Trial
from pylid.evaluation.tuning import climb
from tests.core import invented


def labelled(*runs):
    return [(word, label) for text, label in runs for word in text.split()]


# Model-written.
MIXED = [
    labelled(("Ich habe heute keine Zeit", "de"), (",", "other"), ("maybe next week", "en")),
    labelled(("That was really", "en"), ("ziemlich peinlich für", "de"), ("Anna", "name")),
    labelled(("Wir müssen morgen früher", "de"), ("without you", "en"), ("anfangen", "de")),
    labelled(("Kannst du mir bitte helfen", "de"), ("with this thing", "en"), ("?", "other")),
    labelled(("Nobody knows why", "en"), ("aber das macht nichts", "de")),
]


@pytest.mark.parametrize("seed", range(10))
def test_scores_match_their_definitions(seed):
    rng = np.random.default_rng(seed)
    labels = rng.choice(["en", "de", "tr"], 200)
    answers = np.where(rng.random(200) < 0.6, labels, rng.choice(["en", "de", "und"], 200))
    scores = score(
        [("w", *pair) for pair in zip(labels.tolist(), answers.tolist(), strict=True)], "word"
    )
    assert scores.accuracy == pytest.approx(np.mean(labels == answers))
    for tag, row in scores.per_language.items():
        precision, recall = (
            np.mean(labels[answers == tag] == tag),
            np.mean(answers[labels == tag] == tag),
        )
        assert (row.precision, row.recall) == pytest.approx((precision, recall))
        assert row.f1 == pytest.approx(2 * precision * recall / (precision + recall))
        assert scores.confusion[tag]["und"] == np.sum((labels == tag) & (answers == "und"))
    assert scores.f1 == pytest.approx(np.mean([row.f1 for row in scores.per_language.values()]))
    # MCC is the correlation between the one-hot labels and the one-hot answers.
    x, y = (side[:, None] == ["en", "de", "tr", "und"] for side in (labels, answers))
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    assert scores.mcc == pytest.approx((x * y).sum() / np.sqrt((x * x).sum() * (y * y).sum()))


def test_always_giving_the_commonest_answer_has_no_mcc():
    scores = score([("ang", "trp", "trp")] * 9 + [("No", "en", "trp")], "word")
    assert (scores.accuracy, scores.mcc) == (0.9, 0)
    assert scores.errors == (Mistake("no", "en", "trp", 1),)


def test_one_confusion_does_not_crowd_the_others_out_of_the_errors():
    answers = [(f"text {n}", "bs", "hr") for n in range(50)] + [("teks", "ms", "id")]
    errors = score([*answers, *[("ok", "de", "en")] * 2], "text").errors
    assert [error.expected for error in errors[:4]] == ["de", "bs", "ms", "bs"]


def test_the_report_shows_every_part_and_no_control_character():
    scores = score([("a\x1b[2J", "en", "de"), ("b", "de", "de")], "word")
    for part in ("Accuracy", "Precision", "Recall", "F1", "MCC", "Confusion", "en -> de  1  a"):
        assert part in str(scores)
    assert "\x1b" not in str(scores)
    assert json.loads(json.dumps(scores.to_dict()))["confusion"]["en"] == {"de": 1}


def test_a_wide_matrix_loses_no_count():
    strays = [("w", "en", f"x-{number}") for number in range(20)]
    assert str(score(strays, "word")).split("(rest)\n")[1].split("\n")[0].endswith(" 9")
    assert "x-19: en 1" in str(score([(w, answer, label) for w, label, answer in strays], "word"))


@pytest.mark.parametrize("conversation", [False, True])
@pytest.mark.parametrize(("choice", "told"), [(None, ["de", "en"]), ("all", None)])
def test_words_are_scored_as_the_tagger_labels_them(choice, told, conversation):
    tokens = [[token for token, _ in sentence] for sentence in MIXED]
    calls = [tokens] if conversation else [[sentence] for sentence in tokens]
    taggings = [t for call in calls for t in pylid.Identifier(told).tag_tokens(call)]
    right = [
        token.language == label
        for tagging, sentence in zip(taggings, MIXED, strict=True)
        for token, (_, label) in zip(tagging.tokens, sentence, strict=True)
        if label in ("de", "en")
    ]
    scores = pylid.evaluate(MIXED, languages=choice, conversation=conversation)
    assert (scores.total, scores.accuracy) == (len(right), np.mean(right))
    assert scores.accuracy > 0.85
    assert "Not scored: 3" in str(scores)


def test_a_file_scores_as_its_sentences_do(tmp_path):
    path = tmp_path / "gold.tsv"
    path.write_text("\n\n".join("\n".join(map("\t".join, s)) for s in MIXED), encoding="utf-16")
    steps = []
    assert pylid.evaluate(path, progress=lambda *step: steps.append(step)) == pylid.evaluate(MIXED)
    assert steps[-1] == (5, 5)


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_whole_texts_are_scored_among_all_languages(method):
    french = "Nous sommes très heureux de vous voir aujourd'hui avec les enfants."
    gold = [(french, "FRA"), (french, "de"), (french, "qqq"), ("12345", "und")]
    scores = pylid.evaluate(gold, method=method)
    assert scores.confusion == {
        "fr": {"fr": 1},
        "de": {"fr": 1},
        "qqq": {"fr": 1},
        "und": {"und": 1},
    }
    assert "No profile, so counted wrong: qqq (item 3)" in str(scores)


def test_a_bare_label_covers_other_scripts_unless_the_gold_parts_them():
    roman = "mujhe nahi pata ki tum kya kar rahe ho"
    assert pylid.evaluate([(roman, "hi")]).accuracy == 1
    assert pylid.evaluate([(roman, "hi"), (roman, "hi-Latn")]).accuracy == 0.5


def test_a_users_profile_takes_part():
    profile = pylid.train("x-zva", invented.sentences(200))
    gold = [labelled((invented.sentences(1, seed=5)[0], "X-ZVA"), ("thank you all", "en"))]
    assert pylid.evaluate(gold, profiles=[profile]).accuracy == 1


def test_gold_that_cannot_be_scored_says_why():
    with pytest.raises(UnknownLanguageError, match=r"g: line 2: .*'enn'"):
        pylid.evaluate(parse_gold("ja\tde\nyes\tenn\n", "g"))
    with pytest.raises(GoldError, match="no label names a language"):
        pylid.evaluate([[("!", "other")]])
    with pytest.raises(GoldError, match="only the words method"):
        pylid.evaluate(MIXED, method="aitchison")
    for bad in ([["word"]], [[("word", None)]], ["ab"], [None], [[3]], [MIXED[0], ("a b", "en")]):
        with pytest.raises(GoldError, match=r"item \d"):
            pylid.evaluate(bad)


def test_tuning_mends_bad_settings_and_saves_what_tag_can_load(tmp_path):
    never_switches = pylid.Settings(stay=1.0, laplace=0.25)
    tuning = tune_with_report(MIXED * 2, settings=never_switches)
    assert (tuning.tuned_on, tuning.held_out) == (7, 3)
    assert tuning.after.mcc > tuning.before.mcc
    assert tuning.settings == pylid.tune(MIXED * 2, settings=never_switches)
    assert tuning.settings.laplace == 0.25
    assert "P_stay" in str(tuning) and json.dumps(tuning.to_dict())
    tuning.settings.save(tmp_path / "tuned.json")
    assert pylid.Settings.load(tmp_path / "tuned.json") == tuning.settings


def test_the_search_never_sees_the_held_out_sentences(monkeypatch):
    seen, real = [], Trial.scores

    def watched(trial, sentences, *rest):
        seen.append(set(sentences))
        return real(trial, sentences, *rest)

    monkeypatch.setattr(Trial, "scores", watched)
    tune_with_report(MIXED)
    *searched, before, after = seen
    assert before == after and all(len(s | after) == 5 and not s & after for s in searched)


def test_the_climb_finds_the_peak_and_keeps_the_start_on_a_tie():
    grid = {"stay": [0.5, 0.7, 0.9], "lexicon_weight": [0.1, 0.4, 0.6]}
    start = pylid.Settings(stay=0.6)

    def merit(settings):
        return -abs(settings.stay - 0.7) - abs(settings.lexicon_weight - 0.4)

    assert climb(start, grid, merit) == replace(start, stay=0.7, lexicon_weight=0.4)
    assert climb(start, grid, lambda _: 1.0) == start


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        (MIXED[:3], "4 or more sentences"),
        ([[("ja", "de")]] * 9, "two or more languages"),
        ([("Guten Tag", "de"), ("Good day", "en")] * 5, "whole texts"),
    ],
)
def test_gold_that_cannot_be_tuned_on_says_why(gold, message):
    with pytest.raises(GoldError, match=message):
        pylid.tune(gold)
