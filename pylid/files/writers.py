"""Labelled records to CSV, TSV, .xlsx, JSON Lines or CoNLL."""

from __future__ import annotations

import csv
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.errors import PylidError
from pylid.files.conll import conll_sentence
from pylid.files.labelling import Labelled, count_words
from pylid.files.source import Record, Source, unused_name
from pylid.text.escaping import defused, to_json, without_controls

if TYPE_CHECKING:
    from pylid import Span, Token

FORMATS = ("tsv", "csv", "xlsx", "jsonl", "conll")
DIGITS = 4  # of a share, and of a confidence in a table


def write_results(
    stream: IO[bytes],
    format: str,
    source: Source,
    results: Iterable[Labelled],
    tagged: bool = False,
    *,
    bom: bool = True,
    escape_controls: bool = False,
) -> None:
    """Writes results as they come, in UTF-8.

    Excel needs the byte-order mark, `bom`, to read a CSV file as UTF-8. `escape_controls` is for
    CSV and TSV that may end up in a terminal; JSON Lines and CoNLL never hold controls.
    """
    if format == "xlsx":
        from pylid.files.xlsx import write_xlsx  # openpyxl is slow to import

        write_xlsx(stream, _rows(source, results, tagged), untyped=source.kind == "csv")
        return
    lines: Iterable[str]
    if format == "jsonl":
        fields = _fields_of(source)
        lines = (to_json(_as_json(item, fields(item.record))) + "\n" for item in results)
    elif format == "conll" and tagged:
        fields = _fields_of(source)
        lines = (conll_sentence(item, fields(item.record)) for item in results)
    elif format in ("csv", "tsv"):
        separator = "\t" if format == "tsv" else source.separator.replace("\t", ",")
        lines = _delimited(_rows(source, results, tagged), separator)
        if escape_controls:
            lines = map(without_controls, lines)
        if bom and format == "csv":
            lines = itertools.chain("\ufeff", lines)
    elif format == "conll":
        raise PylidError("CoNLL labels each word, so it needs tagged results")
    else:
        raise PylidError(f'unknown format "{format}"; choose from {", ".join(FORMATS)}')
    stream.writelines(line.encode("utf-8", "backslashreplace") for line in lines)


def _rows(source: Source, results: Iterable[Labelled], tagged: bool) -> Iterator[Sequence[object]]:
    added = ["language", "confidence", *(("languages", "mixing_index", "words") if tagged else ())]
    width = len(source.columns)
    yield [*source.columns, *(unused_name(name, source.columns, "detected_") for name in added)]
    for item in results:
        cells = item.record.cells
        verdict: Sequence[object] = (item.language, round(item.confidence, DIGITS))
        if item.record.problem:
            verdict = ("error", *[None] * (len(added) - 1))
        elif tagged:
            tokens = item.tokens or ()
            shares = _shares(tokens)
            verdict = (
                *verdict,
                ", ".join(f"{tag} {share:.2f}" for tag, share in shares.items()),
                _mixing_index(shares),
                " ".join(f"{token.text}/{token.language}" for token in tokens),
            )
        yield (*cells[:width], *verdict, *cells[width:])


def _delimited(rows: Iterable[Sequence[object]], separator: str) -> Iterator[str]:
    # `writerow` returns what `write` does. The default line end makes it quote a lone \r too.
    writer = csv.writer(SimpleNamespace(write=str), delimiter=separator)
    for row in rows:
        cells = [defused(cell) if isinstance(cell, str) else _as_cell(cell) for cell in row]
        yield writer.writerow(cells)[:-2] + "\n"


def _as_cell(value: object) -> object:
    return to_json(value) if isinstance(value, dict | list | bool) else value


def _fields_of(source: Source) -> Callable[[Record], dict[str, object]]:
    """A function that gives a record's cells by name."""
    keys: list[str] = []

    def fields(record: Record) -> dict[str, object]:
        named = record.fields
        if named is not None:
            file = unused_name("file", named, "source_") if record.file else None
            return {file: record.file, **named} if file else named
        for index in range(len(keys), len(record.cells)):
            name = source.columns[index] if index < len(source.columns) else ""
            name = name or f"column_{index + 1}"
            keys.append(unused_name(name, keys, "") if name in keys else name)
        return dict(zip(keys, record.cells, strict=False))

    return fields


def _as_json(item: Labelled, fields: dict[str, object]) -> dict[str, object]:
    """The record's own fields, then the result. A field whose name the result needs is renamed."""
    record = item.record
    result: dict[str, object] = {
        "text": record.text,
        "language": item.language,
        "confidence": item.confidence,
    }
    if record.problem:
        result["error"] = f"line {record.line} {record.problem}" if record.line else record.problem
    elif item.tokens is not None:
        result |= _tagging_json(item.tokens)
    kept = {}
    for key, value in fields.items():
        if key not in result or (key == "text" and value == record.text):
            kept[key] = value
        else:
            kept[unused_name(key, fields, "original_")] = value
    return kept | result


def _tagging_json(tokens: Sequence[Token]) -> dict[str, object]:
    shares = _shares(tokens)
    words = [token for token in tokens if token.language not in (NO_LANGUAGE, UNDETERMINED)]
    return {
        "languages": {tag: round(share, DIGITS) for tag, share in shares.items()},
        "mixing_index": _mixing_index(shares),
        "switches": [b.start for a, b in itertools.pairwise(words) if a.language != b.language],
        "tokens": [
            _span_json(token) | ({"parts": [*map(_span_json, token.parts)]} if token.parts else {})
            for token in tokens
        ],
    }


def _span_json(span: Span | Token) -> dict[str, object]:
    return {
        "text": span.text,
        "start": span.start,
        "end": span.end,
        "language": span.language,
        "confidence": span.confidence,
    }


def _shares(tokens: Iterable[Token]) -> dict[str, float]:
    counts = count_words(token for token in tokens if token.language != UNDETERMINED)
    return {tag: count / counts.total() for tag, count in counts.most_common()}


def _mixing_index(shares: dict[str, float]) -> float:
    return round(100 * (1 - max(shares.values(), default=1.0)), 1)
