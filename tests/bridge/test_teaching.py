import base64

import pytest

import pylid
from tests.bridge.conftest import BridgeError, upload
from tests.bridge.samples import FRENCH, GERMAN, IN_STORED_LANGUAGES, STORAGE_V1, invented_language

UNSEEN = invented_language(1, seed=1)


def test_a_taught_language_is_used_until_it_is_removed(call):
    trained = call("teach.train", tag="qaa", name="Zvo", texts=[invented_language(300)])
    assert trained["report"]["accuracy"] > 0.9
    assert call("identify", text=UNSEEN)["language"] != "qaa"

    assert call("profiles.add", data=trained["bytes"], source="qaa.pylid")["name"] == "Zvo"
    assert call("identify", text=UNSEEN)["language"] == "qaa"
    assert call("learn.map", text=UNSEEN)["languages"][0]["tag"] == "qaa"
    call("files.open", name="lines.txt", data=upload(UNSEEN))
    assert call("files.step")["summary"]["shares"][0][0] == "qaa"

    call("profiles.remove", tag="qaa")
    assert "qaa" not in [language["tag"] for language in call("languages")]


def test_the_profile_is_the_file_that_python_saves(call, tmp_path):
    text = invented_language(50)
    pylid.train("qaa", text, name="Zvo").save(tmp_path / "qaa.pylid")
    trained = call("teach.train", tag="qaa", name="Zvo", texts=[text])
    assert base64.b64decode(trained["bytes"]) == (tmp_path / "qaa.pylid").read_bytes()


def test_a_damaged_profile_is_refused_by_name(call):
    with pytest.raises(BridgeError, match=r"mine\.pylid"):
        call("profiles.add", data=upload(b"not a profile"), source="mine.pylid")
    assert call("identify", text=GERMAN)["language"] == "de"


def test_a_table_gives_the_chosen_columns_texts(call):
    table = {"name": "diary.csv", "data": upload(f"morning,evening\n{GERMAN},{FRENCH}\n")}
    assert call("teach.read", **table)["column"] is None
    assert call("teach.read", **table, column="evening")["texts"] == [FRENCH]


def use(call, profile):
    call("profiles.add", data=upload(profile.to_bytes()), source="test")


def profile_in(reply):
    return pylid.Profile.from_bytes(base64.b64decode(reply["bytes"]))


def test_the_plan_tells_a_new_language_from_an_addition_and_a_clash(call):
    def plan(name, tag="", **more):
        found = call("teach.plan", name=name, tag=tag, **more)
        return found["tag"], found["holder"], found["ownTag"]

    use(call, pylid.train("qaa", UNSEEN, name="Zvo"))
    assert plan("Xlu") == ("x-xlu", None, None)
    assert plan("Xlu", unopened=["x-xlu"]) == ("x-xlu-2", None, None)
    assert plan(" ZVO") == ("qaa", "Zvo", None)
    assert plan("kokborok") == ("trp", "Kokborok", None)
    assert plan("Deutsch", "DEU") == ("de", "German", None)
    assert plan("Swabish", "de") == ("de", "German", "x-swabish")
    assert plan("Xlu", "qaa") == ("qaa", "Zvo", "x-xlu")
    for name in "Zvo", "German":
        with pytest.raises(BridgeError, match="cannot share a name"):
            plan(name, "qab")
    with pytest.raises(BridgeError, match="did not open"):
        plan("Xlu", "qab", unopened=["qab"])


def test_training_adds_unless_told_to_start_afresh(call):
    use(call, pylid.train("qaa", invented_language(10), name="Zvo"))
    request = {"tag": "qaa", "name": "Zvo", "texts": [UNSEEN], "guests": True}
    assert profile_in(call("teach.train", **request)).words == 88
    assert profile_in(call("teach.train", **request, afresh=True)).words == 8


def test_an_import_loses_no_language(call):
    def receive(tag, name, **more):
        data = upload(pylid.Profile(tag, name, "Latn", {"xlu": 2}).to_bytes())
        reply = call("teach.receive", data=data, source="theirs.pylid", **more)
        if "older" in reply:
            return "ask"
        return reply["tag"], profile_in(reply).name, profile_in(reply).words

    use(call, pylid.train("qaa", UNSEEN, name="Zvo", keep_guests=True))
    assert receive("qaa", "Xlu") == ("x-xlu", "Xlu", 2)
    assert receive("qab", "German") == ("qab", "German 2", 2)
    assert receive("qab", "zvo") == "ask"
    assert receive("qab", "zvo", choice="add") == ("qaa", "Zvo", 10)
    assert receive("qab", "Zvo", choice="replace") == ("qaa", "Zvo", 2)
    assert receive("qaa", "Zvo", choice="both") == ("x-zvo", "Zvo 2", 2)


def test_a_labelled_file_gives_the_words_of_each_label(call):
    read = call("teach.read", name="a.conll", data=upload("zvo\tqaa\nyes\ten\nxlu\tqaa\n"))
    assert read["texts"] == ["zvo yes xlu"]
    assert dict(read["labelled"]) == {"qaa": ["zvo xlu"], "en": ["yes"]}


@pytest.mark.parametrize(("tag", "name"), [("tok", "Tokish"), ("bn-Latn", "Banglish")])
def test_a_stored_language_whose_tag_is_now_shipped_works_and_can_be_added_to(call, tag, name):
    text = IN_STORED_LANGUAGES[tag]
    stored = next(record for record in STORAGE_V1["records"] if record["tag"] == tag)
    call("profiles.add", data=stored["bytes"], source="stored")
    for method in "words", "aitchison":
        assert call("inspect", text=text, method=method)["language"] == tag
    assert call("teach.plan", name=name, tag="")["tag"] == tag
    added = profile_in(call("teach.train", tag=tag, name=name, texts=[text], guests=True))
    assert (added.tag, added.name, added.words) == (tag, name, 264)
