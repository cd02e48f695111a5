"""Work out how a gold file is laid out: its separator, its header, and which column is which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pylid.catalogue import shipped
from pylid.evaluation.labels import NOT_LANGUAGES, read_label
from pylid.files.delimited import Dialect, split_rows

Rows = Sequence[tuple[int, list[str]]]  # each row's line number and cells

_ROWS_JUDGED = 300
_MOST_COLUMNS = 30
_SEPARATORS = "\t;,| "  # on a tie the first wins
_LABEL_NAMES = ("language", "lang", "lid", "langid", "gold", "label", "tag", "class", "code")
_WORD_NAMES = ("token", "word", "form")
_TEXT_NAMES = ("text", "sentence", "message", "content", "utterance", "tweet", "comment")
_SENTENCE_NAMES = ("sentenceid", "sentid", "sentenceno", "sentencenumber", "sentence", "sent")


@dataclass(frozen=True, slots=True)
class Layout:
    label: int  # negative from the end, where rows differ in width
    text: int | None  # None: all but the label, which separators that were not quoted have cut
    sentence: int | None = None  # a column whose value changes with each sentence
    header: int | None = None  # the index of the header's row
    unit: str | None = None  # "word" or "text", where the header says


def cut(lines: Sequence[str]) -> tuple[Rows, str]:
    """The lines as rows, cut at whichever separator sets the most labels apart."""

    def readings(lines: Sequence[str], separator: str) -> Iterator[Rows]:
        # Spreadsheets quote cells, while files of tokens hold bare quotation marks.
        if separator != " " and any('"' in line for line in lines):
            yield _rows(lines, Dialect(separator, 2))
        yield _rows(lines, Dialect(separator, 2, quoted=False))

    def fit(rows: Rows) -> float:
        return _label_column(rows)[1]

    head = [line for line in lines if line.strip()][:_ROWS_JUDGED]
    separator = max(_SEPARATORS, key=lambda each: max(map(fit, readings(head, each))))
    return max(readings(lines, separator), key=fit), separator


def _rows(lines: Sequence[str], dialect: Dialect) -> Rows:
    rows = []
    for row in split_rows(lines, dialect):
        cells = list(map(str, row.cells))
        while cells and not cells[-1].strip():
            cells.pop()
        rows.append((row.line, [*filter(None, cells)] if dialect.separator == " " else cells))
    return rows


def find_layout(rows: Rows, separator: str) -> Layout:
    for index, (_, cells) in enumerate(rows[:_ROWS_JUDGED]):
        if layout := _from_header(cells, index):
            return layout
        if len(cells) > 1 and any(read_label(cell) in shipped() for cell in cells):
            break  # all that stands above a header is passed over, so that must not be data
    head = [row for row in rows if row[1]][:_ROWS_JUDGED]
    label, _ = _label_column(head)
    widths = Counter(len(cells) for _, cells in head)
    width, count = widths.most_common(1)[0] if widths else (2, 0)
    if separator != "\t" and (width == 2 or count < 0.8 * len(head)):
        return Layout(0 if label == 0 else -1, None)
    label = max(width, 2) - 1 if label < 0 else label

    def wordiness(column: int) -> int:
        cells = {cells[column] for _, cells in head if column < len(cells)}
        return sum(not any(map(str.isdigit, cell)) or " " in cell.strip() for cell in cells)

    others = [column for column in range(min(max(width, 2), _MOST_COLUMNS)) if column != label]
    return Layout(label, max(others, key=wordiness))


def _from_header(cells: list[str], index: int) -> Layout | None:
    names = ["".join(filter(str.isalpha, cell.lower())).removesuffix("s") for cell in cells]

    def column(choices: Sequence[str]) -> int | None:
        return next((names.index(name) for name in choices if name in names), None)

    label, word, text = column(_LABEL_NAMES), column(_WORD_NAMES), column(_TEXT_NAMES)
    if label is not None and word is not None:
        return Layout(label, word, column(_SENTENCE_NAMES), index, "word")
    if label is not None and text is not None:
        return Layout(label, text, None, index)
    return None


def _label_column(rows: Rows) -> tuple[int, float]:
    """The column that looks most like labels, and how much.

    Short words look like tags, so known labels count for more, and so do few distinct ones.
    """
    by_column: dict[int, list[str]] = {column: [] for column in (*range(1, _MOST_COLUMNS), -1, 0)}
    for _, cells in rows:
        if len(cells) > 1:
            for column in (*range(min(len(cells), _MOST_COLUMNS)), -1):
                if label := read_label(cells[column]):
                    by_column[column].append(label)

    def fit(column: int) -> float:
        labels = by_column[column]
        known = sum(label in shipped() or label in NOT_LANGUAGES for label in labels)
        return len(labels) + known - len(set(labels)) / 10

    best = max(by_column, key=fit)
    return best, fit(best)
