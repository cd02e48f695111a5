import base64
import csv
import io

import pytest

from pylid.bridge import files
from tests.bridge.conftest import BridgeError, upload
from tests.bridge.samples import CHAT, FRENCH, GERMAN, RUSSIAN, SURVEY


def label(call, name, content, **options):
    """Open a file and step to its end. Gives the last step's reply."""
    call("files.open", name=name, data=upload(content), **options)
    while not (step := call("files.step"))["finished"]:
        pass
    return step


def lines(call, **query):
    return [row["line"] for row in call("files.rows", **query)["rows"]]


def labels(call):
    rows = call("files.rows", order="file")["rows"]
    return [[(t["text"], t["start"], t["language"]) for t in r["words"]["tokens"]] for r in rows]


def exported(call, format):
    return base64.b64decode(call("files.export", format=format)["bytes"])


def test_a_table_comes_back_whole_with_its_languages(call):
    label(call, "survey.csv", SURVEY)
    rows = list(csv.DictReader(io.StringIO(exported(call, "csv").decode("utf-8-sig"))))
    assert [row["id"] for row in rows] == list("12345")
    assert [rows[at]["language"] for at in (0, 1, 3, 4)] == ["de", "fr", "und", "ru"]


def test_rows_are_filtered_ordered_and_paged(call):
    label(call, "survey.csv", SURVEY)
    least_sure_first = lines(call)
    assert (least_sure_first[0], least_sure_first[-1]) == (4, 5)  # "die", then the empty cell
    assert lines(call, order="file", offset=1, limit=2) == [3, 4]
    assert lines(call, language="fr") == [3]
    assert lines(call, search="FAHRRAD") == [2]


def test_a_job_goes_a_step_at_a_time_and_saves_nothing_partial(call, monkeypatch):
    monkeypatch.setattr(files, "STEP_ROWS", 2)
    call("files.open", name="survey.csv", data=upload(SURVEY))
    assert [call("files.step")["summary"]["rows"] for _ in range(2)] == [2, 4]
    with pytest.raises(BridgeError, match="not labelled to its end"):
        exported(call, "csv")
    call("files.close")
    with pytest.raises(BridgeError, match="no file is open"):
        call("files.step")


def test_the_column_is_asked_for_when_none_is_obvious(call):
    table = f"morning,evening\n{GERMAN},{FRENCH}\n"
    layout = call("files.open", name="diary.csv", data=upload(table))
    assert (layout["columns"], layout["column"]) == (["morning", "evening"], None)
    step = label(call, "diary.csv", table, options={"column": "evening"})
    assert step["summary"]["shares"] == [["fr", 1, 1.0]]


def test_the_encoding_can_be_overruled(call):
    label(call, "note.txt", RUSSIAN.encode("koi8-r"), options={"encoding": "koi8-r"})
    assert call("files.rows")["rows"][0]["words"]["text"] == RUSSIAN


def test_a_broken_row_is_counted_and_listed_first(call):
    step = label(call, "rows.jsonl", f'{{"text": "{GERMAN}"}}\n{{"text": \n{{"text": "die"}}\n')
    assert step["summary"]["broken"] == 1
    assert lines(call)[0] == 2
    assert lines(call, language=files.BROKEN) == [2]


def test_a_correction_survives_export_and_reopening(call):
    before = label(call, "chat.txt", CHAT, tagged=True, languages=["de", "en"])["summary"]
    order = lines(call)
    # "Ich" starts at 3, since the emoji before it takes two UTF-16 units.
    reply = call("files.correct", corrections=[{"row": 0, "start": 3, "language": "trp"}])
    corrected = labels(call)
    assert corrected[0][1] == ("Ich", 3, "trp")
    counts = [{tag: n for tag, n, _ in each["shares"]} for each in (before, reply["summary"])]
    assert counts[1] == {**counts[0], "de": counts[0]["de"] - 1, "trp": 1}
    assert lines(call) == order

    label(call, "chat.conll", exported(call, "conll"))
    assert labels(call) == corrected
    assert call("files.rows", order="file")["rows"][1]["about"][0] == "Ben"


def test_an_unreadable_file_is_named_with_the_cause(call):
    with pytest.raises(BridgeError, match=r"essay\.pdf: is damaged"):
        call("files.open", name="essay.pdf", data=upload(b"%PDF-1.7 ..."))
