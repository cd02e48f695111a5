"""Saving tagged words, and opening them again: CoNLL, CoNLL-U, ELAN and the sheet of words."""

import csv
import io
import random
from dataclasses import replace
from xml.etree import ElementTree

import conllu
import pytest
from pympi.Elan import Eaf

import pylid
from pylid.evaluation import read_gold
from pylid.files import (
    FileError,
    ReadOptions,
    Record,
    Source,
    open_source,
    retagged,
    tag_records,
    write_results,
)
from tests.files.samples import fixture, opened

INTERVIEW = fixture("interview.eaf")
FORMATS = ["conll", "conllu", "eaf", "csv", "tsv", "xlsx"]
PAIR = pylid.Identifier(["de", "en"])
MESSAGES = [
    "Guten Morgen, see you @\u2068Anita Das\u2069 !",
    '"#tag" = # 5\tok\nbis  bald',
    "+1 1/2",
]
TREEBANK = (
    "# newdoc\n#sent_id=1\n# a remark\n# text = zum Bahnhof, please\n"
    "1-2\tzum\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\tzu\tzu\tADP\t_\t_\t3\tcase\t3:case\tGloss=to\n"
    "2\tdem\tder\tDET\t_\tCase=Dat|Number=Sing\t3\tdet\t_\t_\n"
    "3\tBahnhof\tBahnhof\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n"
    "3.1\tgehen\t_\t_\t_\t_\t_\t_\t3:conj\t_\n"
    "4\t,\t,\tPUNCT\t_\t_\t3\tpunct\t_\t_\n"
    "5\tplease\tplease\tINTJ\t_\t_\t3\tdiscourse\t_\t_\n\n"
)


def chat(texts):
    records = [Record(t, n, [f"12:0{n}", "AB"[n % 2], t], chat=True) for n, t in enumerate(texts)]
    return Source("chat", "whatsapp", ["time", "sender", "text"], 2, records)


def rows_of(source, identifier=PAIR, **how):
    return [row for batch in tag_records(source, identifier, **how) for row in batch]


def saved(format, source, rows):
    stream = io.BytesIO()
    write_results(stream, format, source, rows, True, per_word=format in ("csv", "tsv", "xlsx"))
    return stream.getvalue()


def reopened(data, name, **options):
    source = open_source(io.BytesIO(data), ReadOptions(**options), name)
    return source, rows_of(source, keep_labels=True)


def essence(rows):
    return [
        (row.record.text, [(t.start, t.end, t.language) for t in row.tokens], row.checked)
        for row in rows
    ]


def corrected_chat():
    source = chat(MESSAGES)
    rows = rows_of(source)
    rows[0] = rows[0].corrected({0: "nl", 3: "name"})
    return source, rows


@pytest.mark.parametrize("format", FORMATS)
def test_saved_work_reopens_as_it_was_and_again(format, tmp_path):
    source, rows = corrected_chat()
    for name in (f"a.{format}", "standard input"):
        source, again = reopened(data := saved(format, source, rows), name)
        assert essence(again) == essence(rows)
        assert [row.record.cells[source.sender_column] for row in again] == ["A", "B", "A"]
        rows = again
    (path := tmp_path / f"a.{format}").write_bytes(data)
    [sentence] = read_gold(path).only_checked().sentences
    assert sentence.labels[:4] == ("nl", "unknown", "unknown", "name")


@pytest.mark.parametrize("name", ["saved-1.conll", "saved-1.conllu", "saved-1.eaf", "saved-1.csv"])
def test_version_1_of_each_format_opens(name):
    source, [row] = reopened(fixture(name), name)
    assert (source.columns[-1], row.record.cells[-2:]) == ("text", ["A", "Hallo,\nyou"])
    assert ([token.language for token in row.tokens], row.checked) == (["nl", "zxx", "en"], {0})


@pytest.mark.parametrize("format", ["conll", "conllu", "csv", "tsv"])
def test_any_message_comes_back(format):
    rng = random.Random(format)
    pieces = [
        *"\"\"''##==,;|/\\ \t\n\x1b\x85\xa0\u2068\u200e_@-+😀日",
        "# ",
        "en",
        "Haus",
        "```",
        "1.5",
    ]
    for _ in range(25):
        texts = ["a" + "".join(rng.choices(pieces, k=rng.randint(0, 9))) for _ in range(4)]
        source = chat([text[::-1] if rng.random() < 0.5 else text for text in texts])
        rows = rows_of(source)
        assert essence(reopened(saved(format, source, rows), f"a.{format}")[1]) == essence(rows)


def test_tagging_again_keeps_the_tokens_and_the_checked_labels():
    source, rows = corrected_chat()
    english = pylid.Identifier(["en"])
    from_file = rows_of(open_source(io.BytesIO(saved("conll", source, rows))), english)
    assert essence(from_file) == essence(retagged(rows, english))
    first, unchecked, *rest = (t.language for t in from_file[0].tokens[:4])
    assert [first, *rest] == ["nl", "zxx", "name"]
    assert (rows[0].tokens[1].language, unchecked) in [("de", "en"), ("de", "und")]
    assert [t.text for t in from_file[0].tokens] == [t.text for t in rows[0].tokens]
    assert from_file[0].tagging.languages.keys() - {"und"} == {"en", "nl"}


