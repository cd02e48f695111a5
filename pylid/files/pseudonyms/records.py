"""Pseudonyms for a whole source: its texts, their tokens, and all that stands beside them."""

from __future__ import annotations

import re
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pylid.catalogue import NO_LANGUAGE
from pylid.errors import Hint, Note
from pylid.files.pseudonyms.names import Found
from pylid.files.pseudonyms.people import Pseudonyms, Report, replaced
from pylid.files.source import Record, Source
from pylid.identifier import Identifier
from pylid.tagging.results import Token

_FILE_COLUMNS = ("file", "source_file")
_LISTED = 40


def pseudonymise(source: Source, names: Sequence[str] = ()) -> None:
    """Makes a source give its records under pseudonyms, and report on them in its notes."""
    source.require_senders()
    source.records = _disguised(source, source.records, names)


class Disguise:
    """All the records of a source under pseudonyms, as `.records`."""

    def __init__(
        self,
        source: Source,
        records: Sequence[Record],
        names: Iterable[str] = (),
        identifier: Identifier | None = None,
    ) -> None:
        self._source, self._sender = source, source.require_senders()
        senders = (str(record.cells[self._sender] or "") for record in records)
        texts = [record.text for record in records]
        self._people = Pseudonyms(
            filter(None, [*source.senders, *senders]), texts, names, identifier
        )
        self._files: dict[str, str] = {}
        self._changes = [self._people.changes(text) for text in texts]
        self.records = list(map(self._record, records, self._changes))
        self.report = self._people.report()

    def tokens(self, index: int, tokens: Sequence[Token]) -> list[tuple[int | None, Token]]:
        """A record's tokens in its new text, each with its old place, or None if it is new."""
        text, ends = self.records[index].text, [token.end for token in tokens]
        moved: list[tuple[int | None, Token]] = []
        position = shift = 0
        for start, end, handle in [*self._changes[index], Found(sys.maxsize, sys.maxsize, "")]:
            for place in range(bisect_right(ends, position), len(tokens)):
                token = tokens[place]
                left = max(token.start, position), min(token.end, start)
                if left[0] >= left[1]:
                    break
                moved.append((place, _moved(token, text, *left, shift)))
            if name := handle.strip():
                at = start + shift + handle.index(name)
                moved.append((None, Token(name, at, at + len(name), NO_LANGUAGE, 1.0)))
            position, shift = end, shift + len(handle) - (end - start)
        return moved

    def _record(self, record: Record, changes: Sequence[Found]) -> Record:
        text = replaced(record.text, changes)
        cells = [text if cell == record.text else cell for cell in record.cells]
        for column, cell in enumerate(record.cells):
            name = self._source.columns[column] if column < len(self._source.columns) else ""
            if not cell or column == self._source.column or name == "time":
                continue
            if column == self._sender:
                cells[column] = self._people.of(str(cell))
            elif name in _FILE_COLUMNS:
                cells[column] = self._file(str(cell))
            elif isinstance(cell, str) and cell != record.text:
                cells[column] = self._people.hide(cell)
        file = record.file and self._file(record.file)
        # A plain record, since one from an annotated file holds the original document.
        return Record(text, record.line, tuple(cells), record.problem, file=file, chat=record.chat)

    def _file(self, name: str) -> str:
        """An export is named after the other person in the chat."""
        return self._files.setdefault(name, f"chat {len(self._files) + 1}")


def _moved(token: Token, text: str, start: int, end: int, shift: int) -> Token:
    """What is left of a token between `start` and `end`, once it has moved."""
    whole = (start, end) == (token.start, token.end)
    parts = (replace(p, start=p.start + shift, end=p.end + shift) for p in token.parts if whole)
    start, end = start + shift, end + shift
    return replace(token, text=text[start:end], start=start, end=end, parts=tuple(parts))


def _disguised(source: Source, records: Iterable[Record], names: Sequence[str]) -> Iterator[Record]:
    disguise = Disguise(source, list(records), names)  # someone can be named before they write
    _note(source, disguise.report)
    yield from disguise.records


def _note(source: Source, report: Report) -> None:
    kinds = Counter({"senders": len(report.senders)})
    for typed, _, count in report.replaced:
        kinds[_kind(typed)] += count
    source.note(f"replaced: {_listed([f'{kind} {count:,}' for kind, count in kinds.items()])}")
    senders = [f"{name} = {pseudonym}" for name, pseudonym in report.senders.items()]
    in_texts = [f"{typed} = {handle} ({count:,})" for typed, handle, count in report.replaced]
    source.notes += (Note(_listed(key), private=True) for key in (senders, in_texts) if key)
    if report.remaining:
        words = _listed([f"{word} ({count:,})" for word, count in report.remaining])
        source.note(f"name-like words that remain: {words}", Hint("names", when="to replace any"))


def _kind(typed: str) -> str:
    if not any(map(str.isalpha, typed)):
        return "phone numbers"
    return "handles and addresses" if re.search("[@/_#]", typed) else "names"


def _listed(items: Sequence[str]) -> str:
    more = f", and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more
