"""Where a table starts, below any title, and whether its first row names the columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pylid.files.column_names import find_name
from pylid.files.source import ReadOptions

MAX_TITLE_ROWS = 20
_FAMILIAR = 2  # the vote of a well-known column name

LETTER = re.compile(r"[^\W\d_]")
TEXT_NAME = re.compile(
    r"text[eos]?|testo|tekst|message|msg|comments?|kommentar|commentaire|comentario|content|body"
    r"|sentence|review|tweet|post|response|answer|antwort|feedback|utterance|description",
    re.IGNORECASE,
)
# Columns about a text, which are never the text.
LABEL_NAME = re.compile(
    r"(.*[ _.])?id|nr|name|date|time(stamp)?|user|author|sender|e-?mail|label|lang(uage)?"
    r"|score|rating|source|category",
    re.IGNORECASE,
)
_OTHER_NAME = re.compile(r"title|words?", re.IGNORECASE)
# What SurveyMonkey and Qualtrics put below the header.
_EXPORT_LABEL = re.compile(r'Open-Ended Response|\{"ImportId":.*')
_YEAR = re.compile(r"(19|20)\d\d")

Rows = Sequence[Sequence[str]]


def find_start(rows: Rows, options: ReadOptions) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row is a header."""
    candidates = _possible_starts(rows)
    certain = bool(options.header)
    if options.header is False:
        return 0, False
    if options.column and not options.column.isdecimal():
        named = [at for at in candidates if find_name(rows[at], options.column) is not None]
        if named:
            candidates, certain = named, True
    candidates = [at for at in candidates if not _is_title(rows[at], rows[at + 1 :])] or candidates
    scores = {at: sum(_votes(rows[at], rows[at + 1 :])) for at in candidates}
    best = max(candidates, key=lambda at: scores[at])
    # Leaving out the rows above a header takes more evidence than one short cell gives.
    if certain or scores[best] > 1:
        return best, True
    return candidates[0], scores[candidates[0]] >= 0


def count_subheaders(header: Sequence[str], below: Rows) -> int:
    """How many rows go on describing the columns, as a survey's export has under its codes."""
    count = 0
    while count < min(2, len(below)) and _describes(header, below[count], below[count + 1 :]):
        count += 1
    return count


def _describes(header: Sequence[str], cells: Sequence[str], below: Rows) -> bool:
    if any(map(_EXPORT_LABEL.fullmatch, cells)):
        return True
    if len(set(cells)) < max(2, _filled(header)) or not all(map(LETTER.search, cells)):
        return False
    restated = any(
        cell.replace(" ", "").casefold() == name.replace(" ", "").casefold()
        for cell, name in zip(cells, header, strict=False)
    )
    columns = (_column(below, index) for index in range(len(cells)))
    numeric = sum(len(values) > 2 and not any(map(LETTER.search, values[1:])) for values in columns)
    return numeric > 0 if restated else numeric > 1 and min(_votes(cells, below)) > 0


def _possible_starts(rows: Rows) -> list[int]:
    """Each row that is fuller than all before it, or as full and set off from them."""
    starts, fullest, gap = [], 0, False
    for index, cells in enumerate(rows[:MAX_TITLE_ROWS]):
        filled = _filled(cells)
        under_title = (
            index == 1
            and _is_plainly_header(cells, rows[2:])
            and not all(map(is_column_name, rows[0]))
        )
        if filled > fullest or (filled == fullest and (gap or under_title)):
            starts.append(index)
            fullest = filled
        gap = not filled
    return starts


def _is_plainly_header(cells: Sequence[str], below: Rows) -> bool:
    votes = _votes(cells, below)
    return 2 * votes.count(_FAMILIAR) > len(votes) and min(votes) >= 0


def commonest(numbers: Iterable[int]) -> int:
    return Counter(numbers).most_common(1)[0][0]


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _is_title(cells: Sequence[str], below: Rows) -> bool:
    """Whether the row is one cell of words above a wider table."""
    body = [row for row in below if any(row)]
    if _filled(cells) > 1 or not body or "".join(cells).isdecimal():
        return False
    return len(cells) < commonest(map(len, body)) or commonest(map(_filled, body)) > 2


def _column(rows: Rows, index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _votes(cells: Sequence[str], below: Rows) -> list[int]:
    """Each cell's evidence that it names the column below it (+), or is one of its values (-)."""
    return [_vote(cell, _column(below, index)) for index, cell in enumerate(cells) if cell]


def _vote(cell: str, values: Sequence[str]) -> int:
    # Joined files repeat their header, but "review" above "post" and "tweet" is a value.
    if is_column_name(cell) and 2 * sum(map(is_column_name, values)) <= len(values):
        return _FAMILIAR
    if _YEAR.fullmatch(cell) and not any(map(_YEAR.fullmatch, values)):
        return 0
    if not LETTER.search(cell) or cell in values:
        return -1
    if not values:
        return 0
    if _share(not LETTER.search(value) for value in values) > 0.5:
        return 1
    if cell[-1] in "?:":  # a survey's question
        return 1 if _share(value[-1] in "?:" for value in values) < 0.1 else -1
    if len(values) > 4 and len(cell) > 2 * max(map(len, values)):  # one above its short answers
        return 1
    if len(cell.split()) > 3 or cell[-1] in ".!。।":
        return -1
    return int(_share(len(value) > 2 * len(cell) for value in values) > 0.5)


def _share(flags: Iterable[bool]) -> float:
    found = list(flags)
    return sum(found) / len(found)


def is_column_name(cell: str) -> bool:
    return bool(
        TEXT_NAME.fullmatch(cell) or LABEL_NAME.fullmatch(cell) or _OTHER_NAME.fullmatch(cell)
    )
