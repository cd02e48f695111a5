"""Results as a new workbook of one sheet."""

from __future__ import annotations

import datetime
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell

from pylid.errors import FileError
from pylid.files.source import Shown, Source, Write
from pylid.files.tables import as_text

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767

# Only what reads back the same: not 007, 1.50, +49 or more digits than Excel keeps.
_PLAIN_NUMBER = re.compile(r"0|-?(?=[\d.]{1,15}$)(?:[1-9]\d*|(?:0|[1-9]\d*)\.\d*[1-9])", re.ASCII)
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SHEET_VALUES = bool | datetime.date | datetime.time | datetime.timedelta


@contextmanager
def sheet_writer(stream: IO[bytes], source: Source, added: Sequence[str]) -> Iterator[Write]:
    """Writes strings as text, never as formulas."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    sheet.freeze_panes = "A2"
    numbers = itertools.count(1)

    def append(row: Sequence[object], untyped: bool) -> None:
        number = next(numbers)
        check_size(number, len(row))
        sheet.append([_cell(sheet, value, number, untyped) for value in row])

    try:
        for heading in source.headings(added):
            append(heading, untyped=False)
        yield lambda record, values: append(source.row(record, values), source.kind == "csv")
    except BaseException:
        sheet.close()
        raise
    packed = io.BytesIO()  # openpyxl does not tidy up after a stream that fails
    book.save(packed)
    stream.write(packed.getbuffer())


def check_size(rows: int, columns: int) -> None:
    for count, most, what in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if count > most:
            raise FileError(f"an .xlsx sheet holds {most:,} {what} at most; save as CSV")


def cell_text(text: str, row: int) -> str:
    """The text with Excel's escapes for what XML cannot hold."""
    text = _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(text) > MAX_CELL_LENGTH:
        raise FileError(
            f"row {row} has a cell of more than {MAX_CELL_LENGTH:,} characters, "
            "which .xlsx cannot hold; save as CSV or JSON Lines"
        )
    return text


def _cell(sheet: Any, value: object, row: int, untyped: bool) -> object:
    if isinstance(value, Shown) and not isinstance(value.value, str):
        cell = WriteOnlyCell(sheet, value.value)
        cell.number_format = value.format or cell.number_format
        return cell
    if isinstance(value, _SHEET_VALUES) and not getattr(value, "tzinfo", None):
        return value
    text = as_text(value)
    if (untyped or isinstance(value, int | float)) and _PLAIN_NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    if isinstance(value, float) and abs(value) < float("inf"):
        return value
    text = cell_text(text, row)
    if not text.startswith(("=", "#")):
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell
