"""What every reader takes and gives: options in, a stream of records out."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from pylid.errors import FileError, Hint, Note
from pylid.files.column_names import distinct_names, find_name, numbered

UNITS = ("line", "paragraph", "page", "whole")
TABLE_KINDS = ("csv", "xlsx", "jsonl", "parquet")
KINDS = (
    *("text", "docx", "pdf", "html", "subtitles", "whatsapp", "conll", "conllu", "eaf"),
    *TABLE_KINDS,
)
ANNOTATED_KINDS = ("conll", "conllu", "eaf", "words")  # "words" is a table of one row a word
HEAD_SIZE = 200  # lines or rows from which a file's kind, separator and header are judged

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Overrules what a reader would work out for itself."""

    column: str | None = None  # a name, or a number counted from 1
    encoding: str | None = None
    unit: str | None = None  # one of UNITS, for documents
    sheet: str | None = None  # a name, or a number counted from 1
    header: bool | None = None
    pseudonyms: bool = False
    kind: str | None = None  # one of KINDS
    names: Sequence[str] = ()  # more names for `pseudonyms` to replace
    tier: str | None = None  # ELAN's tiers of text: names or numbers, parted by commas
    labels: Mapping[str, str] | None = None  # what an annotated file's own labels stand for
    label_column: str | None = None  # a name or number or, in CoNLL-U, a key of MISC
    expect_labels: bool = False  # what may be labelled words is, and each label must be valid
    any_labels: bool = False  # lifts that last demand, for labels that are only passed on
    cells_only: bool = False  # no text is wanted, so `column` need hold none
    limited: bool = False  # refuse what unpacks past the limit, where every record will be kept


class EmptyFileError(FileError):
    """The file holds nothing at all."""


@dataclass(frozen=True, slots=True)
class Shown:
    """A number or date whose spelling matters: the postcode 01067, or 1.10 in JSON."""

    value: Any
    text: str
    format: str | None = None  # Excel's code for that spelling

    def __str__(self) -> str:
        return self.text


@dataclass(slots=True)
class Record:
    """One text to label, with everything that stood beside it in its file."""

    text: str
    line: int  # where it starts, from 1: a line, a sheet's row or a document's paragraph
    cells: Sequence[object]  # under `Source.columns`; longer if the row overruns its header
    problem: str | None = None  # why the record is broken and must be passed over
    fields: dict[str, object] | None = None  # its JSON form, where `cells` is not that
    file: str = ""  # set only when several files are read as one source
    chat: bool = False  # a message, to be tagged with all the others of its file
    original: object = None  # the row in its reader's form, for a writer of the same format


Write = Callable[[Record, Sequence[object]], None]  # a record, and the values to add to it


@dataclass(frozen=True, slots=True)
class Unparsed:
    """Records that are still lines of their file, so that another process can parse them."""

    lines: Iterable[str]
    parse: Callable[[Iterable[tuple[int, str]]], Iterator[Record]]  # takes numbered lines
    first: int = 1

    def __iter__(self) -> Iterator[Record]:
        return self.parse(enumerate(self.lines, self.first))


def _unknown() -> None:
    return None


@dataclass(eq=False)
class Source:
    """An open file. Iterate over it once for its records."""

    name: str
    kind: str = "text"
    columns: list[str] = field(default_factory=list)
    column: int | None = None  # index of the text; None while no column is the obvious one
    records: Iterable[Record] = ()
    encoding: str | None = None
    separator: str = ","
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    tiers: list[str] = field(default_factory=list)
    header_line: int = 0  # 0 if a table has no header
    subheaders: list[list[object]] = field(default_factory=list)  # such as a survey's questions
    decimal_comma: bool = False
    original: object = None  # what the writer of the same format needs to give the file back
    schema: Any = None  # Arrow's, if every record is a row of Parquet with the same columns
    is_collection: bool = False  # of several files, which the first column names
    senders: list[str] = field(default_factory=list)  # of a chat, even of attachments alone
    members: list[str] = field(default_factory=list)  # whom a chat's notices name
    notes: list[Note] = field(default_factory=list)
    progress: Callable[[], float | None] = _unknown  # share read, where the size is known
    resources: ExitStack = field(default_factory=ExitStack)

    def __iter__(self) -> Iterator[Record]:
        self.require_column()
        return iter(self.records)

    def require_column(self) -> None:
        if self.column is None:
            raise self.error(
                f"no column is the obvious text among {numbered(self.columns)}", Hint("column")
            )

    @property
    def sender_column(self) -> int | None:
        """Tables may name people in any column, so only a chat or a transcript has senders."""
        if self.kind in TABLE_KINDS:
            return None
        found = (find_name(self.columns, name) for name in ("sender", "speaker"))
        return next((column for column in found if column is not None), None)

    @property
    def has_documents(self) -> bool:
        """Whether its records are whole documents or pages, which results show by their opening."""
        return "opening" in self.columns and self.kind not in TABLE_KINDS

    def require_senders(self) -> int:
        if self.sender_column is None:
            raise self.error("is not a WhatsApp chat, so it has no senders to give pseudonyms")
        return self.sender_column

    def headings(self, added: Sequence[str]) -> list[Sequence[object]]:
        """The rows above the results."""
        blank = [None] * len(added)
        return [[*self.columns, *added], *([*cells, *blank] for cells in self.subheaders)]

    def row(self, record: Record, added: Sequence[object]) -> Sequence[object]:
        """A row of results. Cells that overrun the header follow the added ones."""
        width = len(self.columns)
        return (*record.cells[:width], *added, *record.cells[width:])

    def keys(self, count: int) -> Sequence[str]:
        """A distinct name for each of so many cells."""
        return distinct_names(tuple(self.columns), count)

    def detached(self) -> Source:
        """What writers need to know of the source, without its open file: it can be pickled."""
        return replace(
            self, records=(), original=None, notes=[], progress=_unknown, resources=ExitStack()
        )

    def error(self, cause: str, *hints: Hint) -> FileError:
        return FileError(f"{self.name}: {cause}", *hints)

    @contextmanager
    def reporting_damage(self) -> Iterator[None]:
        """Each format's library fails in many ways on a damaged file."""
        try:
            yield
        except (FileError, ImportError, MemoryError):
            raise
        except Exception as error:
            detail = str(error).partition("\n")[0][:100] or type(error).__name__
            raise self.error(f"is damaged or incomplete ({detail})") from error

    def note(self, remark: str, *hints: Hint) -> None:
        self.notes.append(Note(f"{self.name}: {remark}", hints))

    def close(self) -> None:
        self.resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def peek(items: Iterable[Item], count: int = HEAD_SIZE) -> tuple[list[Item], Iterator[Item]]:
    """The first items, and an iterator that still gives all of them."""
    rest = iter(items)
    head = list(itertools.islice(rest, count))
    return head, itertools.chain(head, rest)


def choose(source: Source, what: str, names: Sequence[str], wanted: str) -> int:
    """The index of the column or sheet that the user gave by name or by number."""
    index = find_name(names, wanted)
    if index is not None:
        return index
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise source.error(f'no {what} "{wanted}"; choose from {numbered(names)}')
