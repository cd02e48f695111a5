import json
import subprocess
import sys

import pytest

import pylid
from pylid.bridge import handle
from tests.bridge.conftest import BridgeError
from tests.bridge.samples import ENGLISH, GERMAN, MIXED


def in_javascript(text, piece):
    """What `text.slice(start, end)` gives in a browser."""
    units = text.encode("utf-16-le", "surrogatepass")
    return units[2 * piece["start"] : 2 * piece["end"]].decode("utf-16-le", "surrogatepass")


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_identify_and_explain_give_the_cores_answers(call, method):
    options = {"languages": ["de", "nl", "en"], "method": method}
    expected = pylid.identify(GERMAN, **options)
    assert call("identify", text=GERMAN, **options) == {
        "language": "de",
        "confidence": expected.confidence,
        "ranking": [list(pair) for pair in expected.ranking],
        "reason": None,
        "nearest": None,
    }
    why = call("explain", text=GERMAN, **options)
    assert why["runnerUp"] == expected.ranking[1][0]
    assert sum(part["weight"] for part in why["parts"]) == pytest.approx(why["margin"])


def test_a_batch_comes_back_in_columns(call):
    found = call("identifyMany", texts=[GERMAN, None, ENGLISH])
    assert found["languages"] == ["de", "und", "en"]
    assert found["confidences"][1] == 0


@pytest.mark.parametrize("opening", ["", "😀 ", "👩‍👩‍👧 𝐇𝐚𝐥𝐥𝐨 ", "\ud83d 😀 "])
def test_offsets_count_utf16_units(call, opening):
    text = f"{opening}{MIXED} 🎉 today"
    tagging = call("tag", text=text, languages=["de", "en"])
    for piece in tagging["tokens"] + tagging["spans"]:
        assert in_javascript(text, piece) == piece["text"]
    switch = tagging["switches"][-1]
    assert in_javascript(text, {"start": switch, "end": switch + 3}) == "but"


def test_languages_carry_their_names(call):
    persian = next(language for language in call("languages") if language["tag"] == "fa")
    assert (persian["name"], persian["script"]) == ("Persian", "Arab")
    assert "Farsi" in persian["otherNames"] and persian["source"]


def test_the_cores_errors_keep_their_name_and_message(call):
    with pytest.raises(BridgeError, match=r"UnknownLanguageError: .*'germn'.*'de'"):
        call("identify", text=GERMAN, languages=["germn"])
    with pytest.raises(BridgeError, match=r"TypeError: .*int"):
        call("identify", text=7)


@pytest.mark.parametrize("sent", ["", "{", "[]", "{}", '{"op": "fly"}', '{"op": "tag"}'])
def test_a_malformed_request_gets_an_error_reply(sent):
    assert json.loads(handle(sent))["error"]["message"]


def test_the_first_answer_loads_no_file_reader_or_lesson():
    script = (
        "import sys, pylid.bridge;"
        """pylid.bridge.handle('{"op": "inspect", "text": "hello"}');"""
        "print(*sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert "pylid.bridge.texts" in loaded
    assert not loaded & {"pylid.files", "pylid.training", "pylid.aitchison", "chardet"}


def test_an_error_carries_its_hints_as_data():
    request = {"op": "files.open", "name": "x.bin", "data": "AAECAwQFBgf/" * 40}
    error = json.loads(handle(json.dumps(request)))["error"]
    assert error["hints"] == [{"option": "encoding", "value": None, "when": "if it is text"}]
    assert "--" not in error["message"]
