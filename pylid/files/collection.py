"""Several files, or the files of a folder, read as one source."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pylid.errors import FileError, Note
from pylid.files.opening import SUFFIXES, open_source
from pylid.files.source import ReadOptions, Record, Source, unused_name


@dataclass(frozen=True, slots=True)
class _Member:
    path: str
    options: ReadOptions
    in_folder: bool

    @contextmanager
    def opened(self) -> Iterator[Source]:
        """Under its real names: pseudonyms are given over all the files at once."""
        with open_source(self.path, replace(self.options, pseudonyms=False)) as source:
            if self.options.pseudonyms:
                source.require_senders()
            yield source


def open_files(paths: Sequence[str], options: ReadOptions | None = None) -> Source:
    """Opens files and folders. A folder's documents are taken whole unless `options.unit` is set.

    A named file that cannot be read raises before any record is given. One that was only found
    in a folder becomes a broken record on line 0.
    """
    options = options or ReadOptions()
    if len(paths) == 1 and not os.path.isdir(paths[0]):
        return open_source(paths[0], options)
    combined = Source(", ".join(paths), columns=["file"])
    members = [member for path in paths for member in _members(combined, path, options)]
    kinds = set()
    for member in members:
        try:
            with member.opened() as source:
                source.require_column()
        except FileError:
            if not member.in_folder:
                raise
            continue
        kinds.add(source.kind)
        places = _places(combined.columns, source.columns)
        if combined.column is None:
            combined.column, combined.separator = places[source.column or 0], source.separator
    combined.columns[0] = unused_name("file", combined.columns[1:], "source_")
    combined.kind = kinds.pop() if len(kinds) == 1 else "text"
    combined.column = combined.column or 0
    combined.records = _records(combined, members)
    if options.pseudonyms:
        from pylid.files.pseudonyms import pseudonymise  # slow to import

        pseudonymise(combined, options.names)
    return combined


def _members(combined: Source, path: str, options: ReadOptions) -> list[_Member]:
    if not os.path.isdir(path):
        return [_Member(path, options, in_folder=False)]
    files = [
        file
        for file in sorted(Path(path).rglob("*"))
        # Hidden files, and the lock files that Office leaves beside an open document.
        if file.is_file()
        and not any(p.startswith((".", "~$")) for p in file.relative_to(path).parts)
    ]
    others = [file.name for file in files if file.suffix.lower() not in SUFFIXES]
    if len(others) == len(files):
        raise FileError(f"{path}: holds no file that pylid reads ({' '.join(SUFFIXES)})")
    if others:
        more = f" and {len(others) - 3:,} more" if len(others) > 3 else ""
        combined.notes.append(
            Note(f"{path}: not a kind that pylid reads: {', '.join(others[:3])}{more}")
        )
    whole = replace(options, unit=options.unit or "whole")
    return [_Member(str(file), whole, True) for file in files if file.suffix.lower() in SUFFIXES]


def _places(columns: list[str], names: Sequence[str]) -> list[int]:
    """Where each of a file's columns goes among `columns`, which grows to hold new ones."""
    places = [0]  # taken by the file's name
    for name in names:
        free = (at for at, column in enumerate(columns) if column == name and at not in places)
        places.append(next(free, len(columns)))
        if places[-1] == len(columns):
            columns.append(name)
    return places[1:]


def _records(combined: Source, members: Sequence[_Member]) -> Iterator[Record]:
    width = len(combined.columns)
    for index, member in enumerate(members):
        label = member.path
        try:
            with member.opened() as source:
                source.notes, opening_notes = combined.notes, source.notes
                combined.notes += opening_notes
                source.senders = combined.senders
                combined.progress = lambda: (index + (source.progress() or 0)) / len(members)  # noqa: B023
                places = _places(combined.columns, source.columns)
                for record in source:
                    cells: list[object] = [
                        label,
                        *[None] * (width - 1),
                        *record.cells[len(places) :],
                    ]
                    for place, cell in zip(places, record.cells, strict=False):
                        cells[place] = cell
                    record.cells, record.file = cells, label
                    yield record
        except FileError as error:
            if not member.in_folder:
                raise
            problem = str(error).removeprefix(f"{member.path}: ")
            yield Record("", 0, [label, *[None] * (width - 1)], problem, {}, label)
