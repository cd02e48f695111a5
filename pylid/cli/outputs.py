"""Which format results take, and writing them: to one place, or to a file for each language."""

from __future__ import annotations

import io
import os
import pickle
import stat
import sys
import tempfile
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from urllib.parse import quote

from pylid.cli import inputs
from pylid.cli.destination import output_to, refuse_to_replace, suffix_format
from pylid.cli.display import Display, counted
from pylid.cli.terminal import takes_colour
from pylid.errors import Hint, PylidError
from pylid.files import FORMATS, Labelled, Source, write_results
from pylid.files.table_writers import TABLE_FORMATS
from pylid.files.writers import WORD_FORMATS, check_format

LANGUAGE = "{language}"

Part = bytes | list[Labelled]  # some results, serialised already if the format allows

_JOINABLE = ("tsv", "csv", "jsonl", "lines", "conll")  # a header, then each record by itself
_BINARY = ("xlsx", "parquet")


@dataclass(frozen=True, slots=True)
class Writer:
    format: str  # one of FORMATS, or "table"
    source: Source
    names: Mapping[str, str]
    tagged: bool
    per_word: bool
    filtered: bool
    bom: bool
    escape_controls: bool

    def part(self, items: list[Labelled]) -> Part:
        if self.format in _JOINABLE and not self.per_word:
            return self._serialised(items).removeprefix(self._serialised([]))
        if self.source.kind == "parquet" and self.filtered:
            from pylid.files.parquet import alone

            for item, record in zip(items, alone([item.record for item in items]), strict=True):
                item.record = record
        return items

    def write(self, stream: IO[bytes], parts: Iterable[Part]) -> None:
        if self.format in _JOINABLE and not self.per_word:
            stream.write(self._serialised([]))
            stream.writelines(part for part in parts if isinstance(part, bytes))
            return
        batches = (part for part in parts if isinstance(part, list))
        if self.format == "table":
            display = Display(self.source, self.names, takes_colour(stream), fit=stream.isatty())
            stream.writelines(display.render(batch).encode() for batch in batches)
        else:
            self._write(stream, (item for batch in batches for item in batch))

    def _serialised(self, items: Iterable[Labelled]) -> bytes:
        self._write(stream := io.BytesIO(), items)
        return stream.getvalue()

    def _write(self, stream: IO[bytes], items: Iterable[Labelled]) -> None:
        write_results(
            stream,
            self.format,
            self.source,
            items,
            self.tagged,
            per_word=self.per_word,
            filtered=self.filtered,
            bom=self.bom,
            escape_controls=self.escape_controls,
        )


def writer_from(args: Namespace, source: Source, names: Mapping[str, str]) -> Writer:
    filtered = bool(args.keep or args.drop or args.split)
    path = args.output or (args.split if LANGUAGE in str(args.split) else None)
    saved = bool(args.output or args.split)
    format = args.format or suffix_format(path) or _fitting(args, source, saved, filtered)
    if format not in ("table", *FORMATS):
        unfit = ("lines",) if args.command == "tag" else ("lines", *WORD_FORMATS)
        suffixes = ", .".join(name for name in FORMATS if name not in unfit)
        raise PylidError(f"{path}: its suffix names no format; use .{suffixes} or --format")
    if format in WORD_FORMATS and args.command != "tag":
        raise PylidError(f".{format} labels each word: use pylid tag")
    if format in _BINARY and not saved and sys.stdout.isatty():
        raise PylidError(f"a terminal cannot show .{format}", Hint("output", f"results.{format}"))
    check_format("jsonl" if format == "table" else format, args.command == "tag", args.per_word)
    per_word = args.per_word or (
        source.kind == "words" and format in TABLE_FORMATS and args.command == "tag"
    )
    # A pipe may well end in a terminal.
    escape_controls = not args.split and not _is_file(args.output)
    how = (args.command == "tag", per_word, filtered, saved, escape_controls)
    return Writer(format, source, names, *how)


def _fitting(args: Namespace, source: Source, saved: bool, filtered: bool) -> str:
    """The format that suits the terminal, or else the input."""
    if args.per_word:
        return "tsv"
    if (
        filtered
        and source.kind in ("text", "documents")
        and source.columns[source.is_collection :] in (["line", "text"], ["text"])
    ):
        return "lines"
    if not saved and sys.stdout.isatty():
        return "table"
    if args.split and source.kind in _BINARY:
        return source.kind
    if source.kind in ("jsonl", "parquet"):
        return "jsonl"
    if args.command == "tag" and source.kind in WORD_FORMATS:
        return source.kind
    if source.kind in ("csv", "xlsx", "words"):
        return "tsv" if source.separator == "\t" else "csv"
    return "conll" if args.command == "tag" else "tsv"


def _is_file(output: str | None) -> bool:
    if output:
        return os.path.isfile(output) or not os.path.exists(output)
    with suppress(OSError):
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False


def write_split(args: Namespace, writer: Writer, batches: Iterable[Mapping[str, Part]]) -> str:
    """Writes a file for each language, and says where.

    The parts wait in one nameless file. So a thousand languages need no thousand open files and
    compressors, and nothing appears before every record is labelled.
    """
    pattern = args.split
    if LANGUAGE not in pattern:
        suffix = "txt" if writer.format in ("lines", "table") else writer.format
        if os.path.splitext(pattern)[1] and not os.path.isdir(pattern):
            raise PylidError(f"{pattern}: --split takes a folder, or a name with {LANGUAGE} in it")
        pattern = os.path.join(pattern, f"{LANGUAGE}.{suffix}")
        if any(Path(args.split).glob(f"*.{suffix}")):
            message = f"{args.split}: holds .{suffix} files already"
            raise PylidError(message, Hint("split", pattern, "to replace them"))
    folder = Path(pattern.partition(LANGUAGE)[0] + "x").parent
    folder = next(one for one in (folder, *folder.parents) if one.exists())
    with tempfile.TemporaryFile(dir=folder) as spool:
        places = defaultdict[str, list[int]](list)
        for parts in batches:
            for language, part in parts.items():
                places[
                    pattern.replace(LANGUAGE, quote(language, safe="").replace(".", "_"))
                ].append(spool.tell())
                pickle.dump(part, spool)

        def spooled(path: str) -> Iterator[Part]:
            for place in places[path]:
                spool.seek(place)
                yield pickle.load(spool)

        for path in places:
            refuse_to_replace(path, inputs.paths_read(args))
        for path in places:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            with output_to(path) as stream:
                writer.write(stream, spooled(path))
    return f"{counted(len(places), 'file')}, as {pattern}"
