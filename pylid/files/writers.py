"""Labelled records to CSV, TSV, .xlsx, JSON Lines or CoNLL."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import IO, TYPE_CHECKING

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.errors import PylidError
from pylid.files.conll import conll_sentence
from pylid.files.labelling import Labelled, count_words
from pylid.files.source import Source
from pylid.files.table_writers import TABLE_FORMATS, fields_of, json_line, table_writer

if TYPE_CHECKING:
    from pylid import Span, Token

FORMATS = (*TABLE_FORMATS, "jsonl", "conll")
DIGITS = 4  # of a share, and of a confidence in a table

_COLUMNS: dict[str, type] = {"language": str, "confidence": float}
_TAGGED_COLUMNS = _COLUMNS | {"languages": str, "mixing_index": float, "words": str}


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
    if format in TABLE_FORMATS:
        added = _TAGGED_COLUMNS if tagged else _COLUMNS
        with table_writer(
            stream, format, source, added, bom=bom, escape_controls=escape_controls
        ) as write:
            for item in results:
                write(item.record, _values(item, tagged))
        return
    if format == "jsonl":
        lines = (json_line(source, item.record, _as_json(item)) for item in results)
    elif format == "conll" and tagged:
        lines = (conll_sentence(item, fields_of(source, item.record)) for item in results)
    elif format == "conll":
        raise PylidError("CoNLL labels each word, so it needs tagged results")
    else:
        raise PylidError(f'unknown format "{format}"; choose from {", ".join(FORMATS)}')
    stream.writelines(line.encode("utf-8", "backslashreplace") for line in lines)


def _values(item: Labelled, tagged: bool) -> Sequence[object]:
    if item.record.problem:
        return ("error", *[None] * (len(_TAGGED_COLUMNS if tagged else _COLUMNS) - 1))
    verdict = (item.language, round(item.confidence, DIGITS))
    if not tagged:
        return verdict
    tokens = item.tokens or ()
    shares = _shares(tokens)
    return (
        *verdict,
        ", ".join(f"{tag} {share:.2f}" for tag, share in shares.items()),
        _mixing_index(shares),
        " ".join(f"{token.text}/{token.language}" for token in tokens),
    )


def _as_json(item: Labelled) -> dict[str, object]:
    record = item.record
    result: dict[str, object] = {"language": item.language, "confidence": item.confidence}
    if record.problem:
        result["error"] = f"line {record.line} {record.problem}" if record.line else record.problem
    elif item.tokens is not None:
        result |= _tagging_json(item.tokens)
    return result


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
