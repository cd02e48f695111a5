"""Results as the workbook that they came from, with columns added to one sheet.

Saving through openpyxl would drop charts, pictures and every formula's saved result. So the sheet's
XML is streamed through with cells put in, and the rest of the package is copied as it is.
"""

from __future__ import annotations

import io
import shutil
import xml.sax
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any
from xml.dom import minidom
from xml.etree import ElementTree
from xml.sax.saxutils import XMLGenerator, escape

from openpyxl.packaging.relationship import get_dependents
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import XLSX

from pylid.files.source import Source, Write
from pylid.files.xlsx.reading import Sheet
from pylid.files.xlsx.writing import cell_text, check_size


@contextmanager
def workbook_writer(
    stream: IO[bytes], source: Source, sheet: Sheet, added: Sequence[str]
) -> Iterator[Write]:
    with source.reporting_damage():
        first = _first_free_column(sheet, source.header_line)
    columns = range(first, first + len(added))
    check_size(0, columns[-1])
    rows: dict[int, Sequence[object]] = {source.header_line: added} if source.header_line else {}
    yield lambda record, values: rows.update({record.line: values})

    packed, archive = io.BytesIO(), sheet.archive
    with source.reporting_damage(), zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as copy:
        edited = dict(_widened_tables(sheet, source.header_line, columns, added))
        edited |= _without_macros(source, archive)
        for name in dict.fromkeys(archive.namelist()):
            if _is_macro(name):
                continue
            with archive.open(name) as old, copy.open(name, "w") as new:
                if name == sheet.path:
                    with io.TextIOWrapper(new, "utf-8", newline="") as text:
                        xml.sax.parse(old, _CellAdder(text, source, columns, rows))
                elif name in edited:
                    new.write(edited[name].toxml("utf-8"))
                else:
                    shutil.copyfileobj(old, new)
    stream.write(packed.getbuffer())


def _column(cell: Mapping[str, str], previous: int) -> int:
    return coordinate_to_tuple(cell["r"])[1] if "r" in cell else previous + 1


def _first_free_column(sheet: Sheet, header_line: int) -> int:
    """The column after the last that holds a value or a formula, or is merged below any title."""
    last = column = 0
    with sheet.archive.open(sheet.path) as stream:
        for _, element in ElementTree.iterparse(stream):
            name = element.tag.rpartition("}")[2]
            if name == "c":
                column = _column(element.attrib, column)
                last = max(last, column) if len(element) else last
            elif name == "row":
                column = 0
                element.clear()
            elif (
                name == "mergeCell"
                and (merged := CellRange(element.attrib["ref"])).max_row >= header_line
            ):
                last = max(last, merged.max_col)
    return last + 1


def _widened(reference: str, header_line: int, columns: range) -> str:
    """A table's or filter's range takes in the columns beside it, so that sorting moves them."""
    area = CellRange(reference)
    if (area.min_row, area.max_col) == (header_line, columns[0] - 1):
        area.expand(right=len(columns))
    return area.coord


def _hides(span: Mapping[str, str], column: int) -> bool:
    return span.get("hidden") in ("1", "true") and int(span["min"]) <= column <= int(span["max"])


