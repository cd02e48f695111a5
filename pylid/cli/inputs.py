"""From options to the identifier, and to the records or labels that a command reads."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

import pylid
from pylid.cli.hints import advised
from pylid.cli.terminal import Console
from pylid.corrections import Taught, opened
from pylid.errors import PylidError
from pylid.files import ReadOptions, Source, from_texts, open_files, open_source
from pylid.files.annotated.gold import Gold, read_gold
from pylid.files.source import EmptyFileError, peek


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
    counted = args.command == "stats" or bool(args.labels or args.label_column)
    kept = getattr(args, "keep_labels", False)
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
        expect_labels=counted or kept,
        any_labels=not counted,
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
