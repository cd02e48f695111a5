"""One sheet of an Excel workbook, read and written through openpyxl."""

from __future__ import annotations

import datetime
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import IO, Any, cast

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from pylid.errors import FileError, Hint
from pylid.files.archives import check_members, reporting_damage
from pylid.files.headers import MAX_TITLE_ROWS
from pylid.files.source import ReadOptions, Source, Write, choose, find_name
from pylid.files.tables import Row, as_text, read_table, used_width
from pylid.text.escaping import to_json

MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767

# Only what reads back the same: not 007, 1.50, +49 or more digits than Excel keeps.
_PLAIN_NUMBER = re.compile(r"0|-?(?=[\d.]{1,15}$)(?:[1-9]\d*|(?:0|[1-9]\d*)\.\d*[1-9])", re.ASCII)
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _Workbook:
    def __init__(self, source: Source, stream: IO[bytes]) -> None:
        self._source, self._stream = source, stream
        with reporting_damage(source):
            self.sheets = self._load(saved_results=False)
            self._heights = [sheet.max_row for sheet in self.sheets]
        self.share_read: float | None = None

    def _load(self, saved_results: bool) -> list[Any]:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(
                self._stream, read_only=True, data_only=saved_results, keep_links=False
            )
        self._source.resources.callback(book.close)
        return list(book.worksheets)

    @cached_property
    def _with_results(self) -> list[Any]:
        return self._load(saved_results=True)

    def _result_rows(self, index: int) -> Iterator[tuple[int, Sequence[Any]]]:
        yield from _numbered_rows(self._with_results[index])

    def rows(self, index: int) -> Iterator[Row]:
        """A formula gives its saved result or, if it has none, itself.

        openpyxl reads only one or the other, so the first formula starts a second reading.
        """
        results, height = self._result_rows(index), self._heights[index]
        with reporting_damage(self._source):
            for number, cells in _numbered_rows(self.sheets[index]):
                values = [_value(cell) for cell in cells]
                if any(cell.data_type == "f" for cell in cells):
                    saved = next(row for at, row in results if at == number)
                    values = list(map(_value, saved, values))
                self.share_read = number / height if number <= (height or 0) else None
                yield Row(number, values[: used_width(values)])


def read_xlsx(source: Source, archive: zipfile.ZipFile, options: ReadOptions) -> None:
    check_members(source, archive.infolist())
    book = _Workbook(source, cast("IO[bytes]", archive.fp))
    source.sheets = [sheet.title for sheet in book.sheets]
    if not book.sheets:
        raise source.error("has no sheet of cells")
    index = 0
    if options.sheet is not None:
        index = choose(source, "sheet", source.sheets, options.sheet)
    elif len(book.sheets) > 1:
        visible = [at for at, sheet in enumerate(book.sheets) if sheet.sheet_state == "visible"]
        index = _main_sheet({at: book.rows(at) for at in visible or [0]}, options.column)
        source.note(
            f'read only the sheet "{source.sheets[index]}"', Hint("sheet", when="for another")
        )
    source.sheet = source.sheets[index]
    source.progress = lambda: book.share_read
    read_table(source, book.rows(index), options)
    source.complete = False  # formatting, formulas and other sheets are not carried over


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    sheet.reset_dimensions()  # many programs declare a sheet smaller than it is
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with warnings.catch_warnings(action="ignore"):  # about validation rules and the like
            block = list(itertools.islice(rows, 100))
        if not block:
            return
        yield from block


def _value(cell: Any, otherwise: object = None) -> object:
    value = getattr(cell.value, "text", cell.value)  # an array formula is an object
    if value is None:
        return otherwise
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value if "h" in cell.number_format.lower() else value.date()
    return unescape(value).replace("\r\n", "\n") if isinstance(value, str) else value


def _main_sheet(sheets: dict[int, Iterator[Row]], column: str | None) -> int:
    """The first sheet that has the wanted column and is more than a cover or a few notes."""
    heads = {
        index: [
            [as_text(cell) for cell in row.cells] for row in itertools.islice(rows, MAX_TITLE_ROWS)
        ]
        for index, rows in sheets.items()
    }
    if column and not column.isdecimal():
        heads = {
            index: head
            for index, head in heads.items()
            if any(find_name(cells, column) is not None for cells in head)
        } or heads
    sizes = {
        index: sum(min(sum(map(bool, cells)), 3) for cells in head) for index, head in heads.items()
    }
    return next(index for index, size in sizes.items() if 3 * size >= max(sizes.values()))


@contextmanager
def sheet_writer(stream: IO[bytes], source: Source, added: Sequence[str]) -> Iterator[Write]:
    """Writes strings as text, never as formulas."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    sheet.freeze_panes = "A2"
    numbers = itertools.count(1)

    def append(row: Sequence[object], untyped: bool) -> None:
        number = next(numbers)
        if number > MAX_ROWS:
            raise FileError(f"an .xlsx sheet holds {MAX_ROWS:,} rows at most; save as CSV")
        sheet.append([_cell(sheet, value, number, untyped) for value in row])

    try:
        append([*source.columns, *added], untyped=False)
        yield lambda record, values: append(source.row(record, values), source.kind == "csv")
    except BaseException:
        sheet.close()
        raise
    packed = io.BytesIO()  # openpyxl does not tidy up after a stream that fails
    book.save(packed)
    stream.write(packed.getbuffer())


def _cell(sheet: Any, value: object, row: int, untyped: bool) -> object:
    if isinstance(value, dict | list) or (isinstance(value, int) and abs(value) >= 10**15):
        value = to_json(value)
    if not isinstance(value, str):
        return value
    if untyped and _PLAIN_NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    value = _NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
    if len(value) > MAX_CELL_LENGTH:
        raise FileError(
            f"row {row} has a cell of more than {MAX_CELL_LENGTH:,} characters, "
            "which .xlsx cannot hold; save as CSV or JSON Lines"
        )
    if not value.startswith(("=", "#")):
        return value or None
    cell = WriteOnlyCell(sheet, value)
    cell.data_type, cell.quotePrefix = "s", True
    return cell