class _CellAdder(XMLGenerator):
    """Writes a sheet's XML back as it comes, with `rows` of values put in `columns`."""

    def __init__(
        self, out: Any, source: Source, columns: range, rows: Mapping[int, Sequence[object]]
    ) -> None:
        super().__init__(out, "utf-8", short_empty_elements=True)
        self._source, self._columns, self._rows = source, columns, rows
        self._line = self._column = 0
        self._pending: Sequence[object] = ()  # this row's values, until they are written
        self._style = "0"  # of the cell to their left
        self._replaced = False  # inside a cell that has a style but no value, and makes way

    def startElement(self, name: str, attrs: Any) -> None:
        tag, attributes = name.rpartition(":")[2], dict(attrs)
        if tag == "row":
            self._line = int(float(attributes.get("r", self._line + 1)))
            self._column, self._pending = 0, self._rows.get(self._line, ())
            attributes.pop("spans", None)
        elif tag == "c":
            self._column = _column(attributes, self._column)
            if self._column < self._columns[0]:
                self._style = attributes.get("s", "0")
            else:
                attributes["r"] = f"{get_column_letter(self._column)}{self._line}"
                self._add_cells(name.removesuffix(tag))
                self._replaced = self._column in self._columns and self._line in self._rows
        elif tag == "dimension":
            area = CellRange(attributes["ref"])
            area.max_col = max(area.max_col, self._columns[-1])
            area.max_row = max(area.max_row, *self._rows, 1)
            attributes["ref"] = area.coord
        elif tag == "autoFilter" and "ref" in attributes:
            attributes["ref"] = _widened(attributes["ref"], self._source.header_line, self._columns)
        elif tag == "col" and _hides(attributes, self._columns[0]):
            self._source.note("the results are in hidden columns, to the right of the table")
        if not self._replaced:
            self._start(name, attributes)

    def endElement(self, name: str) -> None:
        if self._replaced:
            self._replaced = False
            return
        if name.rpartition(":")[2] == "row":
            self._add_cells(name.removesuffix("row"))
        super().endElement(name)

    def characters(self, content: str) -> None:
        self.ignorableWhitespace(escape(content, {"\r": "&#13;"}))  # a bare one is read as \n

    def _start(self, name: str, attributes: Any) -> None:
        super().startElement(name, attributes)

    def _add_cells(self, prefix: str) -> None:
        values, self._pending = self._pending, ()
        for column, value in zip(self._columns, values, strict=False):
            if value in (None, ""):
                continue
            attributes = {"r": f"{get_column_letter(column)}{self._line}"}
            if self._line == self._source.header_line:
                attributes["s"] = self._style
            elements: dict[str, dict[str, str]] = {"c": attributes, "v": {}}
            if isinstance(value, str):  # inline text, which never runs as a formula
                elements = {"c": attributes | {"t": "inlineStr"}, "is": {}, "t": {}}
            for tag, its_attributes in elements.items():
                self._start(prefix + tag, its_attributes)
            self.characters(cell_text(str(value), self._line))
            for tag in reversed(elements):
                super().endElement(prefix + tag)


def _widened_tables(
    sheet: Sheet, header_line: int, columns: range, names: Sequence[str]
) -> Iterator[tuple[str, minidom.Document]]:
    """The Excel table that the rows are in, if any, as Microsoft Forms makes."""
    links = "/_rels/".join(sheet.path.rsplit("/", 1)) + ".rels"
    for link in get_dependents(sheet.archive, links) if links in sheet.archive.namelist() else ():
        if not link.Type.endswith("/table"):
            continue
        document = minidom.parseString(sheet.archive.read(link.target))
        [table], [fields] = _elements(document, "table"), _elements(document, "tableColumns")
        reference = _widened(table.getAttribute("ref"), header_line, columns)
        is_plain = table.getAttribute("tableType") in ("", "worksheet")  # not filled by a query
        has_header = table.getAttribute("headerRowCount") != "0"
        if reference == table.getAttribute("ref") or not is_plain or not has_header:
            continue
        for part in (table, *_elements(document, "autoFilter")):
            part.setAttribute("ref", _widened(part.getAttribute("ref"), header_line, columns))
        old = _elements(document, "tableColumn")
        for number, name in enumerate(names, 1 + max(int(f.getAttribute("id")) for f in old)):
            field = fields.appendChild(document.createElement(old[0].tagName))
            field.setAttribute("id", str(number))
            field.setAttribute("name", name)
        fields.setAttribute("count", str(len(old) + len(names)))
        yield link.target, document


def _is_macro(path: str) -> bool:
    return "vbaProject" in path


def _without_macros(source: Source, archive: zipfile.ZipFile) -> dict[str, minidom.Document]:
    """The package's indexes, for a plain workbook: Excel opens no .xlsx that claims macros."""
    if any(map(_is_macro, archive.namelist())):
        source.note("its macros are left out, since an .xlsx file cannot hold them")
    indexes = {}
    for name in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
        document = minidom.parseString(archive.read(name))
        for entry in _elements(document, "*")[1:]:
            kind = entry.getAttribute("ContentType")
            if _is_macro(entry.toxml()):
                _elements(document, "*")[0].removeChild(entry)
            elif kind.endswith(".main+xml") and kind != XLSX:
                entry.setAttribute("ContentType", XLSX)
            else:
                continue
            indexes[name] = document
    return indexes


def _elements(document: minidom.Document, tag: str) -> list[minidom.Element]:
    return document.getElementsByTagNameNS("*", tag)
