"""Which of a table's columns holds the text."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from pylid.errors import Hint
from pylid.files.column_names import find_name
from pylid.files.headers import LABEL_NAME, LETTER, TEXT_NAME
from pylid.files.source import ReadOptions, Source, choose

_CODE = re.compile(r"(?=[!-~]*[\d@/_])[!-~]+")  # an id, a date, an address or a link
_NAMED_WEIGHT = 4  # how many times over the writing counts under a name such as "comment"

Body = Sequence[Sequence[object]]


def pick_column(source: Source, body: Body, options: ReadOptions) -> None:
    """Leaves `source.column` unset where no column is the obvious one."""
    if options.column is not None:
        headings = ([str(cell) for cell in row] for row in source.headings([]))
        names = next((h for h in headings if find_name(h, options.column) is not None), None)
        source.column = choose(source, "column", names or source.columns, options.column)
        return
    source.column = _obvious_column(source.columns, body)
    if source.column is not None:
        source.note(
            f'the text is in column {source.column + 1}, "{source.columns[source.column]}"',
            Hint("column", when="for another"),
        )


def _obvious_column(names: Sequence[str], body: Body) -> int | None:
    """The column called "text", or else the one with by far the most writing in it."""
    if len(names) == 1:
        return 0
    # Each distinct value counts once, so that a column of categories weighs little.
    columns = [_distinct_texts(body, index) for index in range(len(names))]
    if (exact := find_name(names, "text")) is not None:
        return exact if columns[exact] or not any(columns) else None
    names = [name.strip().rpartition(".")[2] or name for name in names]  # "doc.body" is a body
    named = [bool(TEXT_NAME.fullmatch(name)) for name in names]
    prose = [[text for text in texts if not _CODE.fullmatch(text)] for texts in columns]
    weights = [
        (_letters(texts) + 1) * _NAMED_WEIGHT if is_named else _letters(texts)
        for texts, is_named in zip(prose, named, strict=True)
    ]
    second, first = sorted(weights)[-2:]
    best = weights.index(first)
    if first <= 2 * second or (body and not columns[best]):
        return None
    if named[best]:
        return best
    unanswered = any(is_named and not texts for is_named, texts in zip(named, columns, strict=True))
    is_label = LABEL_NAME.fullmatch(names[best]) or _are_names(prose[best])
    return None if unanswered or is_label else best


def _distinct_texts(body: Body, index: int) -> set[str]:
    cells = (cell for row in body for cell in row[index : index + 1])
    return {cell.strip() for cell in cells if isinstance(cell, str)} - {""}


def _letters(texts: Collection[str]) -> int:
    return sum(len(LETTER.findall(text)) for text in texts)


def _are_names(texts: Collection[str]) -> bool:
    """Whether most are a few capitalised words, as people and places are."""
    words = [text.split() for text in texts]
    return 2 * sum(len(w) < 5 and w[0].istitle() and w[-1].istitle() for w in words) > len(words)
