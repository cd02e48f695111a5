import math
from collections import Counter

import numpy as np
import pytest

import pylid
from pylid.aitchison.geometry import aitchison_distance, euclidean_distance
from pylid.bridge.path_lesson import MAX_WORDS
from tests.bridge.conftest import BridgeError
from tests.bridge.samples import GERMAN, MIXED

DEFAULTS = {"smoothing": pylid.Settings().laplace, "bonus": pylid.Settings().bonus_strength}
UMLAUTS = "Über den Dächern zieht ein großer Schwarm Vögel nach Süden"
HOMOGRAPHS = "Ich will in die Stadt, but the bus was so late"


def test_the_steps_follow_from_the_texts_own_letters(call):
    steps = call("learn.letters", text=GERMAN, smoothing=0.5, bonus=2)
    counted = Counter(filter(str.isalpha, GERMAN.lower()))
    assert steps["counts"] == [counted[letter] for letter in steps["letters"]]
    assert steps["total"] == counted.total()
    ratio = (steps["counts"][0] + 0.5) / (steps["counts"][-1] + 0.5)
    shares, log_ratios = steps["shares"][0], steps["logRatios"][0]
    assert shares[0] / shares[-1] == pytest.approx(ratio)
    assert log_ratios[0] - log_ratios[-1] == pytest.approx(math.log(ratio))


def test_the_scores_are_the_classifiers(call):
    tags = ["en", "de", "nl", "tr"]
    scores = call("learn.letters", text=UMLAUTS, languages=tags, **DEFAULTS)["scores"]
    ranking = pylid.identify(UMLAUTS, languages=tags, method="aitchison").ranking
    assert [each["tag"] for each in scores][:2] == [tag for tag, _ in ranking][:2]
    for each in scores:
        assert each["score"] == pytest.approx(each["letters"] + each["pairs"] - each["bonus"])


def test_the_sliders_reach_the_classifier(call):
    def german(**settings):
        steps = call("learn.letters", text=UMLAUTS, **DEFAULTS | settings)
        return next(each for each in steps["scores"] if each["tag"] == "de")

    assert german(bonus=0)["bonus"] == 0 < german()["bonus"]
    assert german(smoothing=4)["letters"] < german()["letters"]


def test_each_ring_passes_through_its_nearest_language(call):
    triangle = call("learn.letters", text=UMLAUTS, **DEFAULTS)["triangle"]
    points = {each["tag"]: each["at"] for each in triangle["languages"]}
    for name, distance in ("euclidean", euclidean_distance), ("aitchison", aitchison_distance):
        least = distance(list(points.values()), triangle["text"]).min()
        assert distance(points[triangle[name]["nearest"]], triangle["text"]) == least
        assert distance(triangle[name]["ring"], triangle["text"]) == pytest.approx(least)
        assert np.sum(triangle[name]["ring"], axis=1) == pytest.approx(1)
    assert triangle["aitchison"]["nearest"] == "de" != triangle["euclidean"]["nearest"]


def test_the_student_can_choose_the_corners(call):
    steps = call("learn.letters", text=GERMAN, corners=["e", "a", "m"], **DEFAULTS)
    assert steps["triangle"]["corners"] == ["e", "a", "m"]


def test_the_shares_can_be_worked_out_from_the_counts(call):
    steps = call("learn.letters", text=GERMAN, smoothing=0.5, bonus=2)
    whole = steps["total"] + 0.5 * steps["alphabet"]
    assert steps["shares"][0] == pytest.approx([(n + 0.5) / whole for n in steps["counts"]])


def test_the_map_holds_the_nearest_and_the_best_known_of_a_script(call):
    found = call("learn.map", text=GERMAN)
    tags = [place["tag"] for place in found["languages"]]
    assert found["inScript"] == sum(each.script == "Latn" for each in pylid.languages())
    assert "de" in tags[:5] and {"en", "es", "tr"} <= set(tags) and len(tags) < 100
    distances = [place["distance"] for place in found["languages"]]
    assert distances[:5] == sorted(distances)[:5]


def test_lessons_on_letters_keep_to_the_script_of_the_texts_language(call):
    text = "Я люблю Minecraft и Fortnite"
    steps = call("learn.letters", text=text, **DEFAULTS)
    assert (steps["total"], steps["leftOut"]) == (7, ["minecraft", "fortnite"])
    scripts = {each.tag: each.script for each in pylid.languages()}
    assert {scripts[each["tag"]] for each in call("learn.map", text=text)["languages"]} == {"Cyrl"}
    assert call("learn.letters", text=text, languages=["en", "de"], **DEFAULTS)["total"] == 17


def test_the_path_says_whether_any_slider_can_change_it(call):
    limits = [(lexicon, stay) for lexicon in (0, 1) for stay in (0.01, 0.99)]
    options = {"lexicon": 0.5, "stay": 0.7, "limits": limits}
    assert not call("learn.path", text=HOMOGRAPHS, **options)["fixed"]
    assert call("learn.path", text="Wochenende", languages=["de", "en"], **options)["fixed"]


@pytest.mark.parametrize("text", ["a", "今日は天気がいいですね", "Καλημέρα σας", "zzqx kkwj", "कल"])
def test_lessons_take_short_text_in_any_script(call, text):
    assert call("learn.letters", text=text, **DEFAULTS)["scores"]
    assert len(call("learn.path", text=text, lexicon=1, stay=0.99)["languages"]) >= 2


@pytest.mark.parametrize(
    ("op", "params"),
    [("learn.letters", DEFAULTS), ("learn.map", {}), ("learn.path", {"lexicon": 1, "stay": 0.5})],
)
def test_text_without_letters_gets_a_plain_message(call, op, params):
    with pytest.raises(BridgeError, match="PylidError: the text has no"):
        call(op, text="123 !", **params)


def test_context_counts_for_nothing_when_switching_is_free(call):
    options = {"text": HOMOGRAPHS, "languages": ["de", "en"], "lexicon": 0.5}
    free, sticky = (call("learn.path", **options, stay=stay) for stay in (0.5, 0.99))
    assert free["stayCost"] == pytest.approx(free["switchCost"])
    assert free["path"] == np.argmin(free["costs"], axis=1).tolist()
    assert sticky["path"] != free["path"]


def test_the_weight_of_the_lexicon_changes_the_path(call):
    def paths(lexicon):
        options = {"text": HOMOGRAPHS, "lexicon": lexicon}
        return [call("learn.path", **options, stay=stay)["path"] for stay in (0.5, 0.6, 0.7, 0.8)]

    assert paths(0) != paths(1)


def test_a_languages_other_scripts_add_no_rows(call):
    options = {"languages": ["en", "trp"], "lexicon": 0.5, "stay": 0.7}
    assert call("learn.path", text="Next week o phaisidi do", **options)["languages"] == [
        "en",
        "trp",
    ]


def test_the_trellis_runs_past_full_stops_and_says_when_it_stops_short(call):
    trellis = call("learn.path", text=f"Hallo! {MIXED}. {MIXED}", lexicon=0.5, stay=0.8)
    assert (len(trellis["words"]), trellis["whole"]) == (MAX_WORDS, False)
    assert set(trellis["languages"]) == {"de", "en"}
