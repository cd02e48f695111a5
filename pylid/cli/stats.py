"""`pylid stats`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Mapping

from pylid.cli import destination, inputs
from pylid.cli.display import language_label
from pylid.cli.reporter import Reporter
from pylid.cli.terminal import BOLD, Console, aligned, paint, shorten, takes_colour
from pylid.errors import PylidError
from pylid.evaluation.statistics import Statistics, count_rows, write_statistics
from pylid.files import Labelled, tag_records
from pylid.files.table_writers import TABLE_FORMATS
from pylid.text.escaping import to_json


def stats(args: Namespace, console: Console) -> int:
    args.files = [*args.paths, *args.files]
    destination.refuse_to_replace(args.output, inputs.paths_read(args))
    format = args.format or destination.suffix_format(args.output) or "table"
    if format not in ("table", "json", *TABLE_FORMATS):
        raise PylidError(f"{args.output}: use .txt, .json or .{', .'.join(TABLE_FORMATS)}")
    identifier = inputs.identifier_from(args)
    with inputs.source_from(args, console) as source:
        batches = tag_records(
            source, identifier, conversation=args.conversation, keep_labels=True, confidences=False
        )
        reporter = Reporter(source, console)

        def rows() -> Iterator[Labelled]:
            for batch in batches:
                reporter.report([item.record for item in batch])
                console.progress(source.progress())
                yield from batch

        found = count_rows(source, rows(), args.group)
    reporter.report()
    console.clear_progress()
    with destination.output_to(args.output) as stream:
        if format == "json":
            stream.write(f"{to_json(found.to_dict())}\n".encode())
        elif format == "table":
            names = {language.tag: language.name for language in identifier.languages()}
            stream.write("\n".join([*_report(found, names, takes_colour(stream)), ""]).encode())
        else:
            write_statistics(stream, format, found, saved=bool(args.output))
    if args.output:
        console.say(f"Saved {args.output}")
    return 1 if reporter.unreadable_files else 0


def _report(found: Statistics, names: Mapping[str, str], colour: bool) -> Iterator[str]:
    group = shorten(found.group or "", 24)
    measures = [[group, "messages", "mixed", "words", "switches within", "between"]]
    measures[0] += ["CMI", "CMI mixed", "M-index", "I-index"]
    languages = [[group, "language", "words", "share", "spans", "mean span", "longest"]]
    for name, counts in found.rows():
        name = shorten(name, 24)
        whole = (counts.messages, counts.mixed_messages, counts.words)
        switches = (counts.switches_within, counts.switches_between)
        measures.append([name, *(f"{number:,.0f}" for number in (*whole, *switches))])
        measures[-1] += [f"{counts.cmi:.1f}", f"{counts.cmi_mixed:.1f}"]
        measures[-1] += [f"{counts.m_index:.3f}", f"{counts.i_index:.3f}"]
        for place, (tag, one) in enumerate(counts.languages.items()):
            longest = one.span_lengths[-1][0] if one.span_lengths else 0
            figures = [f"{one.words:,.0f}", f"{one.share:.1%}", f"{one.spans:,}"]
            figures += [f"{one.mean_span:.1f}", f"{longest:,}"]
            languages.append(["" if place else name, language_label(tag, names), *figures])
    for table, words in ((languages, 2), (measures, 1)):
        heading, *lines = aligned(table, right_from=words)
        yield from (*[""] * (table is measures), paint(heading, BOLD, colour), *lines)
