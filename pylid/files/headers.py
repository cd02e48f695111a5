"""Where a table starts, below any title, and whether its first row names the columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pylid.files.source import ReadOptions, find_name

MAX_TITLE_ROWS = 20

LETTER = re.compile(r"[^\W\d_]")
TEXT_NAME = re.compile(
    r"text[eos]?|testo|tekst|message|msg|comments?|kommentar|commentaire|comentario|content|body"
    r"|sentence|review|tweet|post|response|answer|antwort|feedback|utterance|description",
    re.IGNORECASE,
)
_OTHER_NAME = re.compile(
    r"(.*[ _])?id|nr|name|date|time(stamp)?|user|author|sender|e-?mail|label|lang(uage)?|score"
    r"|rating|title|source|category|words?",
    re.IGNORECASE,
)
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
    scores = {at: _header_score(rows[at], rows[at + 1 :]) for at in candidates}
    best = max(candidates, key=lambda at: scores[at])
    # Leaving out the rows above a header takes more evidence than one short cell gives.
    if certain or scores[best] > 1:
        return best, True
    return candidates[0], scores[candidates[0]] >= 0


def _possible_starts(rows: Rows) -> list[int]:
    """Each row that is fuller than all before it, or as full and set off from them."""
    starts, fullest, gap = [], 0, False
    for index, cells in enumerate(rows[:MAX_TITLE_ROWS]):
        filled = _filled(cells)
        under_title = index == 1 and 2 * sum(map(is_column_name, cells)) > filled
        if filled > fullest or (filled == fullest and (gap or under_title)):
            starts.append(index)
            fullest = filled
        gap = not filled
    return starts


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


def _header_score(cells: Sequence[str], below: Rows) -> int:
    """Evidence that a row names the columns below it, less evidence that it is one of them."""
    return sum(
        _vote(cell, [row[index] for row in below if index < len(row) and row[index]])
        for index, cell in enumerate(cells)
        if cell
    )


def _vote(cell: str, values: Sequence[str]) -> int:
    if is_column_name(cell) and 2 * values.count(cell) <= len(values):  # joined files repeat it
        return 2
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
    if len(cell.split()) > 3 or cell[-1] in ".!。।":
        return -1
    return int(_share(len(value) > 2 * len(cell) for value in values) > 0.5)


def _share(flags: Iterable[bool]) -> float:
    found = list(flags)
    return sum(found) / len(found)


def is_column_name(cell: str) -> bool:
    return bool(TEXT_NAME.fullmatch(cell) or _OTHER_NAME.fullmatch(cell))
