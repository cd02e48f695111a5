"""One sheet of an Excel workbook, read through openpyxl."""

from __future__ import annotations

import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import IO, Any, NamedTuple, cast
from xml.etree import ElementTree

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS

from pylid.errors import Hint
from pylid.files.archives import check_members
from pylid.files.column_names import find_name
from pylid.files.headers import MAX_TITLE_ROWS
from pylid.files.source import ReadOptions, Shown, Source, choose
from pylid.files.tables import Row, as_text, read_table, used_width
from pylid.files.xlsx.number_formats import shown

_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


class Sheet(NamedTuple):
    """Where a source's rows are in its workbook."""

    archive: zipfile.ZipFile
    path: str


class _Reader(ExcelReader):
    """Leaves escapes and dates as they are stored.

    openpyxl would make `_x005F_x0041_` an escaped "A", and 20240305 in a date cell an error.
    """

    package: Any
    wb: Any

    def read_strings(self) -> None:
        node: Any
        if part := self.package.find(SHARED_STRINGS):
            for _, node in ElementTree.iterparse(self.archive.open(part.PartName[1:])):
                if node.tag.endswith("}si"):
                    self.shared_strings.append(cast("Any", Text.from_tree(node)).content)
                    node.clear()

    def read_worksheets(self) -> None:
        self.wb._date_formats = set()
        super().read_worksheets()


class _Workbook:
    def __init__(self, source: Source, archive: zipfile.ZipFile) -> None:
        self._source = source
        with source.reporting_damage():
            self._stream = _transitional(archive)
            self.sheets = self._load(saved_results=False)
            self._heights = [sheet.max_row for sheet in self.sheets]
        self.share_read: float | None = None

    def _load(self, saved_results: bool) -> list[Any]:
        reader = _Reader(self._stream, read_only=True, data_only=saved_results, keep_links=False)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            reader.read()
        self._source.resources.callback(reader.wb.close)
        return list(reader.wb.worksheets)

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
        with self._source.reporting_damage():
            for number, cells in _numbered_rows(self.sheets[index]):
                if any(cell.data_type == "f" for cell in cells):
                    saved = next(row for at, row in results if at == number)
                    cells = [s if _has_result(s) else c for s, c in zip(saved, cells, strict=True)]
                values = list(map(_value, cells))
                self.share_read = number / height if number <= (height or 0) else None
                yield Row(number, values[: used_width(values)])


def _transitional(archive: zipfile.ZipFile) -> IO[bytes]:
    """The workbook's bytes. A Strict Open XML one gets the namespaces that openpyxl knows."""
    if not _STRICT_NAMESPACE.search(archive.read("xl/workbook.xml")):
        return cast("IO[bytes]", archive.fp)
    stream, usual = io.BytesIO(), rb"http://schemas.openxmlformats.org/\1/2006/"
    with zipfile.ZipFile(stream, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, _STRICT_NAMESPACE.sub(usual, archive.read(name)))
    return stream


def read_xlsx(source: Source, archive: zipfile.ZipFile, options: ReadOptions) -> None:
    check_members(source, archive.infolist())
    book = _Workbook(source, archive)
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
            f'only the sheet "{source.sheets[index]}" is read', Hint("sheet", when="for another")
        )
    source.sheet = source.sheets[index]
    source.progress = lambda: book.share_read
    source.original = Sheet(archive, book.sheets[index]._worksheet_path)
    read_table(source, book.rows(index), options)


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, Sequence[Any]]]:
    sheet.reset_dimensions()  # many programs declare a sheet smaller than it is
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with warnings.catch_warnings(action="ignore"):  # about validation rules and the like
            block = list(itertools.islice(rows, 100))
        if not block:
            return
        yield from block


def _has_result(cell: Any) -> bool:
    return cell.value is not None or cell.data_type == "str"  # the type of a result that is ""


def _value(cell: Any) -> object:
    value = getattr(cell.value, "text", cell.value)  # an array formula is an object
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n")
    if isinstance(value, bool):
        return Shown(value, str(value).upper())
    if isinstance(value, int | float) and (format_id := cell.style_array.numFmtId):
        return shown(value, cell.number_format, format_id, cell.parent.parent.epoch)
    return value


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
