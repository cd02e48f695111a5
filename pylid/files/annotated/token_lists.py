"""Rows that hold a list of tokens: pylid's own JSON Lines, and data sets with a list of labels."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pylid.files.annotated.sentences import GoldError, Sentence
from pylid.files.column_names import find_name
from pylid.files.source import Record, Source, choose, peek
from pylid.files.tables import as_text

_TOKEN_NAMES = ("tokens", "words")
_LABEL_NAMES = ("lid", "langs", "languages", "lang_tags", "labels", "tags")
_RESULT_NAMES = ("language", "confidence", "languages", "mixing_index", "switches", "reason")


def sentences(source: Source, label_column: str | None) -> Iterator[Sentence] | None:
    """None, and the table as it was, unless its first row has tokens with labels."""
    if source.kind not in ("jsonl", "parquet"):
        return None
    names = list(source.columns)
    words, labels = _column(names, _TOKEN_NAMES), _column(names, _LABEL_NAMES)
    if words is None:
        return None
    if label_column:
        labels = choose(source, "column", names, label_column)
    head, source.records = peek(source.records, 1)
    if not head or _entries(head[0], words, labels) is None:
        return None

    def sentence(record: Record) -> Sentence:
        entries = _entries(record, words, labels)
        if entries is None:
            raise GoldError(f"{source.name}: line {record.line}: needs one label for each token")
        entries = [(token, label) for token, label in entries if token]
        fields = {
            name: cell
            for name, cell in zip(names, record.cells, strict=False)
            if not isinstance(cell, list | None) and name.partition(".")[0] not in _RESULT_NAMES
        }
        return Sentence(
            tuple(token for token, _ in entries),
            tuple(label for _, label in entries),
            lines=[record.line] * len(entries),
            fields=fields,
        )

    return map(sentence, source.records)


def _column(names: list[str], choices: tuple[str, ...]) -> int | None:
    return next((at for name in choices if (at := find_name(names, name)) is not None), None)


def _entries(record: Record, words: int, labels: int | None) -> list[tuple[str, str]] | None:
    tokens: Any = record.cells[words]
    given = None if labels is None else record.cells[labels]
    if not isinstance(tokens, list):
        return None
    if all(isinstance(token, dict) and {"text", "language"} <= token.keys() for token in tokens):
        return [(as_text(token["text"]), as_text(token["language"])) for token in tokens]
    if isinstance(given, list) and len(given) == len(tokens):
        return list(zip(map(as_text, tokens), map(as_text, given), strict=True))
    return None
