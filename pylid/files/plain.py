"""Running text, cut into lines or paragraphs or taken whole."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from pylid.errors import Hint
from pylid.files.source import Record, Source
from pylid.text.inputs import MAX_TEXT_LENGTH

OPENING_LENGTH = 80


def read_plain(source: Source, lines: Iterable[str], unit: str, counter: str = "line") -> None:
    if unit == "page":
        source.note("there are no pages, so it is taken whole")
    if unit in ("page", "whole"):
        # A whole document is no table cell, so tables of results show how it starts.
        source.columns, source.column = ["opening"], 0
        source.records = _whole(source, lines)
    else:
        source.columns, source.column = [counter, "text"], 1
        source.records = _lines(lines) if unit == "line" else _paragraphs(source, lines)


def read_pages(source: Source, pages: Iterable[str]) -> None:
    source.columns, source.column = ["page", "opening"], 1
    source.records = (
        Record(text, number, (number, _opening(text)), fields={"page": number})
        for number, text in enumerate(pages, 1)
    )


def whole_file(source: Source, lines: Iterable[str]) -> str:
    """For a format that is parsed in one piece."""
    return _join(source, lines, "a file of this kind")


def from_texts(texts: Iterable[str], name: str = "text") -> Source:
    """A source with one record for each string."""
    records = (Record(text, number, (text,)) for number, text in enumerate(texts, 1))
    return Source(name, columns=["text"], column=0, records=records)


def _lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            yield Record(line, number, (number, line))


def _paragraphs(source: Source, lines: Iterable[str]) -> Iterator[Record]:
    for filled, group in itertools.groupby(enumerate(lines, 1), lambda pair: bool(pair[1].strip())):
        if filled:
            number, first = next(group)
            text = _one_text(source, itertools.chain([first], (line for _, line in group)))
            yield Record(text, number, (number, text))


def _whole(source: Source, lines: Iterable[str]) -> Iterator[Record]:
    text = _one_text(source, lines).rstrip("\n")
    yield Record(text, 1, (_opening(text),), fields={})


def _opening(text: str) -> str:
    return " ".join(text.lstrip()[:OPENING_LENGTH].split())


def _one_text(source: Source, lines: Iterable[str]) -> str:
    return _join(source, lines, "one text", Hint("unit", "line"))


def _join(source: Source, lines: Iterable[str], what: str, *hints: Hint) -> str:
    kept, length = [], -1
    for line in lines:
        kept.append(line)
        length += len(line) + 1
        if length > MAX_TEXT_LENGTH:
            raise source.error(f"{what} may have {MAX_TEXT_LENGTH:,} characters at most", *hints)
    return "\n".join(kept)
