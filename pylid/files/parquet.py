"""Parquet, in and out through pyarrow, a batch of rows at a time."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from pylid.errors import FileError
from pylid.files.source import HEAD_SIZE, ReadOptions, Record, Source, Write
from pylid.files.tables import as_text
from pylid.files.text_column import pick_column

BATCH_ROWS = 2_000
ROW_GROUP_BYTES = 16_000_000  # held before writing; a job may write many files at once
_BUFFER_BYTES = 1 << 20  # or a whole row group would be read at once

_TYPES = {str: pa.string(), float: pa.float64(), int: pa.int64(), bool: pa.bool_()}


class _Batch:
    def __init__(self, arrow: Any) -> None:
        self.arrow = arrow

    @cached_property
    def rows(self) -> list[tuple[object, ...]]:
        try:
            return list(zip(*map(_values, self.arrow.columns), strict=True))
        except (ValueError, OverflowError) as error:  # such as a date past the year 9999
            raise FileError(f"a value cannot be converted ({error}); save as Parquet") from error


class _Cells(Sequence[Any]):
    """A row that stays in Arrow's form until a writer of another format asks for it."""

    def __init__(self, batch: _Batch, position: int) -> None:
        self.batch, self.position = batch, position

    def __len__(self) -> int:
        return int(self.batch.arrow.num_columns)

    def __getitem__(self, index: Any) -> Any:
        return self.batch.rows[self.position][index]


def read_parquet(source: Source, stream: IO[bytes], options: ReadOptions) -> None:
    with source.reporting_damage():
        file = pq.ParquetFile(stream, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        source.schema = file.schema_arrow
        head = _leaves(next(file.iter_batches(HEAD_SIZE), source.schema.empty_table()))
        source.columns = head.column_names
        texts = [_texts(c) if _holds(c.type) == "string" else [None] * len(c) for c in head.columns]
    pick_column(source, list(zip(*texts, strict=True)), options)
    if source.column is None or options.cells_only:
        source.records = _records(source, file, None)
        return
    leaf, name, kind = source.column, source.columns[source.column], head[source.column].type
    if _holds(kind) not in ("string", "binary", "null"):
        raise source.error(f'the column "{name}" holds {kind}, not text')
    source.columns = source.schema.names
    widths = (
        _leaves(source.schema.empty_table().select([n])).num_columns for n in itertools.count()
    )
    source.column = next(n for n, end in enumerate(itertools.accumulate(widths)) if end > leaf)
    source.records = _records(source, file, leaf)


def _leaves(rows: Any) -> Any:
    """The rows as a table with a column for each nested field, such as "doc.body"."""
    table = pa.table(rows)
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table


def _holds(kind: Any) -> str:
    """A type's name, whichever way its values are laid out."""
    if pa.types.is_dictionary(kind):
        return _holds(kind.value_type)
    return str(kind).removeprefix("large_").removesuffix("_view")


def _texts(column: Any) -> list[str]:
    """Old writers, such as Impala and Hive, store text as bare bytes."""
    values = column.to_pylist()
    return [v.decode(errors="replace") if isinstance(v, bytes) else v or "" for v in values]


def _values(column: Any) -> list[object]:
    if getattr(column.type, "unit", None) == "ns":  # finer than Python's times
        column = column.cast(pa.string())
    return list(column.to_pylist())


def _records(source: Source, file: Any, leaf: int | None) -> Iterator[Record]:
    line, count = 0, file.metadata.num_rows
    source.progress = lambda: line / (count or 1)
    with source.reporting_damage():
        for arrow in file.iter_batches(BATCH_ROWS, use_threads=False):
            batch = _Batch(arrow if leaf is not None else _leaves(arrow))
            texts = [""] * len(arrow) if leaf is None else _texts(_leaves(arrow)[leaf])
            for position, text in enumerate(texts):
                line += 1
                cells = _Cells(batch, position)
                yield Record(text, line, cells, original=cells)


@contextmanager
def parquet_writer(stream: IO[bytes], source: Source, added: Mapping[str, type]) -> Iterator[Write]:
    """Keeps the schema that a source has. The cells of any other are written as strings."""
    names = source.keys(len(source.columns))
    own = source.schema or pa.schema([(name, pa.string()) for name in names])
    fields = [*own, *(pa.field(name, _TYPES[kind]) for name, kind in added.items())]
    if source.schema and source.is_collection:
        fields.insert(0, pa.field(names[0], pa.string()))
    schema = pa.schema(fields, own.metadata)
    rows: list[tuple[Record, Sequence[object]]] = []
    group: list[Any] = []

    def convert() -> None:
        records, values = zip(*rows, strict=True)
        columns = [*_own_columns(source, records), *zip(*values, strict=True)]
        group.append(pa.Table.from_arrays(columns, schema=schema))
        rows.clear()

    def write(record: Record, values: Sequence[object]) -> None:
        if source.schema and record.original is None:  # an unreadable file has no row to keep
            return
        if rows and (len(rows) == BATCH_ROWS or _batch_of(record) is not _batch_of(rows[0][0])):
            convert()
            if sum(table.nbytes for table in group) > ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group.clear()
        rows.append((record, values))

    with pq.ParquetWriter(stream, schema) as writer:
        yield write
        if rows:
            convert()
            writer.write_table(pa.concat_tables(group))


def alone(records: Sequence[Record]) -> list[Record]:
    """The same records, in a batch that holds no others' rows, which makes them small to store."""
    kept = []
    for batch, group in itertools.groupby(records, _batch_of):
        rows: list[Any] = list(group)
        if batch:
            own = _Batch(batch.arrow.take([row.original.position for row in rows]))
            cells = [_Cells(own, position) for position in range(len(rows))]
            rows = [
                replace(row, cells=one if row.cells is row.original else row.cells, original=one)
                for row, one in zip(rows, cells, strict=True)
            ]
        kept += rows
    return kept


def _batch_of(record: Record) -> _Batch | None:
    return record.original.batch if isinstance(record.original, _Cells) else None


def _own_columns(source: Source, records: Sequence[Any]) -> Iterable[Any]:
    if source.schema:
        positions = [record.original.position for record in records]
        files = [[record.file for record in records]] if source.is_collection else []
        return [*files, *records[0].original.batch.arrow.take(positions).columns]
    for record in records:
        if len(record.cells) > len(source.columns):
            raise source.error(
                f"line {record.line} has more fields than the lines before it, "
                "which Parquet cannot hold; save as CSV or JSON Lines"
            )
    return zip(*(map(_string, record.cells) for record in records), strict=True)


def _string(cell: object) -> str | None:
    return None if cell is None else as_text(cell).encode(errors="backslashreplace").decode()