def test_a_sheet_survives_a_spreadsheet_and_a_changed_label_counts_as_checked():
    source = chat(MESSAGES)
    rows = rows_of(source)
    header, *words = csv.reader(io.StringIO(saved("csv", source, rows).decode("utf-8-sig")))
    assert header[:5] == ["message", "time", "sender", "word", "language"]
    assert words[0][:4] == ["1", "12:00", "A", "Guten"]
    words[1][4], words[3][5], words[-1][3] = "Dutch", "x", "01-Feb"
    stream = io.StringIO()
    csv.writer(stream, delimiter=";").writerows([header, *sorted(words, key=lambda row: row[3])])
    rows[0] = rows[0].corrected({1: "nl", 3: rows[0].tokens[3].language})
    assert essence(reopened(stream.getvalue().encode(), "a.csv")[1]) == essence(rows)


def test_an_edited_text_does_not_change_a_sheets_words():
    data = fixture("saved-1.csv").replace(b'"Hallo,', b'"Servus')
    assert [token.text for token in reopened(data, "a.csv")[1][0].tokens] == ["Hallo", ",", "you"]


def test_words_that_are_not_in_their_text_lose_neither():
    source, [row] = reopened(b"# text = wanna go\nwant\ten\nto\ten\ngo\ten\n", "a.conll")
    assert dict(zip(source.columns, row.record.cells, strict=True)) == {
        "original_text": "wanna go",
        "text": "want to go",
    }


def test_a_token_that_looks_like_a_comment_is_not_lost():
    source, rows = reopened(b"token,label\n# a = b,other\nja,de\n", "a.csv", expect_labels=True)
    assert essence(reopened(saved("conll", source, rows), "a.conll")[1]) == essence(rows)


def test_a_treebank_comes_back_with_only_lang_added():
    source, rows = reopened(TREEBANK.encode(), "a.conllu")
    assert [token.text for token in rows[0].tokens] == ["zum", "Bahnhof", ",", "please"]
    written = saved("conllu", source, rows).decode()
    languages = [(word["misc"] or {}).get("Lang") for word in conllu.parse(written)[0]]
    assert languages == [None, "de", "de", "de", None, None, "en"]
    assert (
        written.replace("Lang=de|", "").replace("Lang=de", "_").replace("Lang=en", "_") == TREEBANK
    )


def test_new_conllu_spells_out_its_text():
    [sentence] = conllu.parse(
        saved("conllu", *reopened(b"Hallo, you\nthere", "a.txt", unit="whole")).decode()
    )
    spaced = (w["form"] + " " * ("SpaceAfter" not in (w["misc"] or {})) for w in sentence)
    assert "".join(spaced).strip() == sentence.metadata["text"] == "Hallo, you there"
    assert sentence.metadata["sent_id"] == "1"


def test_elan_gives_each_speakers_words_in_order_of_time():
    source, rows = reopened(INTERVIEW, "a.eaf")
    assert [row.record.cells[:3] for row in rows] == [
        ["00:00:00.000", "00:00:02.500", "Speaker A"],
        ["00:00:01.200", "00:00:02.500", "Speaker B"],
        ["00:00:02.500", "00:01:05.040", "Speaker A"],
    ]
    assert '"A", "tx@B"' in source.notes[0].message
    [row] = reopened(INTERVIEW, "a.eaf", tier="FT@B")[1]
    assert row.record.text == "Ce serait charmant"
    with pytest.raises(FileError, match='no tier "C"; choose from 1 "A"'):
        reopened(INTERVIEW, "a.eaf", tier="A,C")


