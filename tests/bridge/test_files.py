import base64
import csv
import io
import re
import zipfile

import pytest

from pylid.bridge.files import browsing, opening
from tests.bridge.conftest import BridgeError, upload
from tests.bridge.samples import CHAT, ENGLISH, FRENCH, GERMAN, RUSSIAN, SURVEY

TABLES = ("csv", "xlsx")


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


def exported(call, format, **filters):
    return base64.b64decode(call("files.export", format=format, **filters)["bytes"])


def table(call, **filters):
    return list(csv.DictReader(io.StringIO(exported(call, "csv", **filters).decode("utf-8-sig"))))


def words(call):
    """Every token on screen, with its row."""
    rows = call("files.rows", order="file", limit=1000)["rows"]
    return [token | {"row": row["index"]} for row in rows for token in row["words"]["tokens"]]


def correct(call, text, language):
    word = next(token for token in words(call) if token["text"] == text)
    place = {"row": word["row"], "start": word["key"]}
    call("files.correct", corrections=[place | {"language": language}])
    return place


def checked(call):
    return [(token["text"], token["language"]) for token in words(call) if token["checked"]]


def test_a_table_comes_back_whole_with_its_languages(call):
    label(call, "survey.csv", SURVEY)
    rows = table(call)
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
    monkeypatch.setattr(opening, "STEP_ROWS", 2)
    call("files.open", name="survey.csv", data=upload(SURVEY))
    assert [call("files.step")["summary"]["rows"] for _ in range(2)] == [2, 4]
    with pytest.raises(BridgeError, match="not labelled to its end"):
        exported(call, "csv")
    call("files.close")
    with pytest.raises(BridgeError, match="no file is open"):
        call("files.step")


def test_the_column_is_asked_for_when_none_is_obvious(call):
    diary = f"morning,evening\n{GERMAN},{FRENCH}\n"
    layout = call("files.open", name="diary.csv", data=upload(diary))
    assert (layout["columns"], layout["column"]) == (["morning", "evening"], None)
    step = label(call, "diary.csv", diary, options={"column": "evening"})
    assert step["summary"]["shares"] == [["fr", 1, 1.0]]


def test_the_encoding_can_be_overruled(call):
    label(call, "note.txt", RUSSIAN.encode("koi8-r"), options={"encoding": "koi8-r"})
    assert call("files.rows")["rows"][0]["words"]["text"] == RUSSIAN


def test_a_broken_row_is_counted_and_listed_first(call):
    step = label(call, "rows.jsonl", f'{{"text": "{GERMAN}"}}\n{{"text": \n{{"text": "die"}}\n')
    assert step["summary"]["broken"] == 1
    assert lines(call)[0] == 2
    assert lines(call, language=browsing.BROKEN) == [2]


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
    assert checked(call) == [("Ich", "trp")]


def test_an_unreadable_file_is_named_with_the_cause(call):
    with pytest.raises(BridgeError, match=r"essay\.pdf: is damaged"):
        call("files.open", name="essay.pdf", data=upload(b"%PDF-1.7 ..."))


def test_checking_a_wrong_file_leaves_the_open_one(call):
    label(call, "survey.csv", SURVEY)
    for name, content in [("photo.png", b"\x89PNG"), ("blank.txt", "\n\n"), ("a.docx", b"PK\3\4")]:
        with pytest.raises(BridgeError, match=name):
            call("files.check", name=name, data=upload(content))
    assert len(table(call)) == 5


def test_a_download_may_hold_only_the_filtered_rows(call):
    label(call, "survey.csv", SURVEY)
    assert [row["id"] for row in table(call, language="fr")] == ["2"]


def test_many_files_give_a_row_each_with_its_shares(call):
    essays = {"a.txt": f"Jo\n{FRENCH}\n{FRENCH}\n{ENGLISH}", "b.docx": "PK\3\4", "c.txt": GERMAN}
    members = [(name, len(text.encode())) for name, text in essays.items()]
    label(call, "class", "".join(essays.values()), members=members)
    first, damaged, last = call("files.rows", order="file")["rows"]
    assert (first["file"], first["language"], last["language"]) == ("a.txt", "fr", "de")
    assert [tag for tag, _ in first["shares"]] == ["fr", "en"]
    assert (damaged["file"], bool(damaged["problem"])) == ("b.docx", True)
    assert [(row["file"], row["languages"]) for row in table(call, search="C.TXT")] == [
        ("c.txt", "de 1.00")
    ]


