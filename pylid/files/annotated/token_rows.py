"""Labelled words or texts, one to a row, as people publish them and spreadsheets save them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pylid.errors import Hint
from pylid.files.annotated import columns, word_sheet
from pylid.files.annotated.columns import ROWS_JUDGED, Layout, Rows
from pylid.files.annotated.comments import comment_fields, unquoted
from pylid.files.annotated.labels import LabelReader
from pylid.files.annotated.sentences import GoldError, Sentence, WordFields
from pylid.files.delimited import SEPARATORS, Dialect, find_dialect, split_rows
from pylid.files.source import Source
from pylid.files.tables import as_text

# The last form heads each tweet in SemEval's files.
_COMMENT = re.compile(
    r"#[ \xa0]?[\w.]++[ \xa0]=[ \xa0].*|#(?:[ \xa0][^\t]*)?|meta\t[0-9]++\t(?:posi|nega|neut)\w+"
)
_CODE_FENCE = re.compile(r"```\w*")
_SLASHED = re.compile(
    r"(.*)[/\\]([\w+-]{1,20})(?:=[^\0-\x7f]+)?"
)  # FIRE adds "=" and native script
_LABEL_FIRST = re.compile(r"([^\s,;|]++)(?:\s*+[,;|](?=\s*+\S)|\s)\s*+(.+)")
_POSITIONS = re.compile(r"[0-9]{1,9}(?:[ ,]++[0-9]{1,9})*+")
_LONGEST_USUAL_WORD = 12


class Parsed(NamedTuple):
    unit: str  # "word" or "text"
    sentences: list[Sentence]


class _Entry(NamedTuple):
    line: int
    text: str
    label: str
    fields: Mapping[str, object] = {}


# Rows are read as a stream of entries, comments, and None for the end of a sentence.
_Item = _Entry | str | None


def parse_lines(
    source: Source, lines: Sequence[str], read_label: LabelReader, label_column: str | None
) -> Parsed:
    comments = {
        number: line.rstrip("\t").removeprefix("#").lstrip()
        for number, line in enumerate(lines, 1)
        if is_comment(line)
    }
    data = [
        "" if number in comments or _CODE_FENCE.fullmatch(line) else line
        for number, line in enumerate(lines, 1)
    ]
    head = [line for line in data if line.strip()][:ROWS_JUDGED]
    exported = any(comment.startswith("text =") for comment in comments.values())
    if exported and not label_column and all(line.count("\t") == 1 for line in head):
        # Nothing is guessed about saved work, whatever its words and labels look like.
        pairs = [(number, _trimmed(line.split("\t"))) for number, line in enumerate(data, 1)]
        items = _row_items(pairs, Layout(label=1, text=0), comments)
        return Parsed("word", list(_sentences(items, "word")))
    if is_slashed(head):
        return Parsed("word", list(_sentences(_slashed_items(data, head, comments), "word")))
    rows = _cut(data, head, read_label, label_column)
    return parse_rows(source, rows, read_label, label_column, comments)


def is_comment(line: str) -> bool:
    return bool(_COMMENT.fullmatch(line.rstrip("\t")))


def table_rows(source: Source) -> Rows:
    """The rows of an open table, with its header, and with the gaps that part sentences."""
    made_up = source.columns[0] == "column_1"  # the reader's names for a table with no header
    rows = [(0, [] if made_up else list(source.columns))]
    for record in source.records:
        if record.problem:
            raise GoldError(f"{source.name}: line {record.line}: {record.problem}")
        if record.line > rows[-1][0] + 1:
            rows.append((record.line - 1, []))
        rows.append((record.line, _trimmed(record.cells)))
    return rows


def parse_rows(
    source: Source,
    rows: Rows,
    read_label: LabelReader,
    label_column: str | None,
    comments: Mapping[int, str] | None = None,
) -> Parsed:
    if label_column and label_column.isdecimal() and int(label_column):
        number = int(label_column) - 1
        if all(len(cells) <= number for _, cells in rows):
            raise GoldError(f"{source.name}: has no column {label_column}")
        named = columns.from_header(rows, read_label)
        layout = (
            replace(named, label=number) if named else columns.from_cells(rows, read_label, number)
        )
    elif named := columns.from_header(rows, read_label, label_column):
        layout = named
    elif label_column:
        raise GoldError(
            f"{source.name}: no header names both {label_column!r} and a column of words or texts",
            Hint("label_column", when="for the column's number"),
        )
    else:
        layout = columns.from_cells(rows, read_label)
        if layout.header is not None:
            source.note(f"line {rows[layout.header][0]} is taken as a header")
    if layout.header is not None and word_sheet.is_word_sheet(rows[layout.header][1]):
        source.kind = "words"
        return Parsed(
            "word", list(word_sheet.sentences(source, rows[layout.header :], layout.label))
        )
    items = list(_row_items(rows, layout, comments or {}))
    unit = layout.unit or _unit(items, layout)
    return Parsed(unit, list(_sentences(items, unit)))


def is_slashed(head: Sequence[str]) -> bool:
    """Whether the lines are sentences of `word/label`."""
    items = [item for line in head for item in line.split()]
    return 5 * sum(bool(_SLASHED.fullmatch(item)) for item in items) > 4 * len(items)


def slashed_labels(lines: Sequence[str]) -> list[str]:
    return [item.label for item in _slashed_items(lines, (), {}) if isinstance(item, _Entry)]


def _slashed_items(
    lines: Sequence[str], head: Sequence[str], comments: Mapping[int, str]
) -> Iterator[_Item]:
    sentence_a_line = any(len(line.split()) > 1 for line in head)
    for number, line in enumerate(lines, 1):
        for item in line.split():
            pair = _SLASHED.fullmatch(item)
            yield _Entry(number, pair[1], pair[2]) if pair else _Entry(number, item, "")
        if sentence_a_line or not line.strip():
            yield comments.get(number)


def _cut(
    lines: Sequence[str], head: Sequence[str], read_label: LabelReader, label_column: str | None
) -> Rows:
    """The lines as a table or, where labels stand out better so, as a label beside loose text."""
    tabbed = 2 * sum("\t" in line for line in head) > len(head)
    dialect = Dialect("\t", 2) if tabbed else find_dialect(head, SEPARATORS)

    def fit(rows: Rows, width: int = 0) -> float:
        judged = [cells for _, cells in rows if len(cells) == width or (cells and not width)]
        return columns.label_column(judged, read_label)[1]

    # Spreadsheets quote cells, while files of tokens hold bare quotation marks.
    quoting = (True, False) if any('"' in line for line in lines) else (False,)
    tables = [
        [(row.line, _trimmed(row.cells)) for row in split_rows(lines, replace(dialect, quoted=on))]
        for on in quoting
    ]
    table = max(tables, key=fit) if len(tables) > 1 else tables[0]
    regular = dialect.width > 1 and all(len(cells) in (0, dialect.width) for _, cells in table)
    if tabbed or (regular and fit(table) > 1.5 * sum(bool(cells) for _, cells in table)):
        return table
    if columns.from_header(table, read_label, label_column):
        return table
    cuts: list[Callable[[str], list[str]]] = [_label_last, _label_first, str.split]
    loose = max(cuts, key=lambda cut: fit([*enumerate(map(cut, head))]))
    rows = list(enumerate(map(loose, lines), 1))
    return table if fit(table, dialect.width) >= fit(rows) else rows


def _trimmed(cells: Iterable[object]) -> list[str]:
    texts = list(map(as_text, cells))
    while texts and not texts[-1].strip():
        texts.pop()
    return texts


def _label_first(line: str) -> list[str]:
    found = _LABEL_FIRST.fullmatch(line.strip())
    return list(found.groups()) if found else line.split()


def _label_last(line: str) -> list[str]:
    return [cell[::-1] for cell in reversed(_label_first(line[::-1]))]


def _row_items(rows: Rows, layout: Layout, comments: Mapping[int, str]) -> Iterator[_Item]:
    def cell(cells: list[str], column: int) -> str:
        return cells[column].strip(" ") if column < len(cells) else ""

    header = None if layout.header is None else rows[layout.header][1]
    sentence: dict[int, str] = {}
    for number, cells in rows[layout.header or 0 :]:
        if not any(cells) or cells == header:
            if layout.gaps_part or number in comments:
                yield comments.get(number)
            continue
        place = sentence | {at: cells[at] for at in layout.sentence if cell(cells, at)}
        if place != sentence:
            sentence = place
            yield None
        if len(cells) == 1:
            yield _Entry(number, cells[0], "")
        else:
            fields = {name: cell(cells, column) for name, column in layout.others.items()}
            yield _Entry(number, cell(cells, layout.text), cell(cells, layout.label), fields)


def _unit(items: Sequence[_Item], layout: Layout) -> str:
    """Whole texts have spaces. Failing that, words come in sentences, or before their labels."""
    places = [index for index, item in enumerate(items) if isinstance(item, _Entry)]
    texts = [item.text for item in items if isinstance(item, _Entry)]
    if 5 * sum(" " in text.strip() for text in texts) > len(texts):
        return "text"
    if any(isinstance(item, str) for item in items) or not places:
        return "word"
    if places[-1] - places[0] >= len(places):
        return "word"
    long = sum(map(len, texts)) > _LONGEST_USUAL_WORD * len(texts)
    return "text" if long or layout.label == 0 or layout.header is not None else "word"


def _sentences(items: Iterable[_Item], unit: str) -> Iterator[Sentence]:
    entries: list[_Entry] = []
    comments: list[str] = []
    for item in (*items, None):
        if isinstance(item, _Entry):
            if item.text or unit == "text":  # corpora keep the places of tokens that they removed
                entries.append(item)
            if unit == "word":
                continue
        # An export writes an empty record as comments alone.
        if entries or (item is None and any(line.startswith("text =") for line in comments)):
            yield _sentence(entries, comments)
            entries, comments = [], []
        if isinstance(item, str):
            comments.append(item)


def _sentence(entries: Sequence[_Entry], comments: Sequence[str]) -> Sentence:
    fields = {key: unquoted(value) for key, value in comment_fields(comments).items()}
    checked: Iterable[int] = ()
    if fields.get("checked", "").lower() == "all":
        checked = range(len(entries))
        del fields["checked"]
    elif _POSITIONS.fullmatch(fields.get("checked", "")):
        checked = (int(position) - 1 for position in re.findall(r"\d+", fields.pop("checked")))
    beside = WordFields(entry.fields for entry in entries)
    return Sentence(
        tuple(entry.text for entry in entries),
        tuple(entry.label for entry in entries),
        tuple(comments),
        frozenset(checked).intersection(range(len(entries))),
        [entry.line for entry in entries],
        beside.merged() | fields,
        original=beside,
    )
