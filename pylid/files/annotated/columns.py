"""Which column of a table holds the labels, and which the words or texts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pylid.catalogue import shipped
from pylid.files.annotated.labels import NOT_LANGUAGES, LabelReader
from pylid.files.headers import commonest

Rows = Sequence[tuple[int, list[str]]]  # each row's line number and cells

ROWS_JUDGED = 300
MOST_COLUMNS = 30
_LABEL_NAMES = (
    *("language", "lang", "lid", "langid", "languageid", "langtag", "languagetag"),
    *("gold", "label", "tag", "class", "categ", "category", "code"),
)
_WORD_NAMES = ("token", "word", "form")
_TEXT_NAMES = ("text", "sentence", "message", "content", "utterance", "tweet", "comment")
_SENTENCE_NAMES = {
    unit + number
    for unit in ("sentence", "sent", "sen", "message", "utterance", "tweet", "post", "doc")
    for number in ("", "id", "no", "num", "number")
}


@dataclass(frozen=True, slots=True)
class Layout:
    label: int
    text: int
    header: int | None = None  # the index of the header's row
    unit: str | None = None  # "word" or "text", where the header says
    sentence: Sequence[int] = ()  # columns of which one changes with each sentence
    others: Mapping[str, int] = field(default_factory=dict)
    gaps_part: bool = True  # whether an empty row ends a sentence, as it does unless they have ids


def from_header(rows: Rows, read_label: LabelReader, wanted: str | None = None) -> Layout | None:
    """The layout that a header names. `wanted` is the user's name for the column of labels."""
    for index, (_, cells) in enumerate(rows[:ROWS_JUDGED]):
        names = [_plain(cell) for cell in cells]
        label = _first(names, [_plain(wanted)] if wanted else _LABEL_NAMES)
        word, text = _first(names, _WORD_NAMES), _first(names, _TEXT_NAMES)
        if label is not None and word is not None:
            sentence = [at for at, name in enumerate(names) if name in _SENTENCE_NAMES]
            others = {cell: at for at, cell in enumerate(cells) if cell and at not in (label, word)}
            has_ids = any(names[at].startswith("sen") for at in sentence)
            return Layout(label, word, index, "word", sentence, others, gaps_part=not has_ids)
        if label is not None and text is not None:
            return Layout(label, text, index)
        if len(cells) > 1 and any(read_label(cell) in shipped() for cell in cells):
            break  # all that stands above a header is passed over, so that must not be data
    return None


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower())).removesuffix("s")


def _first(names: Sequence[str], choices: Sequence[str]) -> int | None:
    return next((names.index(name) for name in choices if name in names), None)


def from_cells(rows: Rows, read_label: LabelReader, label: int | None = None) -> Layout:
    """The layout that the cells suggest, where no header names it."""
    filled = [index for index, (_, cells) in enumerate(rows) if cells][:ROWS_JUDGED]
    head = [rows[index][1] for index in filled]
    if label is None:
        label, _ = label_column(head, read_label)

    def wordiness(column: int) -> int:
        cells = set(_column(head, column))
        return sum(not any(map(str.isdigit, cell)) or " " in cell.strip() for cell in cells)

    width = min(max(commonest(map(len, head)) if head else 0, 2), MOST_COLUMNS)
    text = max((column for column in range(width) if column != label), key=wordiness)
    # A header in words that pylid does not know: its "label" is none, and never comes again.
    labels = [cell for _, cells in rows for cell in cells[label : label + 1]]
    named = len(labels) > 2 and len(head[0]) > label and labels.count(labels[0]) == 1
    is_header = named and not read_label(labels[0]) and len(labels[0]) > 3
    return Layout(label, text, filled[0] if is_header else None)


def label_column(rows: Sequence[list[str]], read_label: LabelReader) -> tuple[int, float]:
    """The column that looks most like labels, and how much.

    Short words look like tags, so known labels count for more. A corpus's own labels show only
    by how often they repeat.
    """

    def fit(column: int) -> float:
        cells = [cell for cell in _column(rows, column) if cell.strip(" _")]
        labels = [label for label in map(read_label, cells) if label]
        known = sum(label in shipped() or label in NOT_LANGUAGES for label in labels)
        distinct = len(set(cells))
        purity = len(labels) / max(len(cells), 1)
        return purity * (len(labels) + known) + (len(cells) - distinct) * (
            distinct > 1 or bool(labels)
        )

    fits = {column: fit(column) for column in (*range(1, MOST_COLUMNS), 0)}
    best = max(fits, key=fits.__getitem__)
    return best, fits[best]


def _column(rows: Sequence[list[str]], column: int) -> list[str]:
    return [cells[column] for cells in rows if len(cells) > max(column, 1)]
