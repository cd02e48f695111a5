"""Rows to records, and the choice of the column that holds the text."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pylid.errors import Hint
from pylid.files.headers import LETTER, TEXT_NAME, commonest, find_start, is_column_name
from pylid.files.source import ReadOptions, Record, Source, choose, find_name, peek

_CODE = re.compile(r"(?=[!-~]*[\d@/_])[!-~]+")  # an id, a date, an address or a link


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
    body = [row.cells for row in head[first:] if used_width(row.cells)]
    names = written[start] if has_header else []
    limit = len(names) or commonest(map(len, body))
    # A cell to the right of a sheet's table is a remark. In CSV it means that cells have shifted.
    most = None if source.kind == "xlsx" else limit
    widths = [used_width(names), *map(used_width, body)]
    width = max(1, *(width for width in widths if most is None or width <= most))

    if has_header:
        source.columns = (names + [""] * width)[:width]
    else:
        source.columns = [f"column_{number}" for number in range(1, width + 1)]
    if start:
        source.note(f"the table starts on line {head[start].line}; the title above is left out")
    if options.header is None and (options.column or "1").isdecimal():
        if not has_header:
            source.note("the first row is taken as data", Hint("header", True, "if it is a header"))
        elif not any(map(is_column_name, names)):
            source.note(
                "the first row is taken as a header", Hint("header", False, "if it is data")
            )
    source.complete = not start
    pick_column(source, body, options)
    source.records = _records(source, itertools.islice(rows, first, None), most)


def _records(source: Source, rows: Iterable[Row], most: int | None) -> Iterator[Record]:
    column, width = source.column or 0, len(source.columns)
    for line, cells, problem in rows:
        used = used_width(cells)
        if not used:
            continue
        if len(cells) != width:
            if most is not None and (used > most or len(cells) <= column):
                problem = problem or f"has the wrong number of cells: {len(cells)}, not {most}"
            cells = (cells + [None] * width)[: max(width, used)]
        yield Record(as_text(cells[column]), line, cells, problem)


def as_text(cell: object) -> str:
    return "" if cell is None else str(cell)


def used_width(cells: Sequence[object]) -> int:
    """The number of cells up to the last that is not blank."""
    width = len(cells)
    while width and not as_text(cells[width - 1]).strip():
        width -= 1
    return width


def pick_column(source: Source, body: Sequence[Sequence[object]], options: ReadOptions) -> None:
    if options.column is not None:
        source.column = choose(source, "column", source.columns, options.column)
        return
    source.column = _obvious_column(source.columns, body)
    if source.column is not None:
        name = source.columns[source.column]
        source.note(
            f'the text is in column {source.column + 1}, "{name}"',
            Hint("column", when="for another"),
        )


def _obvious_column(names: Sequence[str], body: Sequence[Sequence[object]]) -> int | None:
    """The column called "text", or else the one with by far the most writing in it."""
    if len(names) == 1:
        return 0
    if (exact := find_name(names, "text")) is not None:
        return exact
    weights = []
    for index, name in enumerate(names):
        # Each distinct value counts once, so that a column of categories weighs little.
        values = {cell for row in body for cell in row[index : index + 1] if isinstance(cell, str)}
        prose = (value for value in values if not _CODE.fullmatch(value.strip()))
        letters = sum(len(LETTER.findall(value)) for value in prose)
        weights.append((letters + 1) * 4 if TEXT_NAME.fullmatch(name) else letters)
    second, first = sorted(weights)[-2:]
    return weights.index(first) if first > 2 * second else None
