"""Rows to records, and the choice of the column that holds the text."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pylid.errors import Hint
from pylid.files.headers import commonest, count_subheaders, find_start, is_column_name
from pylid.files.json_text import json_text
from pylid.files.source import ReadOptions, Record, Source, peek
from pylid.files.text_column import pick_column

# Not 1,234 or 1.234, which may be thousands, nor a date.
_DECIMAL = re.compile(r"\W*(?:\d[\d\s]*|\d{1,3}(?:[.,]\d{3})+)([.,])(?:\d\d?|\d{4,})\s?\D{0,3}")


class Row(NamedTuple):
    line: int
    cells: list[object]
    problem: str | None = None


def read_table(source: Source, rows: Iterable[Row], options: ReadOptions) -> None:
    head, rows = peek(itertools.dropwhile(lambda row: not used_width(row.cells), rows))
    if not head:
        source.columns, source.column = ["text"], 0
        return
    written = [[as_text(cell).strip() for cell in row.cells] for row in head]
    start, has_header = find_start(written, options)
    first = start + has_header
    first += count_subheaders(written[start], written[first:]) if has_header else 0
    body = [row.cells for row in head[first:] if used_width(row.cells)]
    names = [*map(as_text, head[start].cells)] if has_header else []
    limit = len(names) or commonest(map(len, body))
    # A cell to the right of a sheet's table is a remark. In CSV it means that cells have shifted.
    most = None if source.kind == "xlsx" else limit
    widths = [used_width(names), *map(used_width, body)]
    width = max(1, *(width for width in widths if most is None or width <= most))

    if has_header:
        source.columns, source.header_line = (names + [""] * width)[:width], head[start].line
        source.subheaders = [_padded(row.cells, width) for row in head[start + 1 : first]]
    else:
        source.columns = [f"column_{number}" for number in range(1, width + 1)]
    if start:
        source.note(f"the table starts on line {head[start].line}, below a title")
    if source.subheaders:
        source.note(f"line {head[start + 1].line} is taken as part of the header")
    if options.header is None and (options.column or "1").isdecimal():
        if not has_header:
            source.note("the first row is taken as data", Hint("header", True, "if it is a header"))
        elif not any(map(is_column_name, names)):
            source.note(
                "the first row is taken as a header", Hint("header", False, "if it is data")
            )
    marks = [match[1] for row in written[first:] for match in map(_DECIMAL.fullmatch, row) if match]
    source.decimal_comma = 2 * marks.count(",") > len(marks)
    pick_column(source, body, options)
    source.records = _records(source, itertools.islice(rows, first, None), most)


def _records(source: Source, rows: Iterable[Row], most: int | None) -> Iterator[Record]:
    column, width = source.column or 0, len(source.columns)
    gap = 0  # where the blank lines just read began
    for line, cells, problem in rows:
        if width == 1:  # a blank line is an empty answer, unless only blank lines follow
            if not cells:
                gap = gap or line
                continue
            yield from (Record("", blank, [None]) for blank in range(gap or line, line))
            gap = 0
        elif not used_width(cells):
            continue
        if len(cells) != width:
            if most is not None and (used_width(cells) > most or len(cells) <= column):
                problem = problem or f"has the wrong number of cells: {len(cells)}, not {most}"
            cells = _padded(cells, width)
        yield Record(as_text(cells[column]), line, cells, problem)


def _padded(cells: list[object], width: int) -> list[object]:
    return (cells + [None] * width)[: max(width, used_width(cells))]


def as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, dict | list | bool):
        return json_text(cell)
    return "" if cell is None else str(cell)


def used_width(cells: Sequence[object]) -> int:
    """The number of cells up to the last that is not blank."""
    width = len(cells)
    while width and not as_text(cells[width - 1]).strip():
        width -= 1
    return width
