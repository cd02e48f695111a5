"""Records with added values, to a table or to JSON Lines, one record at a time."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import IO

from pylid.files.column_names import unused_name
from pylid.files.extras import require_pyarrow
from pylid.files.json_text import json_text
from pylid.files.source import Record, Source, Write
from pylid.files.tables import as_text
from pylid.text.escaping import defused, without_controls

TABLE_FORMATS = ("tsv", "csv", "xlsx", "parquet")


def table_writer(
    stream: IO[bytes],
    format: str,
    source: Source,
    added: Mapping[str, type],
    *,
    bom: bool = True,
    escape_controls: bool = False,
    filtered: bool = False,
) -> AbstractContextManager[Write]:
    """Gives `write(record, values)`, where `values` go under the `added` columns.

    Excel needs the byte-order mark, `bom`, to read a CSV file as UTF-8. `escape_controls` is for
    CSV and TSV that may end up in a terminal. `filtered` says that some records will be left out.
    """
    added = {unused_name(name, source.columns, "detected_"): kind for name, kind in added.items()}
    if format == "parquet":
        require_pyarrow(source.name)
        from pylid.files.parquet import parquet_writer

        return parquet_writer(stream, source, added)
    if format == "xlsx":
        from pylid.files.xlsx.extending import workbook_writer
        from pylid.files.xlsx.reading import Sheet
        from pylid.files.xlsx.writing import sheet_writer

        if source.kind == "xlsx" and isinstance(source.original, Sheet) and not filtered:
            return workbook_writer(stream, source, source.original, [*added])
        return sheet_writer(stream, source, [*added])
    separator = "\t" if format == "tsv" else source.separator.replace("\t", ",")
    if bom and format == "csv":
        stream.write("\ufeff".encode())
    return _delimited_writer(stream, source, [*added], separator, escape_controls)


@contextmanager
def _delimited_writer(
    stream: IO[bytes], source: Source, added: Sequence[str], separator: str, escape_controls: bool
) -> Iterator[Write]:
    # `writerow` returns what `write` does. The default line end makes it quote a lone \r too.
    writer = csv.writer(SimpleNamespace(write=str), delimiter=separator)

    def write_row(row: Sequence[object]) -> None:
        line = writer.writerow([defused(as_text(cell)) for cell in row])[:-2] + "\n"
        line = without_controls(line) if escape_controls else line
        stream.write(line.encode("utf-8", "backslashreplace"))

    def write(record: Record, values: Sequence[object]) -> None:
        if source.decimal_comma:
            values = [str(v).replace(".", ",") if isinstance(v, float) else v for v in values]
        write_row(source.row(record, values))

    for heading in source.headings(added):
        write_row(heading)
    yield write


def fields_of(source: Source, record: Record) -> dict[str, object]:
    """A record's cells by name."""
    named = record.fields
    if named is None:
        return dict(zip(source.keys(len(record.cells)), record.cells, strict=False))
    return {unused_name("file", named, "source_"): record.file, **named} if record.file else named


def json_line(
    source: Source, record: Record, result: Mapping[str, object], filtered: bool = False
) -> str:
    """The record's own fields, then the result. A field whose name the result needs is renamed.

    `text` is added too, except to JSON that is only being `filtered` or has its text nested.
    """
    fields = fields_of(source, record)
    text_key = source.columns[source.column or 0]
    has_text = source.kind == "jsonl" and (filtered or text_key not in fields)
    if not has_text and ("text" not in fields or as_text(fields["text"]) != record.text):
        result = {"text": record.text, **result}
    kept = {
        unused_name(key, fields, "original_") if key in result else key: value
        for key, value in fields.items()
    }
    return json_text({**kept, **result}) + "\n"
