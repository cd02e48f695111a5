"""CSV and TSV, with whichever separator and however carelessly quoted."""

from __future__ import annotations

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pylid.files.compression import plain_suffix
from pylid.files.decoding import UNDECODABLE, readable, undecodable
from pylid.files.headers import is_column_name
from pylid.files.source import ReadOptions, Source, peek
from pylid.files.tables import Row, read_table, used_width
from pylid.text.inputs import MAX_TEXT_LENGTH

SEPARATORS = "\t;|,"  # on a tie the first wins, being the least likely to be punctuation
NO_SEPARATOR = "\udc00"  # cannot occur in decoded text
MAX_CELL_LINES = 10_000  # a quote that is still open after this many lines was a stray one

_EXCEL_HINT = re.compile(r'"?sep=([^"])"?', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Dialect:
    separator: str = NO_SEPARATOR
    width: int = 1
    padded: bool = False  # a space follows every separator
    quoted: bool = True  # False where quotation marks are only ever part of the text


def read_delimited(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    head, lines = peek(lines)
    separators, first_line = SEPARATORS, 1
    if head and (hint := _EXCEL_HINT.fullmatch(head[0].strip(" "))):
        separators, first_line = hint[1], 2
        next(lines)
        head = head[1:]
    elif plain_suffix(source.name) in (".tsv", ".tab") and any("\t" in line for line in head):
        separators = "\t"
    dialect = find_dialect(head, separators)
    source.separator = "," if dialect.separator == NO_SEPARATOR else dialect.separator
    rows = split_rows(lines, dialect, first_line)
    read_table(source, _checked(source, rows), options)


def looks_delimited(head: Sequence[str]) -> bool:
    """Whether text that is not named as a table is plainly one."""
    dialect = find_dialect(head, SEPARATORS)
    rows = [row.cells for row in split_rows(head, dialect) if used_width(row.cells)]
    return (
        dialect.width > 1
        and not dialect.padded
        and len(rows) > 1
        and len(rows[0]) == dialect.width
        and any(is_column_name(str(cell)) for cell in rows[0])
    )


def find_dialect(head: Sequence[str], separators: str) -> Dialect:
    """The separator that cuts the most rows into the same number of cells."""
    best, best_fit = Dialect(), 0.0
    for separator in separators:
        dialect = Dialect(separator, width=0)
        rows = [row.cells for row in split_rows(head, dialect) if used_width(row.cells)]
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if not widths:
            continue
        width, count = widths.most_common(1)[0]
        first = next(cells for cells in rows if len(cells) == width)
        named = any(is_column_name(str(cell).strip()) for cell in first)
        holding = [line for line in head if separator in line]
        padded = all(f"{separator} " in line for line in holding) and all(
            str(cell)[:1] in " " for cell in first[1:]
        )
        fit = count / len(rows)
        # Commas in one column of sentences have a space after them, and come irregularly.
        wordy = any(len(str(cell).split()) > 3 for cell in first)
        punctuation = padded and separator in ",;" and (fit < 1 or wordy)
        one_name = len(rows[0]) == 1 and is_column_name(str(rows[0][0]).strip())
        if not named and (fit < 0.5 or punctuation or one_name):
            continue
        fit += named / 4
        if fit > best_fit:
            best, best_fit = Dialect(separator, width, padded and separator != "\t"), fit
    if best.separator == "\t" and _has_bare_quotes(head):
        return replace(best, quoted=False)
    return best


def _has_bare_quotes(head: Sequence[str]) -> bool:
    """Whether some line's quotation marks are such as no program that quotes would write."""
    lines = [line for line in head if line.strip()]
    with suppress(csv.Error):
        if len({len(row) for row in csv.reader(lines, delimiter="\t", strict=True)}) == 1:
            return False
    return len({line.count("\t") for line in lines}) == 1 and any(
        cell.startswith('"') and not re.fullmatch(r'"(?:[^"]|"")*+"', cell)
        for line in lines
        for cell in line.split("\t")
    )


def split_rows(lines: Iterable[str], dialect: Dialect, first_line: int = 1) -> Iterator[Row]:
    """Lines to rows. A stray quote spoils its own row at most, never the rows after it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_LENGTH))
    rest, returned = iter(lines), deque[str]()

    def following(taken: list[str]) -> Iterator[str]:
        yield taken[0] + "\n"
        while len(taken) < MAX_CELL_LINES:
            line = returned.popleft() if returned else next(rest, None)
            if line is None:
                return
            taken.append(line)
            yield line + "\n"

    number = first_line
    while (line := returned.popleft() if returned else next(rest, None)) is not None:
        if not dialect.quoted or '"' not in line:
            yield Row(number, _split_literally(line, dialect) if line else [])
            number += 1
            continue
        taken = [line]
        cells = _unquote(following(taken), dialect)
        if cells is not None and not _swallowed_rows(cells, taken, dialect):
            yield Row(number, cells)
            number += len(taken)
            continue
        returned.extendleft(reversed(taken[1:]))
        unclosed = line.count('"') % 2 == 1 and dialect.separator != "\t"
        problem = "has a quotation mark that is never closed" if unclosed else None
        yield Row(number, _split_literally(line, dialect), problem)
        number += 1


def _unquote(lines: Iterator[str], dialect: Dialect) -> list[object] | None:
    reader = csv.reader(
        lines, delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True
    )
    try:
        return list(next(reader))
    except csv.Error:
        return None


def _swallowed_rows(cells: Sequence[object], taken: Sequence[str], dialect: Dialect) -> bool:
    """Whether two stray quotes have paired up around what are really other cells or rows."""
    if dialect.width == len(cells) and sum(line.count('"') for line in taken) > 2:
        return False
    whole = [line.count(dialect.separator) == dialect.width - 1 for line in taken]
    if len(cells) != dialect.width:
        return whole[0] and dialect.width > 1 and (len(taken) > 1 or dialect.separator == "\t")
    return len(taken) > 1 and dialect.separator == "\t" and all(whole)


def _split_literally(line: str, dialect: Dialect) -> list[object]:
    cells = line.split(dialect.separator)
    return [cell.removeprefix(" ") for cell in cells] if dialect.padded else [*cells]


def _checked(source: Source, rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if UNDECODABLE in "".join(map(str, row.cells)):
            yield Row(row.line, [readable(str(cell)) for cell in row.cells], undecodable(source))
        else:
            yield row
