"""JSON Lines: one object, or one string, on each line."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pylid.files.decoding import UNDECODABLE, readable
from pylid.files.json_text import parse_json
from pylid.files.source import HEAD_SIZE, ReadOptions, Record, Source, Unparsed
from pylid.files.tables import as_text
from pylid.files.text_column import pick_column

MAX_DEPTH = 8  # objects nested deeper are one cell
MAX_NESTED_COLUMNS = 500  # or objects whose keys are data would add columns with every line

Path = tuple[str, ...]


class _Entry(NamedTuple):
    line: int
    value: dict[str, object] | str  # the line itself if it is broken
    problem: str | None = None


def looks_like_jsonl(head: Sequence[str]) -> bool:
    lines = [line for line in head if line.strip()]
    objects = sum(isinstance(_parse(0, line).value, dict) for line in lines)
    return 2 * objects > len(lines)


def read_jsonl(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    lines, ahead = itertools.tee(lines)
    head = list(itertools.islice(_entries(enumerate(ahead, 1)), HEAD_SIZE))
    if head and str(head[0].value).lstrip().startswith(("[", "{")) and head[0].problem:
        is_array = str(head[0].value).lstrip().startswith("[")
        if is_array or all(entry.problem for entry in head):
            raise source.error(
                "is not JSON Lines, which has one object on each line; "
                "`jq -c '.[]'` converts a JSON array"
            )
    objects = [_leaves(entry.value) for entry in head if isinstance(entry.value, dict)]
    counts = Counter(path for leaves in objects for path in leaves)
    usual = dict(counts.most_common(MAX_NESTED_COLUMNS))
    paths = [path for path in counts if len(path) == 1 or path in usual] or [("text",)]
    source.columns = [".".join(path) for path in paths]
    pick_column(source, [[leaves.get(path) for path in paths] for leaves in objects], options)
    source.records = Unparsed(lines, partial(_records, source.detached(), paths))


def _leaves(fields: dict[str, object], above: Path = ()) -> dict[Path, object]:
    """
    >>> _leaves({"id": 1, "doc": {"body": "hi"}})
    {('id',): 1, ('doc', 'body'): 'hi'}
    """
    leaves: dict[Path, object] = {}
    for key, value in fields.items():
        if isinstance(value, dict) and value and len(above) < MAX_DEPTH:
            leaves |= _leaves(value, (*above, key))
        else:
            leaves[*above, key] = value
    return leaves


def _entries(lines: Iterable[tuple[int, str]]) -> Iterator[_Entry]:
    for number, line in lines:
        if UNDECODABLE in line:
            yield _Entry(number, readable(line), "holds bytes that do not decode")
        elif line.strip():
            yield _parse(number, line)


def _parse(number: int, line: str) -> _Entry:
    try:
        value = parse_json(line.rstrip().removesuffix(","))
    except (ValueError, RecursionError):
        return _Entry(number, line, "is not valid JSON")
    if isinstance(value, dict | str):
        return _Entry(number, value)
    return _Entry(number, line, "is not a JSON object")


def _records(
    source: Source, paths: Sequence[Path], lines: Iterable[tuple[int, str]]
) -> Iterator[Record]:
    column = source.column or 0
    key = source.columns[column]
    for line, value, problem in _entries(lines):
        fields: dict[str, object] = value if isinstance(value, dict) else {key: value}
        leaves = _leaves(value) if isinstance(value, dict) else {paths[column]: value}
        if paths[column] not in leaves:
            problem = f'has no "{key}"'
        cells = [leaves.pop(path, None) for path in paths]
        if leaves:
            cells.append({".".join(path): leaf for path, leaf in leaves.items()})
        text = cells[column]
        if isinstance(text, dict | list):
            text, problem = "", f'has no string under "{key}"'
        yield Record("" if isinstance(text, bool) else as_text(text), line, cells, problem, fields)
