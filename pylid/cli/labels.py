"""`pylid identify` and `pylid tag`."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from typing import IO

from pylid.catalogue import code, folded
from pylid.cli import destination, inputs
from pylid.cli.display import Display, summary_lines
from pylid.cli.job import Job, Outcome
from pylid.cli.outputs import Part, write_split, writer_from
from pylid.cli.reasons import REASONS
from pylid.cli.reporter import Reporter
from pylid.cli.terminal import Console, takes_colour
from pylid.files import Source, Summary
from pylid.files.source import peek


def label(args: Namespace, console: Console) -> int:
    destination.refuse_to_replace(args.output, inputs.paths_read(args))
    identifier = inputs.identifier_from(args)
    names = {language.tag: language.name for language in identifier.languages()}
    if args.fold:  # `zh` is then all Chinese, and no longer "Chinese (Simplified)"
        wholes = {folded(tag) for tag in names if folded(tag) != tag} & names.keys()
        names |= {tag: names[tag].partition(" (")[0] for tag in wholes}
        names = {tag: names.get(folded(tag), name) for tag, name in names.items()}
    names = {code(tag, args.codes, fold=args.fold): n for tag, n in reversed(names.items())} | names
    with inputs.source_from(args, console) as source:
        source.require_column()
        writer = writer_from(args, source, names)
        job = Job(args, identifier, replace(writer, source=source.detached()))
        if inputs.reads_keyboard(args) and writer.format == "table" and not args.output:
            display = Display(source, names, takes_colour(sys.stdout))
            for record in source:
                print(display.render(job.labelled([record])), end="", flush=True)
            return 0
        tally = _Tally(source, console)
        with closing(_outcomes(job, source, args.jobs, console)) as outcomes:
            if args.split:
                saved = write_split(args, writer, map(tally.add, outcomes))
            else:
                with destination.output_to(args.output) as stream:
                    writer.write(stream, _flushed(stream, map(tally.add, outcomes), console))
                saved = args.output
    tally.reporter.report()
    summary = tally.summary
    if not summary.total:
        console.warn(f"{source.name}: holds no text")
    elif summary.total > 1 or saved:
        for line in summary_lines(summary, names, tagged=args.command == "tag"):
            console.say(line)
    elif writer.format not in ("table", "jsonl"):  # these give the reason themselves
        for reason in summary.reasons:
            console.say(f"und: {REASONS[reason]}")
    if args.keep or args.drop:
        console.say(f"Kept {tally.kept:,} of {summary.total:,}")
    if saved:
        console.say(f"Saved {saved}")
    return 1 if tally.reporter.unreadable_files or 0 < summary.total == summary.broken else 0


def _outcomes(job: Job, source: Source, jobs: int, console: Console) -> Generator[Outcome]:
    head, batches = peek(job.batches(source), 2 if jobs > 1 else 0)
    if len(head) < 2:  # one job, or too little to be worth starting processes for
        yield from map(job, batches)
        return
    from pylid.cli.workers import in_processes

    yield from in_processes(job, batches, jobs, console.warn)


class _Tally:
    """Adds outcomes up, and keeps the user informed."""

    def __init__(self, source: Source, console: Console) -> None:
        self._source, self._console = source, console
        self.summary, self.kept = Summary(), 0
        self.reporter = Reporter(source, console)
        self.reporter.report()

    def add(self, outcome: Outcome) -> dict[str, Part]:
        self.summary.merge(outcome.summary)
        self.kept += outcome.kept
        self.reporter.report(outcome.broken)
        self._console.progress(self._source.progress(), f"{self.summary.total:,} texts")
        return outcome.parts


def _flushed(
    stream: IO[bytes], batches: Iterator[dict[str, Part]], console: Console
) -> Iterator[Part]:
    for parts in batches:
        if stream.isatty():
            console.clear_progress()
        yield from parts.values()
        if stream is sys.stdout.buffer:
            stream.flush()
