"""Labelled records to a file: which values each format adds to a record."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import IO

from pylid.errors import PylidError
from pylid.files.annotated import word_sheet
from pylid.files.annotated.conll import conll_sentence
from pylid.files.column_names import unused_name
from pylid.files.labelled import Labelled
from pylid.files.source import Record, Source
from pylid.files.table_writers import TABLE_FORMATS, fields_of, json_line, table_writer
from pylid.text.escaping import without_controls

WORD_FORMATS = ("conll", "conllu", "eaf")  # these hold nothing but a label for each word
FORMATS = (*TABLE_FORMATS, "jsonl", "lines", *WORD_FORMATS)
DIGITS = 4  # of a confidence in a table

_COLUMNS: dict[str, type] = {"language": str, "confidence": float}
_DOCUMENT_COLUMNS = _COLUMNS | {"languages": str}
_TAGGED_COLUMNS = _DOCUMENT_COLUMNS | {"mixing_index": float, "words": str}


def write_results(
    stream: IO[bytes],
    format: str,
    source: Source,
    results: Iterable[Labelled],
    tagged: bool = False,
    *,
    per_word: bool = False,
    filtered: bool = False,
    bom: bool = True,
    escape_controls: bool = False,
) -> None:
    """Writes results as they come, in UTF-8.

    `per_word` gives a table one row a word. `filtered` says that records have been left out.
    Excel needs the byte-order mark, `bom`, to read a CSV file as UTF-8. `escape_controls` is for
    CSV, TSV and lines that may end up in a terminal; the other formats never hold controls.
    """
    check_format(format, tagged, per_word)
    if format == "eaf":
        from pylid.files.annotated.elan_writer import write_elan

        write_elan(stream, source, results, filtered)
    elif format in TABLE_FORMATS:
        added = (
            _TAGGED_COLUMNS if tagged else _DOCUMENT_COLUMNS if source.has_documents else _COLUMNS
        )
        rows: Iterable[tuple[Record, Sequence[object]]]
        if per_word:
            rows = word_sheet.word_rows(source, results)
            source, added = word_sheet.sheet_of(source), word_sheet.COLUMNS
        else:
            rows = ((item.record, _values(item, len(added))) for item in results)
        with table_writer(
            stream,
            format,
            source,
            added,
            bom=bom,
            escape_controls=escape_controls,
            filtered=filtered,
        ) as write:
            for record, values in rows:
                write(record, values)
    else:
        lines = _lines(format, source, results, filtered)
        if escape_controls and format == "lines":
            lines = map(without_controls, lines)
        stream.writelines(line.encode("utf-8", "backslashreplace") for line in lines)


def check_format(format: str, tagged: bool, per_word: bool = False) -> None:
    if format not in FORMATS:
        raise PylidError(f'unknown format "{format}"; choose from {", ".join(FORMATS)}')
    if not tagged and (per_word or format in WORD_FORMATS):
        raise PylidError(f"{format} here labels each word, so it needs tagged results")
    if per_word and format not in TABLE_FORMATS:
        raise PylidError(f"one row a word needs a table: {', '.join(TABLE_FORMATS)}, not {format}")


def _lines(
    format: str, source: Source, results: Iterable[Labelled], filtered: bool
) -> Iterator[str]:
    if format == "lines":
        return (f"{item.record.text}\n" for item in results)
    if format == "jsonl":
        return (
            json_line(source, item.record, _as_json(source, item), filtered) for item in results
        )
    if format == "conll":
        return (conll_sentence(item, fields_of(source, item.record)) for item in results)
    from pylid.files.annotated.conllu import conllu_sentence

    return (
        conllu_sentence(item, fields_of(source, item.record), number)
        for number, item in enumerate(results, 1)
    )


def _values(item: Labelled, count: int) -> Sequence[object]:
    if item.record.problem:
        return ("error", *[None] * (count - 1))
    verdict = (item.language, round(item.confidence, DIGITS))
    if item.tagging is None:
        return verdict if item.shares is None else (*verdict, _listed(item.shares))
    return (
        *verdict,
        _listed(item.tagging.languages),
        round(item.tagging.mixing_index, 1),
        " ".join(f"{token.text}/{token.language}" for token in item.tokens or ()),
    )


def _listed(shares: Mapping[str, float]) -> str:
    return ", ".join(f"{tag} {share:.2f}" for tag, share in shares.items() if share >= 0.005)


def _as_json(source: Source, item: Labelled) -> dict[str, object]:
    record = item.record
    result: dict[str, object] = {"language": item.language, "confidence": item.confidence}
    if record.problem:
        result["error"] = f"line {record.line} {record.problem}" if record.line else record.problem
    elif item.tagging:
        result |= item.tagging.to_dict()
    elif item.shares is not None:
        result["languages"] = item.shares
    if item.reason:  # few records have these, so it is they that give way to a record's own fields
        for name, value in {"reason": item.reason, "nearest": item.nearest}.items():
            result[unused_name(name, fields_of(source, record), "detected_")] = value
    return result
