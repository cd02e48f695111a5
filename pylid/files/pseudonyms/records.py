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
from pylid.files.annotated.sentences import AnnotatedRecord
from pylid.files.labelled import Labelled
from pylid.files.pseudonyms.names import Found
from pylid.files.pseudonyms.people import Pseudonyms, Report, replaced
from pylid.files.source import Record, Source
from pylid.identifier import Identifier
from pylid.tagging.results import Token

_FILE_COLUMNS = ("file", "source_file")
_TIME_COLUMNS = ("time", "start", "end")
_LISTED = 40

_Moved = list[tuple[int | None, Token]]  # each token, after its old place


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
        column = source.require_senders()
        self._source, self._sender_column = source, source.columns[column]
        senders = [*source.senders, *(str(record.cells[column] or "") for record in records)]
        texts = [record.text for record in records]
        self._people = Pseudonyms(filter(None, senders), texts, names, identifier, source.members)
        self._files: dict[str, str] = {}
        self._changes = [self._people.changes(text) for text in texts]
        self.records = list(map(self._record, records, self._changes))
        self.report = self._people.report()

    def row(self, index: int, row: Labelled) -> Labelled:
        """The result for one of the records, with its labels moved along with its words."""
        record = self.records[index]
        if row.tokens is None or not self._changes[index]:
            return replace(row, record=record)
        moved = _moved_tokens(row.tokens, self._changes[index], record.text)
        return Labelled.from_tokens(record, (t for _, t in moved), _still(row.checked, moved))

    def origins(self, index: int, row: Labelled) -> list[int | None]:
        """For each token of `row(index, row)`, its place among the real ones; None for a handle."""
        moved = _moved_tokens(row.tokens or (), self._changes[index], self.records[index].text)
        return [place for place, _ in moved]

    def _record(self, record: Record, changes: Sequence[Found]) -> Record:
        text = replaced(record.text, changes)

        def hidden(name: str, value: object) -> object:
            if isinstance(value, dict):
                return {key: hidden(key, each) for key, each in value.items()}
            if not value or name in _TIME_COLUMNS:
                return value
            if name == self._sender_column:
                return self._people.of(str(value))
            if name in _FILE_COLUMNS:
                return self._file(str(value))
            if value == record.text:
                return text
            return self._people.hide(value) if isinstance(value, str) else value

        names = self._source.keys(len(record.cells))
        disguised = replace(
            record,
            text=text,
            cells=tuple(map(hidden, names, record.cells)),
            fields=record.fields and {key: hidden(key, v) for key, v in record.fields.items()},
            file=record.file and self._file(record.file),
            original=None,  # a writer would copy it, names and all
        )
        if not isinstance(disguised, AnnotatedRecord):
            return disguised
        moved = _moved_tokens(disguised.tokens, changes, text)
        tokens, checked = [token for _, token in moved], _still(disguised.checked, moved)
        return replace(disguised, tokens=tokens, checked=checked)

    def _file(self, name: str) -> str:
        """An export is named after the other person in the chat."""
        return self._files.setdefault(name, f"chat {len(self._files) + 1}")


def _moved_tokens(tokens: Sequence[Token], changes: Sequence[Found], text: str) -> _Moved:
    """The tokens in the changed `text`. Each handle is one, in place of those that it covers."""
    if not tokens:
        return []
    ends = [token.end for token in tokens]
    moved: _Moved = []
    position = shift = 0
    for start, end, handle in [*changes, Found(sys.maxsize, sys.maxsize, "")]:
        for place in range(bisect_right(ends, position), len(tokens)):
            first, last = max(tokens[place].start, position), min(tokens[place].end, start)
            if first >= last:
                break
            if (token := _moved(tokens[place], text, first, last, shift)).text:
                moved.append((place, token))
        if name := handle.strip():
            at = start + shift + handle.index(name)
            moved.append((None, Token(name, at, at + len(name), NO_LANGUAGE, 1.0)))
        position, shift = end, shift + len(handle) - (end - start)
    return moved


def _still(checked: frozenset[int], moved: _Moved) -> frozenset[int]:
    return frozenset(at for at, (place, _) in enumerate(moved) if place in checked)


def _moved(token: Token, text: str, start: int, end: int, shift: int) -> Token:
    """What is left of a token between `start` and `end`, once it has moved."""
    whole = (start, end) == (token.start, token.end)
    parts = (replace(p, start=p.start + shift, end=p.end + shift) for p in token.parts if whole)
    left = text[start + shift : end + shift]
    start, left = end + shift - len(left.lstrip()), left.strip()
    return replace(token, text=left, start=start, end=start + len(left), parts=tuple(parts))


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
        # All of them, since one that is not shown cannot be added.
        words = ", ".join(f"{word} ({count:,})" for word, count in report.remaining)
        source.note(f"name-like words that remain: {words}", Hint("names", when="to replace any"))


def _kind(typed: str) -> str:
    if not any(map(str.isalpha, typed)):
        return "phone numbers"
    return "handles and addresses" if re.search("[@/_#]", typed) else "names"


def _listed(items: Sequence[str]) -> str:
    more = f", and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more
