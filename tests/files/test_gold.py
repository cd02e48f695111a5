import csv
import io
import json
import random

import openpyxl
import pytest

from pylid.evaluation import GoldError, parse_gold, read_gold

SENTENCES = [
    [("Das", "de"), ("Meeting", "en"), (",", "other"), ('"', "other"), ("schön", "de")],
    [("#fun", "en"), (";", "other"), ("no", "en"), ("Jörg", "name"), ('"', "other"), ("de", "tr")],
]
TEXTS = [("Grüße, Jörg; bis bald", "de"), ('He said "no", twice', "en"), ("Bonjour à tous", "fr")]


def pairs(gold):
    return [list(zip(s.tokens, s.labels, strict=True)) for s in gold.sentences]


def typed(row=lambda token, label: f"{token}\t{label}", gap="\n\n"):
    return gap.join("\n".join(row(*pair) for pair in sentence) for sentence in SENTENCES) + "\n"


def saved(rows, separator, **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


ROWS = [*SENTENCES[0], ("", ""), *SENTENCES[1]]
NUMBERED = [(n, *pair) for n, sentence in enumerate(SENTENCES) for pair in sentence]
SPELT = {"de": "DEU", "en": "en-GB", "tr": "Turkish", "other": "PUNCT", "name": "Name"}
WORD_FILES = {
    "plain": typed(),
    "comments": "# sent_id = 1\n" + typed(gap="\n\n# a remark\n# text = a\tb\n"),
    "crlf and bom": "\ufeff" + typed().replace("\n", "\r\n"),
    "empty rows": "\n \n" + typed(gap="\n\t\n\n") + "\n\n",
    "pasted from a chat": f"```tsv\n{typed()}```\n",
    "spellings": typed(lambda token, label: f"{token}\t{SPELT[label]}"),
    "padded": typed(lambda token, label: f" {token} \t {label}\u00a0\t"),
    "spaces": typed(lambda token, label: f"{token:12}{label}"),
    "bare commas": typed(lambda token, label: f"{token},{label}"),
    "label first": typed(lambda token, label: f"{label}\t{token}"),
    "more columns": typed(lambda token, label: f"7\t{token}\t{label}\tDET"),
    "slashes": typed(lambda token, label: f"{token}/{label}"),
    "slashes, a sentence a line": "\n".join(" ".join(map("/".join, s)) for s in SENTENCES),
    "empty tokens": typed().replace("Meeting", "\tde\nMeeting") + "\tother\n",
    "a header in another language": "kata\tbahasa\n" + typed(),
    "names as ne": typed().replace("name", "ne"),
    "two columns for the sentence": saved(
        [("sen_id", "sen_num", "token", "categ"), *(("post7", *row) for row in NUMBERED)], ","
    ),
    "header": "Token\tLanguage\n" + typed(),
    "title and header": "Chat, May\n\n" + saved([("WORD", "Label"), *ROWS], ";"),
    "spreadsheet tsv": saved(ROWS, "\t"),
    "spreadsheet csv": saved(ROWS, ","),
    "all quoted": saved(ROWS, ",", quoting=csv.QUOTE_ALL),
    "sentence numbers and a gap": saved(
        [("sent_id", "word", "lang"), NUMBERED[0], (), *NUMBERED[1:]], ","
    ),
    "sentence numbers": saved([("sentence_id", "token", "lang"), *NUMBERED], ","),
}
TEXT_FILES = {
    "label first": "".join(f"{label}\t{text}\n" for text, label in TEXTS),
    "label last": "".join(f"{text}\t{label.upper()}\n\n" for text, label in TEXTS),
    "csv": saved([("id", "Text", "Language"), *((n, *row) for n, row in enumerate(TEXTS))], ","),
    "semicolons": saved(TEXTS, ";"),
    "bare commas": "".join(f"{label},{text}\n" for text, label in TEXTS),
    "fastText": "".join(f"__label__{label} {text}\n" for text, label in TEXTS),
}


@pytest.mark.parametrize("form", WORD_FILES)
def test_labelled_words_read_alike_however_they_were_saved(form):
    gold = parse_gold(WORD_FILES[form])
    assert (gold.unit, pairs(gold)) == ("word", SENTENCES)


@pytest.mark.parametrize("form", TEXT_FILES)
def test_labelled_texts_read_alike_however_they_were_saved(form):
    gold = parse_gold(TEXT_FILES[form])
    assert (gold.unit, pairs(gold)) == ("text", [[pair] for pair in TEXTS])


def test_a_quoted_text_may_hold_line_breaks():
    rows = [("Guten Tag\nzusammen", "de"), ("Good day\n\nto all", "en")]
    for separator in "\t,":
        assert pairs(parse_gold(saved(rows, separator))) == [[row] for row in rows]


def test_texts_without_spaces_are_still_texts():
    assert parse_gold("zh\t你好\nja\tこんにちは\nde\tHaus\n").unit == "text"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_other_encodings(encoding, tmp_path):
    path = tmp_path / "gold.tsv"
    path.write_bytes(typed().encode(encoding))
    assert pairs(read_gold(path)) == pairs(read_gold(path, encoding=encoding)) == SENTENCES


def test_a_workbook_and_json_lines(tmp_path):
    book = openpyxl.Workbook()
    for row in [("token", "language"), *ROWS]:
        book.active.append(row)
    book.save(tmp_path / "gold.xlsx")
    assert pairs(read_gold(tmp_path / "gold.xlsx")) == SENTENCES
    lines = (json.dumps({"text": text, "language": label}) for text, label in TEXTS)
    (tmp_path / "gold.jsonl").write_text("\n".join(lines))
    assert pairs(read_gold(tmp_path / "gold.jsonl")) == [[pair] for pair in TEXTS]


def conllu(*rows):
    return "".join(f"{number}\t{form}" + "\t_" * 7 + f"\t{misc}\n" for number, form, misc in rows)


def test_conllu_gives_surface_tokens():
    words = conllu(
        ("1-2", "zum", "_"),
        (1, "zu", "Lang=de"),
        (2, "dem", "Lang=de"),
        (3, "Bahnhof'a", "CSID=MIXED|Lang=qtd"),
        ("3.1", "ghost", "Lang=de"),
        (4, "gittim", "SpaceAfter=No|Lang=TR"),
        (5, ".", "_"),
    )
    gold = parse_gold(f"# text = zum\n{words}\n{conllu((1, 'ja', 'Lang=de'))}")
    first = [("zum", "de"), ("Bahnhof'a", "mixed"), ("gittim", "tr"), (".", "other")]
    assert pairs(gold) == [first, [("ja", "de")]]
    assert gold.sentences[0].comments == ("text = zum",)


def test_in_conllu_every_line_that_starts_with_a_hash_is_a_comment():
    gold = parse_gold(f"#sent_id=1\n#text=ja\n#\tnote\n{conllu((1, 'ja', 'Lang=de'))}")
    assert pairs(gold) == [[("ja", "de")]]


@pytest.mark.parametrize("misc", ["LangID={}", "CSID={}|SpaceAfter=No", "{}", "Gloss=x|lang={}"])
def test_conllu_labels_are_found_under_other_keys(misc):
    words = conllu((1, "ja", misc.format("DE")), (2, "okul", misc.format("TR")), (3, ".", "_"))
    assert pairs(parse_gold(words)) == [[("ja", "de"), ("okul", "tr"), (".", "other")]]


def test_the_column_of_labels_can_be_named():
    expected = [[("ja", "de"), ("okul", "tr")]]
    table = "word,label,fixed\nja,en,de\nokul,en,tr\n"
    assert pairs(parse_gold(table, label_column="Fixed")) == expected
    assert pairs(parse_gold(table, label_column="3")) == expected
    words = conllu((1, "ja", "Lang=en|Own=de"), (2, "okul", "Lang=en|Own=tr"))
    assert pairs(parse_gold(words, label_column="Own")) == expected
    with pytest.raises(GoldError, match="no column 99"):
        parse_gold(table, label_column="99")
    for text in (table, words):
        with pytest.raises(GoldError, match="'other'"):
            parse_gold(text, label_column="other")


@pytest.mark.parametrize("row", ["{}\t{}", "{}/{}", "7\t{}\t{}", "{} {}"])
def test_a_corpus_own_labels_can_be_renamed(row):
    codes = {"de": "0", "en": "1", "tr": "Lang3", "other": "4", "name": "5"}
    text = typed(lambda token, label: row.format(token, codes[label]))
    with pytest.raises(GoldError, match=r"'0'.*'1', '4'") as refusal:
        parse_gold(text)
    assert refusal.value.hints[0].option == "labels"
    assert pairs(parse_gold(text, labels={new: old for old, new in codes.items()})) == SENTENCES


def test_ne_is_still_nepali_where_it_is_one_of_the_pair():
    assert [*parse_gold("yo/ne is/en my/en own/en house/en").languages] == ["ne", "en"]
    assert "ne" in parse_gold(typed().replace("name", "ne"), labels={"ne": "Nepali"}).languages


def test_only_checked_labels_can_be_asked_for():
    text = "# checked = 2\na\ten\nb\tde\n\nc\tfr\n\n# checked = all\nd\ttr\n"
    gold = parse_gold(text).only_checked()
    assert pairs(gold) == [[("a", "unknown"), ("b", "de")], [("d", "tr")]]
    assert [*gold.languages] == ["de", "tr"]
    with pytest.raises(GoldError, match="no label is marked"):
        parse_gold("a\ten\n").only_checked()


def test_saved_work_is_read_by_position_whatever_its_words_look_like():
    text = '# text = en de "fr" word\nen\t1\nde\t2\n"fr"\t3\nword\tlanguage\n'
    gold = parse_gold(text, labels=dict.fromkeys(["1", "2", "3", "language"], "nl"))
    assert gold.sentences[0].tokens == ("en", "de", '"fr"', "word")


def test_an_exported_empty_record_keeps_its_place():
    assert pairs(parse_gold("# text = \n\n# text = !\n!\tzxx\n")) == [[], [("!", "zxx")]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\ten\nb\ten\n\nlonely\nc\tde\n", "line 4: 'lonely' needs a text and a label"),
        ("a\ten\nb en\nc\tde\n", "line 2: 'b en' needs"),
        ("a\ten\n# note\nb\tlang1\n", "line 3: the label 'lang1' is not a language tag"),
        ("a\t0\nb\t1\nc\t0\nd\t2\n", "line 1: the label '0' .* nor are '1', '2'$"),
        (conllu((1, "a", "_"), (2, "b", "SpaceAfter=No")), "holds no labelled"),
        ("just some prose here\nwithout any labels\n", "line 1"),
        (conllu((1, "a", "Lang=en")) + "2\tb\tLang=en\n", "line 2: CoNLL-U needs"),
        (conllu((1, "a", "Lang=en"), (2, "b", "Lang=english?")), "line 2: the label"),
        ("a\ten\ntoken\tlabel\nb\ten\n", "line 2"),
        ("\n\n", "holds no labelled"),
        ("token\tlabel\n", "holds no labelled"),
    ],
)
def test_malformed_gold_gives_the_file_and_line(text, message):
    with pytest.raises(GoldError, match=f"^mine.tsv: {message}"):
        parse_gold(text, "mine.tsv")


@pytest.mark.parametrize("seed", range(10))
def test_any_text_is_read_or_refused_in_one_line(seed):
    rng = random.Random(seed)
    pieces = [*'\t\t\n\n\r ,;|"#\0\x1b\ud800', "en", "de", "x-", "a-x-\n", "token", "label", "text"]
    pieces += ["# text = ", conllu((1, "a", "Lang=en")), conllu(("1-2", "b", "_")), "1.1"]
    for _ in range(100):
        try:
            gold = parse_gold("".join(rng.choices(pieces, k=rng.randint(0, 20))))
            assert all(len(s.tokens) == len(s.labels) for s in gold.sentences)
        except GoldError as error:
            assert str(error).isprintable()
