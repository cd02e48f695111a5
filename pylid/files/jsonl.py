"""JSON Lines: one object, or one string, on each line."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pylid.files.decoding import UNDECODABLE, readable, undecodable
from pylid.files.source import ReadOptions, Record, Source, peek
from pylid.files.tables import pick_column

_decode = json.JSONDecoder(strict=False).decode  # a raw tab in a string is plain enough


class _Entry(NamedTuple):
    line: int
    value: dict[str, object] | str  # the line itself if it is broken
    problem: str | None = None


def looks_like_jsonl(head: Sequence[str]) -> bool:
    lines = [line for line in head if line.strip()]
    objects = sum(isinstance(_parse(0, line).value, dict) for line in lines)
    return 2 * objects > len(lines)


def read_jsonl(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    head, entries = peek(_entries(source, lines))
    if head and str(head[0].value).lstrip().startswith(("[", "{")) and head[0].problem:
        is_array = str(head[0].value).lstrip().startswith("[")
        if is_array or all(entry.problem for entry in head):
            raise source.error(
                "is not JSON Lines, which has one object on each line; "
                "`jq -c '.[]'` converts a JSON array"
            )
    objects = [entry.value for entry in head if isinstance(entry.value, dict)]
    source.columns = list(dict.fromkeys(key for value in objects for key in value)) or ["text"]
    body = [[value.get(key) for key in source.columns] for value in objects]
    pick_column(source, body, options)
    source.complete = True
    source.records = _records(source, entries)


def _entries(source: Source, lines: Iterable[str]) -> Iterator[_Entry]:
    for number, line in enumerate(lines, 1):
        if UNDECODABLE in line:
            yield _Entry(number, readable(line), undecodable(source))
        elif line.strip():
            yield _parse(number, line)


def _parse(number: int, line: str) -> _Entry:
    try:
        value = _decode(line.rstrip().removesuffix(","))
    except (ValueError, RecursionError):
        return _Entry(number, line, "is not valid JSON")
    if isinstance(value, dict | str):
        return _Entry(number, value)
    return _Entry(number, line, "is not a JSON object")


def _records(source: Source, entries: Iterable[_Entry]) -> Iterator[Record]:
    columns, known = source.columns, set(source.columns)
    key = columns[source.column or 0]
    for line, value, problem in entries:
        fields: dict[str, object] = value if isinstance(value, dict) else {key: value}
        cells = [fields.get(column) for column in columns]
        if not known.issuperset(fields):
            cells.append({name: fields[name] for name in fields if name not in known})
        text = fields.get(key)
        if key not in fields:
            problem = f'has no "{key}"'
        elif isinstance(text, dict | list):
            problem = f'has no string under "{key}"'
        yield Record(text if isinstance(text, str) else "", line, cells, problem, fields)
