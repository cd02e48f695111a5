"""Several files, as of a folder or an archive, read as one source."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pylid.errors import FileError, Note
from pylid.files.column_names import unused_name
from pylid.files.kinds import SUFFIXES, is_readable
from pylid.files.source import Item, ReadOptions, Record, Source

# Hidden files, the lock files that Office leaves, and what macOS adds to a zip.
_HIDDEN = (".", "~$", "__MACOSX")
_RUNNING_TEXT = frozenset({"text", "docx", "pdf", "html", "subtitles"})


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    read: Callable[[Source, ReadOptions], None]
    found: bool = True  # False if the user named it

    @contextmanager
    def opened(self, options: ReadOptions) -> Iterator[Source]:
        with Source(self.name) as source:
            unit = options.unit or ("whole" if self.found else None)
            self.read(source, replace(options, unit=unit))
            source.require_column()
            if options.pseudonyms:
                source.require_senders()
            yield source


def documents_among(source: Source, place: str, files: Sequence[tuple[str, Item]]) -> list[Item]:
    """Of (path, file) pairs, the files that are not hidden and are of a kind that pylid reads."""
    files = [f for f in files if not any(part.startswith(_HIDDEN) for part in f[0].split("/"))]
    others = [path.rpartition("/")[2] for path, _ in files if not is_readable(path)]
    if len(others) == len(files):
        raise FileError(f"{place}: holds no file that pylid reads ({' '.join(SUFFIXES)})")
    if others:
        more = f" and {len(others) - 3:,} more" if len(others) > 3 else ""
        names = ", ".join(others[:3]) + more
        source.notes.append(Note(f"{place}: left out, as not a kind that pylid reads: {names}"))
    return [file for path, file in files if is_readable(path)]


def read_collection(combined: Source, members: Sequence[Member], options: ReadOptions) -> None:
    """Opens each member once for its columns, and again when its records are wanted."""
    combined.columns, combined.is_collection = ["file"], True
    kinds: set[str] = set()
    for member in members:
        try:
            with member.opened(options) as source:
                places = _places(combined.columns, source)
        except FileError:
            if not member.found or len(members) == 1:
                raise
            continue
        if not kinds:
            combined.column, combined.separator = places[source.column or 0], source.separator
            combined.decimal_comma, combined.schema = source.decimal_comma, source.schema
        elif source.schema != combined.schema:
            combined.schema = None
        kinds.add(source.kind)
    combined.columns[0] = unused_name("file", combined.columns[1:], "source_")
    combined.kind = "documents" if len(kinds) != 1 or kinds < _RUNNING_TEXT else kinds.pop()
    combined.column = combined.column or 0
    combined.records = _records(combined, members, options)


def _places(columns: list[str], source: Source) -> list[int]:
    """Where each of a file's columns goes among `columns`, which grows to hold new ones."""
    places = [0]  # taken by the file's name
    for name in source.columns[source.is_collection :]:
        free = (at for at, column in enumerate(columns) if column == name and at not in places)
        places.append(next(free, len(columns)))
        if places[-1] == len(columns):
            columns.append(name)
    return places if source.is_collection else places[1:]


def _records(combined: Source, members: Sequence[Member], options: ReadOptions) -> Iterator[Record]:
    blank: list[object] = [None] * len(combined.columns)
    for index, member in enumerate(members):
        try:
            with member.opened(options) as source:
                source.notes, opening_notes = combined.notes, source.notes
                combined.notes += opening_notes
                source.senders, source.members = combined.senders, combined.members
                combined.progress = lambda: (index + (source.progress() or 0)) / len(members)  # noqa: B023
                places = _places(combined.columns, source)
                for record in source:
                    cells = [*blank, *record.cells[len(places) :]]
                    for place, cell in zip(places, record.cells, strict=False):
                        cells[place] = cell
                    cells[0] = record.file = f"{member.name}/{record.file}".removesuffix("/")
                    record.cells = cells
                    yield record
        except FileError as error:
            if not member.found:
                raise
            problem = str(error).removeprefix(f"{member.name}: ")
            yield Record("", 0, [member.name, *blank[1:]], problem, {}, member.name)
