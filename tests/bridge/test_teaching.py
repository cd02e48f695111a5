import base64

import pytest

import pylid
from tests.bridge.conftest import BridgeError, upload
from tests.bridge.samples import FRENCH, GERMAN, invented_language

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
