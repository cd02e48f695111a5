"""`pylid identify` and `pylid tag`."""

from __future__ import annotations

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

import pylid
from pylid.cli import inputs
from pylid.cli.display import Display, summary_lines
from pylid.cli.terminal import Console, takes_colour
from pylid.errors import PylidError
from pylid.files import (
    FORMATS,
    Labelled,
    Source,
    Summary,
    from_texts,
    identify_records,
    tag_records,
    write_results,
)
from pylid.files.compression import plain_suffix

_SUFFIX_FORMATS = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl", ".tab": "tsv"}


def label(args: Namespace, console: Console) -> int:
    files = [] if args.texts and args.texts != ["-"] else args.files or ["-"]
    inputs.refuse_to_replace(args.output, [*files, *args.profiles, args.settings])
    identifier = inputs.identifier_from(args)
    names = {language.tag: language.name for language in identifier.languages()}
    if inputs.reads_keyboard(args) and _format(args, from_texts([])) == "table" and not args.output:
        return _answer_each_line(args, console, identifier, names)
    summary = Summary()
    with inputs.source_from(args, console) as source:
        source.require_column()
        format = _format(args, source)
        reporter = inputs.Reporter(source, console)
        reporter.report()

        def batches(stream: IO[bytes]) -> Iterator[list[Labelled]]:
            for batch in _label(args, source, identifier):
                summary.add(batch)
                reporter.report([item.record for item in batch])
                if stream.isatty():
                    console.clear_progress()
                yield batch
                stream.flush()
                console.progress(source.progress(), f"{summary.total:,} texts")

        with inputs.output_to(args.output) as stream:
            _write(args, stream, format, source, batches(stream), names)
            stream.flush()
    reporter.report()
    if not summary.total:
        console.warn(f"{source.name}: holds no text")
    elif summary.total > 1 or args.output:
        for line in summary_lines(summary, names, tagged=args.command == "tag"):
            console.say(line)
    if args.output:
        console.say(f"Saved {args.output}")
    return 1 if reporter.unreadable_files or 0 < summary.total == summary.broken else 0


def _label(
    args: Namespace, source: Source, identifier: pylid.Identifier
) -> Iterator[list[Labelled]]:
    if args.command == "tag":
        return tag_records(source, identifier, args.min_confidence, args.conversation)
    return identify_records(source, identifier, args.method, args.min_confidence)


def _answer_each_line(
    args: Namespace, console: Console, identifier: pylid.Identifier, names: dict[str, str]
) -> int:
    display = Display(from_texts([]), names, takes_colour(sys.stdout))
    for line in inputs.typed_lines(console):
        for batch in _label(args, from_texts([line]), identifier):
            print(display.render(batch), end="", flush=True)
    return 0


def _write(
    args: Namespace,
    stream: IO[bytes],
    format: str,
    source: Source,
    batches: Iterator[list[Labelled]],
    names: dict[str, str],
) -> None:
    if format == "table":
        display = Display(source, names, takes_colour(stream), fit=stream.isatty())
        stream.writelines(display.render(batch).encode() for batch in batches)
        return
    write_results(
        stream,
        format,
        source,
        (item for batch in batches for item in batch),
        tagged=args.command == "tag",
        bom=stream is not sys.stdout.buffer,
        escape_controls=not _is_file(stream),  # a pipe may well end in a terminal
    )


def _is_file(stream: IO[bytes]) -> bool:
    with suppress(OSError):
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    return False


def _format(args: Namespace, source: Source) -> str:
    """As asked, or by the output's suffix, or else what suits the terminal or the input."""
    suffix = plain_suffix(args.output or "")
    format = args.format or _SUFFIX_FORMATS.get(suffix)
    if format == "conll" and args.command != "tag":
        raise PylidError("CoNLL labels each word: use pylid tag")
    if format in ("xlsx", "parquet") and not args.output and sys.stdout.isatty():
        raise PylidError(f"a terminal cannot show .{format}; give --output results.{format}")
    if format:
        return str(format)
    if suffix not in ("", ".txt"):
        raise PylidError(
            f"{args.output}: its suffix names no format; use .{', .'.join(FORMATS)} or --format"
        )
    if not args.output and sys.stdout.isatty():
        return "table"
    if source.kind in ("jsonl", "parquet"):
        return "jsonl"
    if source.kind in ("csv", "xlsx"):
        return "tsv" if source.separator == "\t" else "csv"
    return "conll" if args.command == "tag" else "tsv"