def test_elan_gains_tiers_and_loses_nothing(tmp_path):
    data = saved("eaf", *reopened(INTERVIEW, "a.eaf"))
    data = saved("eaf", *reopened(data, "a.eaf"))
    (tmp_path / "a.eaf").write_bytes(data)
    eaf = Eaf(tmp_path / "a.eaf")
    assert eaf.get_child_tiers_for("A") == ["mood@A", "A-language", "A-words"]
    assert [entry[:3] for entry in eaf.get_annotation_data_for_tier("A-language")] == [
        (0, 2500, "en de"),
        (2500, 65040, "de"),
    ]
    assert [entry[2] for entry in eaf.get_annotation_data_for_tier("tx@B-word-language")] == [
        "en"
    ] * 4

    def elements(data):
        return [
            (e.tag, e.attrib, (e.text or "").strip()) for e in ElementTree.fromstring(data).iter()
        ]

    lost = [element for element in elements(INTERVIEW) if element not in elements(data)]
    assert lost == [("PROPERTY", {"NAME": "lastUsedAnnotationId"}, "6")]
    ids = [
        attributes["ANNOTATION_ID"]
        for _, attributes, _ in elements(data)
        if "ANNOTATION_ID" in attributes
    ]
    assert len(set(ids)) == len(ids)
    assert dict(eaf.properties)["lastUsedAnnotationId"] == str(max(int(id[1:]) for id in ids))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (INTERVIEW[:900], "is damaged"),
        (b"just words", "not an ELAN file"),
        (INTERVIEW.replace(b'ANNOTATION_REF="a4"', b'ANNOTATION_REF="a5"'), "is damaged"),
        (INTERVIEW.replace(b"lastUsedAnnotationId", b"pylid.format"), "a later pylid"),
        (INTERVIEW.replace(b"mood@A", b"A-language"), 'a tier "A-language" of its own'),
    ],
    ids=["cut short", "prose", "circular", "later", "clash"],
)
def test_elan_that_cannot_be_used_says_why(data, message):
    with pytest.raises(FileError, match=message):
        saved("eaf", *reopened(data, "a.eaf"))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_notes_on_single_words_stay_with_them(format):
    source = chat(["Guten Morgen my friend", "bis bald"])
    sheet = list(csv.reader(io.StringIO(saved("csv", source, rows_of(source)).decode("utf-8-sig"))))
    notes = ["note", "", "loan", "", "=address", "greeting", ""]
    csv.writer(edited := io.StringIO()).writerows(
        [*row, note] for row, note in zip(sheet, notes, strict=True)
    )
    again = saved(format, *reopened(edited.getvalue().encode(), "words.csv"))
    source, rows = reopened(again, f"words.{format}")
    assert [row.record.cells[2] for row in rows] == ["loan | =address", "greeting"]
    last = csv.reader(io.StringIO(saved("csv", source, rows).decode("utf-8-sig")))
    assert [row[3].lstrip("'") for row in last] == notes


def test_elan_keeps_the_other_columns_of_a_chat():
    source = chat(["Guten Morgen", "see you"])
    data = saved("eaf", source, rows_of(source))
    source, rows = reopened(saved("eaf", *reopened(data, "a.eaf")), "b.eaf")
    assert source.tiers == ["A", "B"]
    at = source.columns.index("original_time")
    assert [row.record.cells[at] for row in rows] == ["12:00", "12:01"]


def test_a_treebank_keeps_the_order_and_spelling_of_misc():
    row = "{}\t{}\t_\t_\t_\t_\t0\troot\t_\tCSID=X|Lang={}|Z=1\n"
    text = row.format(1, "Guten", "de-AT") + row.format(2, "Morgen", "EN") + "\n"
    source, rows = reopened(text.encode(), "a.conllu")
    assert saved("conllu", source, rows).decode() == text
    changed = saved("conllu", source, [rows[0].corrected({1: "de"})]).decode()
    assert changed == text.replace("EN", "de|LangChecked=Yes")


def test_work_saved_as_json_lines_is_counted_as_it_stands(tmp_path):
    source = chat(["Guten Morgen", "😀", "see you"])
    rows = rows_of(source)
    rows[0] = rows[0].corrected({0: "fr"})
    (path := tmp_path / "a.jsonl").write_bytes(saved("jsonl", source, rows))
    found = pylid.stats(path)
    assert {tag: one.words for tag, one in found.groups["A"].languages.items()} == {
        "fr": 1,
        "de": 1,
        "en": 2,
    }


def test_a_row_inserted_into_a_sheet_splits_the_word_above():
    sheet = "message,word,language,start,text\n1,so,de,0,so cooles Auto\n"
    sheet += "1,cool,en,3,\n{}\n1,Auto,de,10,"
    _, [row] = reopened(sheet.format(",es,de,,").encode(), "words.csv")
    assert [(t.text, t.start) for t in row.tokens] == [
        ("so", 0),
        ("cool", 3),
        ("es", 7),
        ("Auto", 10),
    ]
    with pytest.raises(FileError, match="line 4: has no number"):
        reopened(sheet.format("total,3,,,").encode(), "words.csv")


@pytest.mark.parametrize("format", ["conll", "conllu", "eaf"])
def test_only_checked_labels_reopen_as_certain(format):
    identifier = pylid.Identifier(["de", "en"])
    source = opened("in so was", "a.txt")
    [[row]] = tag_records(source, identifier)
    first, second, third = row.tokens
    assert max(token.confidence for token in row.tokens) < 0.99
    other = replace(third, language="de" if third.language == "en" else "en")
    row = row.from_tokens(row.record, [first, second, other], frozenset({0}))
    stream = io.BytesIO()
    write_results(stream, format, source, [row], tagged=True)

    [[again]] = tag_records(opened(stream.getvalue(), f"a.{format}"), identifier, keep_labels=True)
    assert [t.language for t in again.tokens] == [t.language for t in row.tokens]
    assert [t.confidence for t in again.tokens] == pytest.approx(
        [1, second.confidence, 1 - third.confidence]
    )
