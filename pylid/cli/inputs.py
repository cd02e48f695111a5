"""From options to the identifier, the source of records and the place for results."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import pylid
from pylid.cli.hints import advised
from pylid.cli.terminal import Console
from pylid.corrections import Taught, opened
from pylid.errors import PylidError
from pylid.files import (
    ReadOptions,
    Record,
    Source,
    atomic_write,
    compressing,
    from_texts,
    open_files,
    open_source,
)
from pylid.files.annotated.gold import Gold, read_gold
from pylid.files.compression import plain_suffix
from pylid.files.source import EmptyFileError, peek

MAX_REPORTED_PROBLEMS = 100


def identifier_from(args: Namespace) -> pylid.Identifier:
    return pylid.Identifier(languages_from(args), profiles_from(args), settings_from(args))


def profiles_from(args: Namespace) -> list[Taught]:
    return [opened(path) for path in args.profiles]


def settings_from(args: Namespace) -> pylid.Settings | None:
    return pylid.Settings.load(args.settings) if args.settings else None


def languages_from(args: Namespace) -> list[str] | dict[str, float] | None:
    if args.languages is None:
        return None
    items = ",".join(args.languages).replace(",", " ").split()
    if items == ["all"]:
        return None
    if not any("=" in item for item in items):
        return items
    try:
        return {tag: float(weight or 1) for tag, _, weight in (i.partition("=") for i in items)}
    except ValueError:
        raise PylidError("--languages takes weights that are numbers, as in en=3,de=1") from None


def gold_from(args: Namespace, console: Console) -> Gold:
    labels = _labels_from(args)
    gold = read_gold(
        args.gold, encoding=args.encoding, labels=labels, label_column=args.label_column
    )
    for note in gold.notes:
        console.say(advised(note.message, note.hints))
    return gold.only_checked() if args.checked else gold


def _labels_from(args: Namespace) -> dict[str, str]:
    pairs = [item.rpartition("=") for listed in args.labels for item in listed.split(",") if item]
    if not all(old for old, _, _ in pairs):
        raise PylidError("--labels says what each stands for, as in FIL=tl,0=other")
    return {old: new for old, _, new in pairs}


def _options_from(args: Namespace) -> ReadOptions:
    return ReadOptions(
        column=args.column,
        encoding=args.encoding,
        unit=args.by,
        sheet=args.sheet,
        header=args.header,
        pseudonyms=args.pseudonyms or bool(args.names),
        names=",".join(args.names).split(","),
        kind=args.input_format,
        tier=args.tier,
        labels=_labels_from(args),
        label_column=args.label_column,
        expect_labels=args.command == "stats" or bool(args.labels or args.label_column),
    )


def paths_read(args: Namespace) -> list[str | None]:
    """The files that a command reads; "-" is standard input."""
    given = getattr(args, "texts", []) not in ([], ["-"])
    return [*([] if given else args.files or ["-"]), *args.profiles, args.settings]


def source_from(args: Namespace, console: Console) -> Source:
    texts, options = getattr(args, "texts", []), _options_from(args)
    if texts and texts != ["-"]:
        if options.pseudonyms:
            raise PylidError("--pseudonyms needs a chat, with its senders: give it with --file")
        _check_texts(texts, args, console)
        # Python keeps bytes that the locale cannot decode; most likely they are UTF-8.
        return from_texts(os.fsencode(t).decode(errors="replace") if _raw(t) else t for t in texts)
    if args.files and args.files != ["-"]:
        return open_files(args.files, options)
    if sys.stdin.isatty():
        return from_texts(typed_lines(console))
    try:
        source = open_source(sys.stdin.buffer, options, name="standard input")
    except EmptyFileError:
        return from_texts([""])
    if source.kind != "text":
        return source
    head, source.records = peek(source.records, 1)
    return source if head else from_texts([""])  # as for an empty argument, the answer is und


def _raw(text: str) -> bool:
    return any("\udc80" <= character <= "\udcff" for character in text)


def _check_texts(texts: Sequence[str], args: Namespace, console: Console) -> None:
    """Catches the slips that would otherwise get a confident answer to the wrong question."""
    if args.languages and "," not in args.languages[-1] and (len(texts) > 1 or args.files):
        tags = {language.tag for language in pylid.languages()}
        if texts[0] in tags:
            raise PylidError(f"join languages with commas: {args.languages[-1]},{texts[0]}")
    if args.files:
        raise PylidError("give either texts or --file, not both")
    for text in texts:
        if (os.path.splitext(text)[1] or os.path.dirname(text)) and os.path.exists(text):
            raise PylidError(f"{text} is a path; to read it, use --file {text}")
    if len(texts) > 2 and not any(" " in text for text in texts):
        console.say("Each argument is one text. Put a sentence in quotes.")


def typed_lines(console: Console) -> Iterator[str]:
    end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
    console.say(f"Type a text and press Enter. {end} ends.")
    return (line.rstrip("\n") for line in sys.stdin if line.strip())


def reads_keyboard(args: Namespace) -> bool:
    return not args.texts and not args.files and sys.stdin.isatty()


def suffix_format(path: str | None) -> str | None:
    """The format that a file's name asks for, whether or not there is such a one."""
    suffix = plain_suffix(path or "").removeprefix(".")
    return {"ndjson": "jsonl", "tab": "tsv", "txt": None, "": None}.get(suffix, suffix)


@contextmanager
def output_to(path: str | None) -> Iterator[IO[bytes]]:
    if not path:
        yield sys.stdout.buffer
        return
    with atomic_write(path) as draft, compressing(draft, path) as stream:
        yield stream


def refuse_to_replace(output: str | None, inputs: Sequence[str | None]) -> None:
    """Refuses an output that is, by any path or link, an input or a file in an input folder."""
    if not output or not os.path.isfile(output):
        return
    target = os.stat(output)
    for path in filter(None, inputs):
        for file in Path(path).rglob("*") if os.path.isdir(path) else [path]:
            with suppress(OSError):  # a missing input is reported when it is opened
                if os.path.samestat(os.stat(sys.stdin.fileno() if file == "-" else file), target):
                    raise PylidError(
                        f"{output}: is an input, and would be lost; choose another --output"
                    )


class Reporter:
    """Tells the user a source's notes and broken records as they arise."""

    def __init__(self, source: Source, console: Console) -> None:
        self._source, self._console = source, console
        self._notes = self.problems = 0
        self.unreadable_files = 0

    def report(self, records: Sequence[Record] = ()) -> None:
        for note in self._source.notes[self._notes :]:
            if not note.private or sys.stderr.isatty():
                self._console.say(advised(note.message, note.hints))
        self._notes = len(self._source.notes)
        for record in records:
            if not record.problem:
                continue
            self.problems += 1
            name = record.file or self._source.name
            if not record.line:
                self.unreadable_files += 1
                self._console.warn(f"{name}: {record.problem}; passed over")
            elif self.problems <= MAX_REPORTED_PROBLEMS:
                self._console.warn(f"{name}: line {record.line} {record.problem}; passed over")
            elif self.problems == MAX_REPORTED_PROBLEMS + 1:
                self._console.warn("further broken rows are marked in the results, not listed here")

    def sound_records(self) -> Iterator[Record]:
        """The records that are not broken, with a progress bar."""
        for number, record in enumerate(self._source):
            if record.problem or number % 500 == 0:
                self.report([record])
                self._console.progress(self._source.progress(), f"{number:,} texts")
            if not record.problem:
                yield record
        self.report()
