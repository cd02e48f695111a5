"""Rows to records: finding a table's header and the column that holds its text."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pylid.files.source import ReadOptions, Record, Source, choose, find_name, peek

MAX_TITLE_ROWS = 20

_TEXT_NAME = re.compile(
    r"text[eos]?|testo|tekst|message|msg|comments?|kommentar|commentaire|comentario|content|body"
    r"|sentence|review|tweet|post|response|answer|antwort|feedback|utterance|description",
    re.IGNORECASE,
)
_OTHER_NAME = re.compile(
    r"(.*[ _])?id|nr|name|date|time(stamp)?|user|author|sender|e-?mail|label|lang(uage)?|score"
    r"|rating|title|source|category|words?",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d_]")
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
    start = find_header(head, options)
    first = 0 if start is None else start + 1
    body = [row.cells for row in head[first:] if used_width(row.cells)]
    if start is None:
        names: list[str] = []
        limit = Counter(map(len, body)).most_common(1)[0][0]
    else:
        names = [as_text(cell).strip() for cell in head[start].cells]
        limit = len(names)
    # A cell to the right of a sheet's table is a remark. In CSV it means that cells have shifted.
    most = None if source.kind == "xlsx" else limit
    widths = [used_width(cells) for cells in [names, *body]]
    width = max(1, *(width for width in widths if most is None or width <= most))

    if start is None:
        source.columns = [f"column_{number}" for number in range(1, width + 1)]
    else:
        source.columns = (names + [""] * width)[:width]
    if start:
        source.note(f"the header is on line {head[start].line}; what stands above it is left out")
    elif start is None and options.header is None and options.column is None:
        source.note("the first row is taken as data; if it names the columns, give --header")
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
                problem = problem or f"has {len(cells)} cells where the table has {most}"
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


def find_header(head: Sequence[Row], options: ReadOptions) -> int | None:
    """The index of the row that names the columns, if there is one.

    It is the first row, unless a later one reads more like a header and could have a title above
    it: it is fuller than every row before it, or as full and set off by a blank row.
    """
    if options.header is False:
        return None
    rows = [[as_text(cell).strip() for cell in row.cells] for row in head]
    candidates, fullest, gap = [], 0, False
    for index, cells in enumerate(rows[:MAX_TITLE_ROWS]):
        filled = sum(map(bool, cells))
        if filled > fullest or (filled == fullest and gap):
            candidates.append(index)
            fullest = filled
        gap = not filled
    certain = bool(options.header)
    if options.column and not options.column.isdecimal():
        named = [
            index for index in candidates if find_name(rows[index], options.column) is not None
        ]
        if named:
            candidates, certain = named, True
    scores = {index: header_score(rows[index], rows[index + 1 :]) for index in candidates}
    best = max(candidates, key=lambda index: scores[index])
    if certain or scores[best] > 0:
        return best
    return 0 if scores[0] == 0 else None


def header_score(cells: Sequence[str], below: Sequence[Sequence[str]]) -> int:
    """Evidence that a row names the columns below it, less evidence that it is one of them."""
    votes = [
        _vote(cell, [row[index] for row in below if index < len(row) and row[index]])
        for index, cell in enumerate(cells)
        if cell
    ]
    # A title that names one column of a wide table is no header.
    columns = max((sum(map(bool, row)) for row in below), default=0)
    return min(sum(votes), 0) if len(votes) == 1 and columns > 2 else sum(votes)


def _vote(cell: str, values: Sequence[str]) -> int:
    if is_column_name(cell) and cell not in values:
        return 2
    if not _LETTER.search(cell) or cell in values:
        return -1
    if not values:
        return 0
    if _share(not _LETTER.search(value) for value in values) > 0.5:
        return 1
    if cell[-1] in "?:":  # a survey's question
        return 1 if _share(value[-1] in "?:" for value in values) < 0.1 else -1
    if len(cell.split()) > 3 or cell[-1] in ".!。।":
        return -1
    return int(_share(len(value) > 2 * len(cell) for value in values) > 0.5)


def _share(flags: Iterable[bool]) -> float:
    found = list(flags)
    return sum(found) / len(found)


def is_column_name(cell: str) -> bool:
    return bool(_TEXT_NAME.fullmatch(cell) or _OTHER_NAME.fullmatch(cell))


def pick_column(source: Source, body: Sequence[Sequence[object]], options: ReadOptions) -> None:
    if options.column is not None:
        source.column = choose(source, "column", source.columns, options.column)
        return
    source.column = _obvious_column(source.columns, body)
    if source.column is not None:
        name = source.columns[source.column]
        source.note(f'the text is in column {source.column + 1}, "{name}" (--column picks another)')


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
        letters = sum(len(_LETTER.findall(value)) for value in prose)
        weights.append((letters + 1) * 4 if _TEXT_NAME.fullmatch(name) else letters)
    second, first = sorted(weights)[-2:]
    return weights.index(first) if first > 2 * second else None
