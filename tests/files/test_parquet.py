import decimal
import io
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pylid
from pylid.evaluation import read_gold
from pylid.files import FileError, open_documents, parquet
from pylid.files.table_writers import table_writer
from tests.files.samples import SURVEY_CSV, TEXTS, json_rows, opened, texts, written

TABLE = pa.table(
    {
        "id": pa.array([1, 2, None, 4], pa.int16()),
        "when": pa.array([1, 2, 3, 4], pa.timestamp("ns", "UTC")),
        "doc": [{"url": "https://example.org", "body": text} for text in TEXTS] + [None],
        "photo": [bytes(range(n, 255)) * 9 for n in range(4)],
        "price": [decimal.Decimal("1.50")] * 4,
        "language": pa.array(["x", "y", "x", "x"]).dictionary_encode(),
        "tags": [["a"], [], None, ["b", "c"]],
    },
    metadata={"made by": "a test"},
)


def packed(table):
    stream = io.BytesIO()
    pq.write_table(table, stream, row_group_size=3)
    return stream.getvalue()


def unpacked(data):
    return pq.read_table(io.BytesIO(data))


@pytest.mark.parametrize("batch_rows", [1, 2_000])
def test_parquet_comes_back_with_its_schema(batch_rows, monkeypatch):
    monkeypatch.setattr(parquet, "BATCH_ROWS", batch_rows)
    monkeypatch.setattr(parquet, "ROW_GROUP_BYTES", 1)
    before = unpacked(packed(TABLE))
    after = unpacked(written(opened(packed(TABLE), "a.parquet"), "parquet"))
    assert after.select(before.column_names).schema.equals(before.schema, check_metadata=True)
    assert after.select(before.column_names).to_pydict() == before.to_pydict()
    assert after["detected_language"].to_pylist() == ["de", "en", "fr", "und"]
    assert after["confidence"].type == pa.float64()


@pytest.mark.parametrize("kept", [[], [0, 2]])
def test_some_of_the_rows_keep_the_schema_too(kept):
    source, stream = opened(packed(TABLE), "a.parquet", column="doc.body"), io.BytesIO()
    records = list(source)
    with table_writer(stream, "parquet", source, {}, filtered=True) as write:
        for index in kept:
            write(records[index], ())
    result = unpacked(stream.getvalue())
    assert result.schema.types == unpacked(packed(TABLE)).schema.types
    assert result.to_pylist() == [TABLE.to_pylist()[index] for index in kept]


def test_a_folder_of_parts_keeps_their_schema():
    parts = [
        (f"{n}.parquet", io.BytesIO(data))
        for n, data in enumerate([packed(TABLE), b"", packed(TABLE)])
    ]
    result = unpacked(written(open_documents(parts), "parquet"))
    assert result["file"].to_pylist() == ["0.parquet"] * 4 + ["2.parquet"] * 4
    assert result["when"].type == TABLE["when"].type


def test_parquet_converts_to_and_from_other_formats():
    row = json_rows(written(opened(packed(TABLE), "a.parquet"), "jsonl"))[0]
    assert (row["doc"]["body"], row["id"], row["tags"]) == (TEXTS[0], 1, ["a"])
    assert texts(written(opened(SURVEY_CSV, "a.csv"), "parquet"), "a.parquet") == TEXTS
    with pytest.raises(FileError, match="line 5 has more fields"):
        written(opened(SURVEY_CSV + "4,too,many,cells\n", "a.csv"), "parquet")


def test_a_value_that_only_parquet_can_hold_is_kept_or_refused():
    data = packed(pa.table({"text": ["hello"], "day": pa.array([10**8], pa.date32())}))
    assert unpacked(written(opened(data, "a.parquet"), "parquet"))["day"][0].value == 10**8
    with pytest.raises(FileError, match="save as Parquet"):
        written(opened(data, "a.parquet"), "csv")


def test_a_column_that_is_not_text_is_refused():
    with pytest.raises(FileError, match='"id" holds int16, not text'):
        opened(packed(TABLE), "a.parquet", column="id")


def test_without_pyarrow_the_message_says_what_to_install(monkeypatch):
    data = packed(TABLE)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(FileError, match="pip install pyarrow"):
        opened(data, "a.parquet")
    with pytest.raises(FileError, match="pip install pyarrow"):
        written(opened(SURVEY_CSV, "a.csv"), "parquet")


def test_gold_labels_may_follow_a_column_of_numbers(tmp_path):
    lists = {"idx": [1], "words": [["yo", "quiero", "tea"]], "lid": [["es", "es", "en"]]}
    pq.write_table(pa.table(lists), path := tmp_path / "words.parquet")
    assert read_gold(path).sentences[0].labels == ("es", "es", "en")
    assert pylid.stats(path).total.cmi == pytest.approx(100 / 3)
    pq.write_table(pa.table({"idx": [1], "text": ["bis bald"], "label": ["de"]}), path)
    assert read_gold(path).sentences[0].tokens == ("bis bald",)