def test_a_short_line_weighs_less_than_the_text_below_it(call):
    summary = label(call, "essay.txt", f"Guten Morgen\n{FRENCH * 5}")["summary"]
    assert summary["shares"][0][::2] == ["fr", pytest.approx(0.97, abs=0.01)]


def test_a_correction_is_offered_for_other_occurrences_and_can_be_undone(call):
    label(call, "chat.txt", f"{CHAT}12/03/2024, 09:21 - Ben: 😀 ICH auch, ich auch\n", tagged=True)
    correct(call, "ich", "fr")
    alike = call("files.alike", **correct(call, "Ich", "trp"))["corrections"]
    call("files.correct", corrections=alike)
    assert checked(call) == [("Ich", "trp"), ("ICH", "trp"), ("ich", "fr")]
    assert call("files.undo")["summary"]["checked"] == 2


def test_pseudonyms_never_move_a_correction(call):
    chat = "1/2/25, 9:01 AM - Anita Das: 😀 Anita Das here, 098765 43210, Sunita bring the notes\n"
    label(call, "chat.txt", chat, tagged=True)
    correct(call, "here", "de")
    report = call("files.pseudonyms", names=[])["report"]
    assert (report["senders"], report["remaining"]) == (
        [["Anita Das", "Person 1"]],
        [["Sunita", 1]],
    )
    correct(call, "bring", "fr")
    assert checked(call) == [("here", "de"), ("bring", "fr")]
    call("files.pseudonyms", names=["sunita"])
    assert not re.search(b"Anita|Sunita|43210", exported(call, "conll"))
    assert call("files.pseudonyms", names=None)["report"] is None
    assert checked(call) == [("here", "de"), ("bring", "fr")]


@pytest.mark.parametrize("saved", ["conll", "conllu", "eaf", "csv", "xlsx"])
def test_no_download_of_a_reopened_chat_leaks_under_pseudonyms(call, saved):
    label(call, "chat.txt", "1/2/25, 9:01 AM - Anita: Anita here, 098765 43210\n", tagged=True)
    correct(call, "here", "de")
    label(call, f"a.{saved}", exported(call, saved, per_word=saved in TABLES))
    call("files.pseudonyms", names=[])
    assert checked(call) == [("here", "de")]
    formats = [(each, False) for each in ("conll", "conllu", "eaf", "jsonl", *TABLES)]
    for format, per_word in [*formats, *((each, True) for each in TABLES)]:
        content = exported(call, format, per_word=per_word)
        if format == "xlsx":
            book = zipfile.ZipFile(io.BytesIO(content))
            content = b"".join(map(book.read, book.namelist()))
        assert b"Person1" in content
        assert not re.search(b"Anita|43210", content), format


def test_counts_come_for_all_and_for_each_speaker(call):
    label(call, "chat.txt", CHAT, tagged=True, languages=["de", "en"])
    figures = call("files.count")
    asha, ben = figures["groups"]
    assert (figures["group"], asha["name"], asha["messages"]) == ("sender", "Asha", 2)
    assert asha["switches_within"] > ben["switches_within"]
    assert [max(shares, key=shares.get) for shares in figures["total"]["strip"][1:]] == ["en", "de"]
    assert ben["strip"] == [{}, {"en": 1}, {}]
    assert figures["times"][1] == "12/03/2024, 09:16"
    assert call("files.count", group="")["groups"] == []
    assert base64.b64decode(call("files.counts")["bytes"]).count(b"\n") == 4


def test_learning_relabels_the_rest_and_keeps_every_correction(call):
    line = "1/2/25, 9:01 AM - Asha: we should meet at the zorbul again next week my friend\n"
    label(call, "chat.txt", line * 25, tagged=True, languages=["de", "en"])
    with pytest.raises(BridgeError, match="nothing to learn"):
        call("files.learn")
    labelled = [
        {"row": t["row"], "start": t["key"], "language": "trp" if t["text"] == "zorbul" else "en"}
        for t in words(call)
        if t["row"] < 20
    ]
    call("files.correct", corrections=labelled)
    before, lesson = checked(call), call("files.learn")
    while not (step := call("files.step"))["finished"]:
        pass
    assert lesson["gain"]["after"] > lesson["gain"]["before"]
    assert (checked(call), step["relabelled"]) == (before, 5)

    label(call, "other.txt", line, tagged=True, languages=["en"], brought=lesson["bytes"])
    assert [t["text"] for t in words(call) if t["language"] == "trp"] == ["zorbul"]
