"""A table of one row a word, to correct in a spreadsheet and then open again."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pylid.files.annotated.columns import Rows
from pylid.files.annotated.sentences import GoldError, Sentence, WordFields
from pylid.files.column_names import unused_name
from pylid.files.labelled import Labelled
from pylid.files.source import Record, Source
from pylid.text.escaping import defused

MESSAGE = "message"
# `suggested` repeats pylid's label, so that a changed one is known for a correction. `start`
# orders a sheet that was sorted, and finds a word that a spreadsheet turned into a date.
COLUMNS: dict[str, type] = {
    "word": str,
    "language": str,
    "checked": str,
    "suggested": str,
    "confidence": float,
    "start": int,
    "text": str,
}
_UNCHECKED = ("", "no", "n", "0", "false")
_CONVERTED = re.compile(r"\d|^#[A-Z]|^[A-Z]{4,}$")
_RUN = re.compile(r"\S+")


def is_word_sheet(header: Iterable[str]) -> bool:
    return {MESSAGE, "word", "language", "start", "text"} <= {n.strip().lower() for n in header}


def sheet_of(source: Source) -> Source:
    """A source whose columns say where each word comes from: its message, speaker and time."""
    names = [name for at, name in enumerate(source.columns) if at != source.column]
    own = [MESSAGE, *COLUMNS]
    columns = [unused_name(name, own, "original_") for name in names]
    return Source(source.name, "words", [MESSAGE, *columns], 0, separator=source.separator)


def word_rows(
    source: Source, results: Iterable[Labelled]
) -> Iterator[tuple[Record, Sequence[object]]]:
    """Each word's place, and its values under `COLUMNS`. A message's first row has its text."""

    def place(number: int, item: Labelled, own: Mapping[str, object]) -> Record:
        cells = enumerate(zip(source.columns, item.record.cells, strict=False))
        others = (own.get(name, cell) for at, (name, cell) in cells if at != source.column)
        return Record("", number, [number, *others])

    for number, item in enumerate(results, 1):
        tokens, beside = item.tokens or (), item.record.original
        if not isinstance(beside, WordFields) or len(beside) != len(tokens):
            beside = WordFields({} for _ in tokens)
        if not tokens:
            label = "error" if item.record.problem else None
            yield place(number, item, {}), (None, label, None, None, None, None, item.record.text)
        for index, token in enumerate(tokens):
            checked = "yes" if index in item.checked else None
            label, sure = token.language, round(token.confidence, 4)
            text = None if index else item.record.text
            values = (token.text, label, checked, label, sure, token.start, text)
            yield place(number, item, beside[index]), values


def sentences(source: Source, rows: Rows, label: int) -> Iterator[Sentence]:
    """The messages of a sheet. `rows` start with the header."""
    header = [name.strip() for name in rows[0][1]]
    names = [name.lower() if name.lower() in (MESSAGE, *COLUMNS) else name for name in header]
    words = [
        (line, dict(itertools.zip_longest(names, cells[: len(names)], fillvalue="")))
        for line, cells in rows[1:]
        if any(cells)
    ]
    starts: dict[int, float] = {}
    above = {MESSAGE: "", "start": ""}
    for line, cells in words:  # a row that was inserted, to split a word, follows the one above
        if cells[MESSAGE].strip() not in ("", above[MESSAGE]):
            above = {MESSAGE: cells[MESSAGE].strip(), "start": ""}
        if _number(above[MESSAGE], -1) < 0:
            raise GoldError(f'{source.name}: line {line}: has no number under "{MESSAGE}"')
        cells[MESSAGE], above["start"] = above[MESSAGE], cells["start"] or above["start"]
        starts[line] = _number(above["start"], 0)
    words.sort(key=lambda row: (_number(row[1][MESSAGE], 0), starts[row[0]]))
    for _, message in itertools.groupby(words, lambda row: row[1][MESSAGE]):
        yield _sentence(list(message), names[label] if label < len(names) else "language")


def _sentence(rows: Sequence[tuple[int, dict[str, str]]], label: str) -> Sentence:
    text = next((cells["text"] for _, cells in rows if cells["text"]), "")
    if rows[0][1]["word"] != "'":
        text = _undefused(text)
    fields = _beside(cells for _, cells in rows).merged()
    rows = [(line, cells) for line, cells in rows if cells["word"].strip()]
    words = [cells for _, cells in rows]
    starts = [int(_number(cells["start"], len(text))) for cells in words]
    return Sentence(
        tuple(map(_word, words, itertools.repeat(text), starts, [*starts[1:], len(text)])),
        tuple(cells[label] for cells in words),
        checked=frozenset(index for index, cells in enumerate(words) if _is_checked(cells)),
        lines=[line for line, _ in rows],
        fields=fields | {"text": text},
        confidences=[
            1.0 if _is_checked(cells) else min(_number(cells.get("confidence", ""), 0), 1)
            for cells in words
        ],
        original=_beside(words),
    )


def _beside(rows: Iterable[dict[str, str]]) -> WordFields:
    own = (MESSAGE, "", *COLUMNS)
    return WordFields(
        {name: _undefused(cell) for name, cell in cells.items() if name not in own}
        for cells in rows
    )


def _word(cells: dict[str, str], text: str, start: int, end: int) -> str:
    """A word that a spreadsheet made a date, number, truth value or error is read off the text."""
    word = _undefused(cells["word"])
    converted = not text.startswith(word, start) and _CONVERTED.search(word)
    return found[0] if converted and (found := _RUN.match(text, start, end)) else word


def _is_checked(cells: dict[str, str]) -> bool:
    changed = cells.get("suggested") not in (None, "", cells["language"])
    return changed or cells.get("checked", "").strip().lower() not in _UNCHECKED


def _undefused(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and defused(cell[1:]) == cell else cell


def _number(cell: str, default: float) -> float:
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return default
    return number if 0 <= number < 2**31 else default
